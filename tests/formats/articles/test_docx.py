import pytest

from abbrev_core.errors import AbbrevError
from abbrev_core.formats import read_documents
from tests.formats.articles.papers import blocks, docx, paragraph, read, run


def test_tracked_changes_are_accepted(tmp_path):
    deleted = "<w:del><w:r><w:delText>cold</w:delText></w:r></w:del>"
    row = "<w:tr><w:trPr><w:del/></w:trPr><w:tc>{0}</w:tc><w:tc>{0}</w:tc></w:tr>"
    content = docx(
        paragraph("Title"),
        paragraph(
            "The ", deleted, f"<w:ins>{run('heat')}</w:ins>", properties="<w:rPr><w:del/></w:rPr>"
        ),
        paragraph(
            f"<w:moveFrom>{run(' gene')}</w:moveFrom>", f"<w:moveTo>{run(' shock.')}</w:moveTo>"
        ),
        f"<w:tbl>{row.format(paragraph('gone'))}</w:tbl>",
    )
    assert read(tmp_path, "a.docx", content).text == "Title\nThe heat shock."


def test_headings_tables_and_footnotes_are_read_and_references_are_not(tmp_path):
    cells = "".join(f"<w:tc>{paragraph(text)}</w:tc>" for text in ("Age", "42"))
    content = docx(
        paragraph("Sleep"),
        paragraph("Methods", properties='<w:pStyle w:val="berschrift1"/>'),
        paragraph(
            "TNF-",
            run("a", '<w:rFonts w:ascii="Symbol"/>'),
            " rose",
            run("12", '<w:vertAlign w:val="superscript"/>'),
            "<w:r><w:instrText>ADDIN EN.CITE</w:instrText></w:r>",
            run(" unseen", "<w:vanish/>"),
            ".",
        ),
        paragraph(run("Abbreviations", "<w:b/>")),
        paragraph("REM", "<w:r><w:tab/></w:r>", "rapid eye movement"),
        paragraph(run("References", "<w:b/>")),
        paragraph("Smith AB. 2001."),
        paragraph("Table 1. Patients"),
        f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>",
        styles='<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>',
        footnotes=f"<w:footnote>{paragraph('A note.')}</w:footnote>",
    )
    assert blocks(read(tmp_path, "a.docx", content)) == [
        ("title", "Sleep"),
        ("heading", "Methods"),
        ("paragraph", "TNF-α rose."),
        ("heading", "Abbreviations"),
        ("list_entry", "REM\trapid eye movement"),
        ("caption", "Table 1. Patients"),
        ("table_row", "Age\t42"),
        ("note", "A note."),
    ]


OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: docx(paragraph("Sleep"))[:-40], "damaged"),
        (lambda: docx("<w:p>"), "is damaged: word/document.xml"),
        (lambda: docx(paragraph(" ")), "no text"),
        (lambda: docx(" " * 20_000_000), "unpacks to over"),
        (lambda: OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), "is encrypted"),
        (lambda: OLD_OFFICE + "WordDocument".encode("utf-16-le"), "old format"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(tmp_path, make, cause):
    with pytest.raises(AbbrevError, match=rf"a\.docx: .*{cause}"):
        read(tmp_path, "a.docx", make())


def test_real_manuscripts(shared):
    for path in (shared / "data" / "docx").glob("*.docx"):
        [document] = read_documents(path)
        headings = [text for kind, text in blocks(document) if kind == "heading"]
        assert {"Abstract", "Figures"} <= set(headings)
        assert "References" not in headings
        assert len(document.text) > 20_000


def test_all_caps_are_read_as_word_shows_them(tmp_path):
    styled, off = '<w:rStyle w:val="Acronym"/>', '<w:caps w:val="0"/>'
    content = docx(
        paragraph("Title"),
        paragraph(run("bmi ", "<w:caps/>"), run("tnf-α ", styled), run("kg", styled + off)),
        paragraph("rem ", run("sleep", styled), properties='<w:pStyle w:val="Loud"/>'),
        styles='<w:style w:styleId="Acronym"><w:rPr><w:caps/></w:rPr></w:style>'
        '<w:style w:styleId="Loud"><w:basedOn w:val="Acronym"/></w:style>',
    )
    assert read(tmp_path, "a.docx", content).text == "Title\nBMI TNF-α kg\nREM sleep"
