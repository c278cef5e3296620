from abbrev_core.formats import read_documents
from abbrev_core.listing import Abbreviation, Listing, writing

LISTING = Listing("a", "", (Abbreviation("=A|B", "<b>*x*\x07", 0, (), (0, 4)),))


def test_text_stays_text_in_every_format(tmp_path):
    assert "| =A\\|B | \\<b\\>\\*x\\*" in writing.as_text(LISTING, "markdown", remarks=False)
    assert "a,'=A|B," in writing.as_text(LISTING, "csv", remarks=False)
    writing.save([LISTING], tmp_path / "a.docx", "docx", remarks=False)
    assert next(read_documents(tmp_path / "a.docx")).text.endswith("=A|B\t<b>*x*")
