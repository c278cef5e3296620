import quopri

import pytest

from abbrev_core.errors import AbbrevError
from abbrev_core.formats import ReadReport, read_documents
from tests.formats.articles.papers import blocks, read

PROSE = "We kept the mice in the cold for a week, and then we measured what their blood held"
PAGE = f"""<!DOCTYPE html><html><head><title>Cold mice | Cell Notes</title>
<meta name="citation_doi" content="10.5555/cn.7"><script>var menu = 1;</script></head>
<body class="has-sidebar"><nav>Home</nav><div class="cookie-banner">We use cookies (OK).</div>
<div><h1>Cold mice</h1><p>A. Smith, Some University (SU)</p>
<ul><li><a href="/pdf">Download</a></li></ul>
<h2>Abstract</h2><div>{PROSE}<sup><a href="#r1">1</a></sup>.</div>
<h3>Café</h3><p>{PROSE}.<button hidden></button></p>
<figure><h4>Figure 1.</h4><figcaption>A mouse.</figcaption></figure>
<table><tr><th>Age</th><td>4</td></tr></table>
<h2>Abbreviations</h2><dl><dt>BF</dt><dd>brown fat</dd></dl>
<h2>References</h2><ol><li>Smith AB. 2001.</li></ol>
<h2>Similar articles</h2><h3>Warm mice</h3></div><footer>Contact</footer></body></html>"""
SINGLE_FILE = (
    b'MIME-Version: 1.0\nContent-Type: multipart/related; type="text/html"; boundary="cut"\n\n'
    b"--cut\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n"
    + quopri.encodestring(PAGE.encode())
    + b"\n--cut--\n"
)


@pytest.mark.parametrize(
    "content", [PAGE, PAGE.encode("cp1252"), SINGLE_FILE], ids=["utf8", "ansi", "mhtml"]
)
def test_the_article_is_read_without_the_site(tmp_path, content):
    document = read(tmp_path, "a.html", content)
    assert document.id == "10.5555/cn.7"
    assert blocks(document) == [
        ("title", "Cold mice"),
        ("heading", "Abstract"),
        ("paragraph", f"{PROSE}."),
        ("heading", "Café"),
        ("paragraph", f"{PROSE}."),
        ("caption", "Figure 1. A mouse."),
        ("table_row", "Age\t4"),
        ("heading", "Abbreviations"),
        ("list_entry", "BF\tbrown fat"),
    ]


def test_a_page_that_is_cut_short_is_read_with_a_warning(tmp_path):
    report = ReadReport()
    read(tmp_path, "a.html", PAGE[: PAGE.index("<figure>")], report)
    assert "no end tag" in report.warnings[0]


def test_a_page_with_only_menus_is_refused(tmp_path):
    with pytest.raises(AbbrevError, match="web page with no article"):
        read(tmp_path, "a.html", "<html><body><nav>Home</nav><script>load()</script></body></html>")


def test_a_real_page(shared):
    [document] = read_documents(shared / "data" / "exports" / "pmc_article.html")
    assert document.id == "35243479"
    assert blocks(document)[1] == ("heading", "Abstract")
    assert not any(words in document.text for words in ("Log in", "Google Scholar", "new tab"))
