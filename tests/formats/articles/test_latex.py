import pytest

from abbrev_core.errors import AbbrevError
from tests.formats.articles.papers import read


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("paper.TEX", "A narrow \\gls{psf} helps."),
        ("paper.txt", "% A draft\r\n\r\n\\documentclass[a4paper]{article}\r\n"),
        ("methods", "\\section{Methods}\nWe counted."),
    ],
)
def test_latex_source_is_refused_by_name(tmp_path, name, content):
    with pytest.raises(AbbrevError, match="is LaTeX source; import the PDF"):
        read(tmp_path, name, content)


def test_prose_that_quotes_a_command_is_read(tmp_path):
    text = (
        "It rose by\n\\documentclass[12pt]{minimal} \\begin{document}$$2$$\\end{document} points."
    )
    assert read(tmp_path, "abstract.txt", text).text == text
