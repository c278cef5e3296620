"""Text that looks like an export's own syntax stays text."""

import json

import pytest

from abbrev_core.formats import ReadReport, read_documents
from abbrev_core.formats.fields.markup import without_latex

CROSSREF = {
    "DOI": "10.1000/x",
    "title": ["Breath"],
    "subtitle": ["a trial"],
    "abstract": "<jats:p>CO\n  <jats:sub>2</jats:sub>\n  fell.</jats:p>",
}
EXPORTS = {
    "Breath: a trial\nCO2 fell.": json.dumps(CROSSREF),
    "Breath\nIt fell.": "TY  - JOUR\nTI  - Breath\nAB  - [No abstract available]\n"
    "N2  - It fell.\nER  - \n",
    "Breath\nIt fell (95% CI: 1 to 2).": "Record #1 of 1\nID: CN-1\nTI: Breath\n"
    "AB: It fell (95%\nCI: 1 to 2).\nUS: https://example.org\n",
    "(2019) novel virus\nIt fell.": "Scopus\nEXPORT DATE: 1 May 2024\n\nAuthor A.\n"
    "(2019) novel virus\n(2022) Journal, 1, pp. 2.\n\nABSTRACT: It fell.\nSOURCE: Scopus\n",
}


@pytest.mark.parametrize("text", EXPORTS)
def test_the_whole_text_is_read(tmp_path, text):
    (path := tmp_path / "export").write_text(EXPORTS[text], "utf-8")
    assert [document.text for document in read_documents(path)] == [text]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("US$ 100 and US$200; a_b was US$5.", "US$ 100 and US$200; a_b was US$5."),
        (r"$7 million (p_t<0.05), TNF-$\alpha$", "$7 million (p_t<0.05), TNF-α"),
        (r"$\frac{1}{2}$ {\aa}r, $2^3$", "1/2 år, 23"),
    ],
)
def test_money_is_no_formula(written, meant):
    assert without_latex(written) == meant


def test_numbered_citations_are_not_taken_for_prose_without_a_word(tmp_path):
    record = (
        "{0}.\nTitle {0}.\nAuthor A\nJournal. 1:2.\n[Article]\nUI: 1234567{0}\nAbstract\nIt.\n\n"
    )
    (path := tmp_path / "ovid.txt").write_text("".join(map(record.format, (1, 2))) + "End.\n" * 20)
    list(read_documents(path, report := ReadReport()))
    assert "looks like tagged records" in report.warnings[0]
