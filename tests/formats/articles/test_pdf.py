import re
from itertools import chain

import pytest

from abbrev_core.errors import AbbrevError
from abbrev_core.formats import ReadReport, read_documents
from abbrev_core.formats.streams import limits
from tests.formats.articles.papers import blocks, lines_at, pdf, read, text_at

LEFT = (
    "Cells that are warmed for an hour make",
    "more of a protein that guards the oth-",
    "ers. Such heat-shock genes and others",
    "are many. The best known is the heat-",
)
RIGHT = (
    "shock protein (HSP), which all of the",
    "animals have. We asked whether it may",
    "also rise in the mice that we kept in",
    "the cold, and so we measured the free",
)


def page(number, *content):
    head = text_at(50, 30, "Cell Notes 7, doi:10.5555/cn.7", 8)
    return [text_at(300, 780, str(number), 8), *content, head]


@pytest.mark.parametrize("is_interleaved", [False, True])
def test_columns_and_pages_are_read_in_order_without_their_margins(tmp_path, is_interleaved):
    left, right = lines_at(50, 160, *LEFT), lines_at(310, 160, *RIGHT)
    rows = [line for row in zip(left, right, strict=True) for line in row]
    first = page(
        1,
        *(rows if is_interleaved else right + left),
        text_at(50, 100, "Cold mice and their guardian proteins", 18, bold=True),
        text_at(50, 140, "Introduction", 12, bold=True),
    )
    second = page(
        2,
        text_at(50, 100, "Figure 1. A mouse.", 8),
        *lines_at(50, 140, "fatty acids (FFA) in the blood of each", "one of them."),
        text_at(50, 200, "References", 12, bold=True),
        text_at(50, 220, "1. Smith AB. Brown fat (BF). 2001.", 8),
    )
    document = read(tmp_path, "a.pdf", pdf(first, second))
    assert blocks(document) == [
        ("title", "Cold mice and their guardian proteins"),
        ("heading", "Introduction"),
        (
            "paragraph",
            "Cells that are warmed for an hour make more of a protein that guards the others. "
            "Such heat-shock genes and others are many. The best known is the heat-"
            f"{' '.join(RIGHT)} fatty acids (FFA) in the blood of each one of them.",
        ),
        ("caption", "Figure 1. A mouse."),
    ]
    assert [block.page for block in document.blocks] == [1, 1, 1, 2]
    assert document.id == document.meta["doi"] == "10.5555/cn.7"


@pytest.mark.parametrize("margin", [30, 48])
def test_line_numbers_and_raised_citations_are_left_out(tmp_path, margin):
    numbers = lines_at(margin, 100, *"1234", step=24)
    lines = lines_at(60, 100, *RIGHT[:3], "the cold", step=24)
    raised = [text_at(108, 168, "12", 6), text_at(115.2, 172, ".")]
    document = read(tmp_path, "a.pdf", pdf([*chain(*zip(numbers, lines, strict=True)), *raised]))
    assert document.text == f"{' '.join(RIGHT[:3])} the cold."


HEADING = text_at(50, 200, "Abbreviations", bold=True)
TERMS = ("bp", "FFA", "HSP")
MEANINGS = ("base pair", "free fatty acid", "heat shock protein")
ENTRIES = [f"{term}\t{meaning}" for term, meaning in zip(TERMS, MEANINGS, strict=True)]
RUN_ON = ("Abbreviations bp, base pair; FFA, free fatty", "acid; HSP, heat shock protein.")
LISTS = {
    "columns": [HEADING, *lines_at(50, 220, *TERMS), *lines_at(110, 220, *MEANINGS)],
    "colons": [HEADING, *lines_at(50, 220, "bp:", "FFA:", "HSP :"), *lines_at(110, 220, *MEANINGS)],
    "tight columns": [HEADING, *lines_at(50, 220, *TERMS), *lines_at(73, 220, *MEANINGS)],
    "header": [
        HEADING,
        *lines_at(50, 220, "Acronym", *TERMS),
        *lines_at(110, 220, "Meaning", *MEANINGS),
    ],
    "centred terms": [
        HEADING,
        *(text_at(50, y, term) for y, term in zip((220, 238, 268), TERMS, strict=True)),
        *lines_at(110, 220, "base pair", "free fatty", "acid", "heat", "shock", "protein"),
    ],
    "bold terms": [
        text_at(50, 200, "Abbreviations", 12, bold=True),
        *(
            text_at(50, y, term, bold=True) + "\n" + text_at(56 + 6 * len(term), y, meaning)
            for y, term, meaning in zip((220, 232, 244), TERMS, MEANINGS, strict=True)
        ),
    ],
    "commas": [HEADING, *lines_at(50, 220, *(entry.replace("\t", ", ") for entry in ENTRIES))],
    "paragraph": [
        HEADING,
        *lines_at(50, 220, "bp: base pair; FFA: free fatty acid;", "HSP: heat shock protein."),
    ],
    "spaced heading": [
        text_at(50, 200, "A B B R E V I A T I O N S"),
        *lines_at(50, 220, *TERMS),
        *lines_at(110, 220, *MEANINGS),
    ],
    "run-in heading": lines_at(50, 200, *RUN_ON),
    "after the references": [
        text_at(50, 200, "References", 12, bold=True),
        text_at(50, 220, "1. Smith AB. Brown fat (BF). 2001.", 8),
        *lines_at(50, 250, *RUN_ON),
    ],
}


def entries_of(document):
    return [text for kind, text in blocks(document) if kind == "list_entry"]


@pytest.mark.parametrize("manner", LISTS)
def test_the_authors_list_becomes_entries(tmp_path, manner):
    earlier = [lines_at(50, 150 + 20 * number, *LEFT, "wave.") for number in range(4)]
    last = [*lines_at(50, 100, *RIGHT, "fat."), *LISTS[manner]]
    assert entries_of(read(tmp_path, "a.pdf", pdf(*earlier, last))) == ENTRIES


def test_a_list_is_kept_apart_from_the_column_beside_it(tmp_path):
    content = [
        text_at(50, 160, "Abbreviations", bold=True),
        *lines_at(50, 172, *TERMS * 3),
        *lines_at(110, 172, *MEANINGS * 3),
        *lines_at(310, 160, *RIGHT * 3),
    ]
    assert entries_of(read(tmp_path, "a.pdf", pdf(TEXT, content))) == ENTRIES * 3


def test_a_figure_comes_after_the_list_that_it_interrupts(tmp_path):
    first = [*lines_at(50, 100, *RIGHT, "fat."), *LISTS["columns"]]
    second = [
        text_at(50, 140, "Figure 1. A mouse.", 8),
        text_at(50, 200, "WT"),
        text_at(110, 200, "wild type"),
    ]
    assert blocks(read(tmp_path, "a.pdf", pdf(first, second)))[-3:] == [
        ("list_entry", ENTRIES[-1]),
        ("list_entry", "WT\twild type"),
        ("caption", "Figure 1. A mouse."),
    ]


def test_the_licence_and_the_addresses_are_left_out_on_any_page(tmp_path):
    notice = ("© 2020 The authors, under the Creative", "Commons Attribution (CC BY) license.")
    second = [
        *lines_at(
            50, 140, "Photographs with a Creative Commons", "licence were used as the baits."
        ),
        text_at(50, 200, "Author details", 12, bold=True),
        text_at(50, 220, "Some University (SU), Some Town."),
        *lines_at(50, 260, *notice, size=8, step=10),
    ]
    document = read(tmp_path, "a.pdf", pdf(lines_at(50, 100, *RIGHT, "fat."), second))
    assert document.text.endswith(
        "fat.\nPhotographs with a Creative Commons licence were used as the baits."
    )


def test_glyphs_become_the_letters_that_they_show(tmp_path):
    line = "In Sj¨ogren´s disease, IL-{ and the |-form rose by 5}."
    content = pdf([text_at(50, 100, line)], glyphs="/uniF736 /uniF764 /uniE001")
    text = "In Sjögren´s disease, IL-6 and the D-form rose by 5."
    assert read(tmp_path, "a.pdf", content).text == text


TEXT = lines_at(50, 100, *RIGHT)
DRAWING = ["0 0 600 800 re f"]
LOCK = f"/Encrypt <</Filter/Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}>>>"


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: pdf(DRAWING, DRAWING), "no text; it may be a scan"),
        (lambda: pdf(*(page(n, *DRAWING) for n in (1, 2, 3))), "no text; it may be a scan"),
        (lambda: pdf(TEXT, *[DRAWING] * 9), "no text on 9 of its 10 pages"),
        (lambda: pdf(TEXT, trailer=LOCK), "is an encrypted PDF"),
        (lambda: pdf(TEXT, TEXT)[:-300], "truncated"),
        (lambda: b"%PDF-1.7\n" + bytes(range(256)), "is a damaged"),
        (lambda: pdf(*[[]] * (limits.PDF_PAGES + 1)), "pages; the limit is"),
        (lambda: pdf([" " * (65 * limits.MEGABYTE)]), "unpacks to over 64 MB"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(tmp_path, make, cause):
    with pytest.raises(AbbrevError, match=rf"a\.pdf: .*{cause}"):
        read(tmp_path, "a.pdf", make())


def test_a_partly_scanned_file_is_read_with_a_warning(tmp_path):
    report = ReadReport()
    assert "HSP" in read(tmp_path, "a.pdf", pdf(TEXT, DRAWING), report).text
    assert "1 of 2 pages have no text" in report.warnings[0]


def test_a_damaged_page_is_not_passed_over_in_silence(tmp_path):
    report, data = ReadReport(), bytearray(pdf(TEXT, TEXT, lines_at(50, 100, *LEFT)))
    data[data.rindex(b"endstream") - 60] ^= 0xFF
    read(tmp_path, "a.pdf", data, report)
    assert "is damaged, so text may be missing" in report.warnings[0]


@pytest.mark.parametrize("name", ["PMC5450247", "PMC5771181", "PMC5806308"])
def test_a_real_pdf_has_the_title_and_the_sentences_of_its_jats(shared, name):
    def letters(text):
        return re.sub(r"[^a-z\n]", "", text.lower())

    folder = shared / "data" / "pdf"
    [printed], [marked] = (read_documents(folder / (name + end)) for end in (".pdf", ".xml.gz"))
    assert letters(blocks(printed)[0][1]) == letters(blocks(marked)[0][1])
    prose = ". ".join(text for kind, text in blocks(marked) if kind == "paragraph")
    sentences, text = [s for s in prose.split(". ") if len(s) > 60], letters(printed.text)
    assert sum(letters(sentence) in text for sentence in sentences) > 0.97 * len(sentences)
