import pytest
from PySide6.QtTest import QTest

from abbrev_core import Document
from abbrev_core.records import Block
from tests.gui.driver import LEFT

FILLER = "Patients were seen at home and then in the ward, where they stayed for a week. " * 30


def paper(*parts):
    """Each part is a kind, a text, a page and a level."""
    blocks, start = [], 0
    for kind, text, page, level in parts:
        blocks.append(Block((start, start + len(text)), kind, page, level))
        start += len(text) + 1
    return Document("paper", "\n".join(part[1] for part in parts), blocks=tuple(blocks))


PAPER = paper(
    ("title", "Care after surgery", 1, None),
    ("paragraph", f"We studied acute kidney injury (AKI). {FILLER}", 1, None),
    ("heading", "Methods", 2, 1),
    *[("paragraph", FILLER, 2, None)] * 4,
    ("heading", "Setting", 3, 2),
    (
        "paragraph",
        f"One intensive care unit (ICU) saw acute kidney injury (AKI). {FILLER}",
        3,
        None,
    ),
    ("heading", "Results", 4, 1),
    ("paragraph", f"{FILLER} We studied acute kidney injury (AKI) and a zebra.", 4, None),
    ("paragraph", f"The QZX of a Zebra rose. {FILLER * 3} The QZX fell.", 5, None),
)


@pytest.fixture
def reading(app):
    return app.project(PAPER)


def outline_of(app):
    model = app.review.view.outline.model()
    rows = range(model.rowCount())
    return [tuple(model.index(row, column).data().strip() for column in range(3)) for row in rows]


def is_in_view(app, offset):
    view = app.review.panel.text
    return view.viewport().rect().contains(view.point_of(offset))


def test_the_outline_counts_open_suggestions_and_leads_to_its_sections(reading):
    app = reading
    assert outline_of(app) == [
        ("Beginning", "1", "1"),
        ("Methods", "2", "1"),
        ("Setting", "3", "1"),
        ("Results", "4", ""),
    ]
    outline = app.review.view.outline
    place = outline.visualRect(outline.model().index(2, 0)).center()
    QTest.mouseClick(outline.viewport(), LEFT, pos=place)
    assert app.review.panel.text.visible_span[0] == PAPER.text.index("Setting")
    assert "Page 3" in app.words()
    app.press("A")
    assert app.decisions() == [("ICU", "intensive care unit", "accepted")]
    assert [count for *_, count in outline_of(app)] == ["1", "", "", ""]
    app.press("Ctrl+Down")
    assert app.review.panel.text.visible_span[0] == PAPER.text.index("Methods")


def test_a_pair_defined_three_times_is_asked_once(reading):
    app = reading
    app.press("X")
    assert app.state.pair.short_form == "ICU"
    assert is_in_view(app, app.state.pair.short_span[0])
    decided = [(p.status, p.bulk) for p in app.stored()[0].pairs if p.short_form == "AKI"]
    assert decided == [("rejected", False), ("rejected", True), ("rejected", True)]
    app.press("Ctrl+Z")
    assert app.decisions() == []
    app.press("D", "Shift+D", "X")
    assert [p.status for p in app.stored()[0].pairs if p.short_form == "AKI"] == [
        "suggested",
        "rejected",
        "suggested",
    ]


def test_a_correction_follows_only_where_the_words_are_the_same(reading):
    app = reading
    app.press("Right", "A")
    assert app.decisions() == [("AKI", "kidney injury", "corrected")] * 3
    app.session.reveal(1, app.state.document.pairs[0].short_span)
    app.press("Left", "Left", "Left", "Right", "A")
    assert app.decisions() == [
        ("AKI", "studied acute kidney injury", "corrected"),
        ("AKI", "kidney injury", "corrected"),
        ("AKI", "studied acute kidney injury", "corrected"),
    ]


def test_an_edge_does_not_take_along_a_place_that_was_corrected_alone(reading):
    app = reading
    app.press("D", "Shift+D", "Right", "A")
    app.session.reveal(1, app.state.document.pairs[0].short_span)
    app.press("Right", "Right", "A")
    assert [long for _, long, _ in app.decisions()] == ["injury", "kidney injury", "injury"]


def test_an_edge_stops_at_the_start_of_its_paragraph(reading):
    reading.press("Left", "Left", "Left")
    assert "from one heading, paragraph or row into another" in reading.message
    reading.press("A")
    assert reading.decisions()[0] == ("AKI", "We studied acute kidney injury", "corrected")


def test_find_highlights_and_enter_goes_to_the_next_hit(reading):
    app = reading
    first, second = PAPER.text.index("zebra"), PAPER.text.index("Zebra")
    app.press("Ctrl+F")
    app.type("zebra")
    assert [start for start, _ in app.review.panel.text.marks.hits] == [first, second]
    assert is_in_view(app, first)
    for key, place in (("Return", second), ("F3", first), ("Shift+F3", second)):
        app.press(key)
        assert app.review.panel.text.marks.selection[0] == place
    assert "2 of 2" in app.words()
    app.review.panel.text.setFocus()
    app.press("Return", "Return", "Escape")
    assert app.state.selection == (second, second + 5)
    app.press("A")
    assert app.stored()[0].status == "new"


def test_an_acronym_is_decided_for_the_whole_paper(reading):
    app = reading
    app.session.reveal(1, (start := PAPER.text.index("QZX"), start + 3))
    app.qtbot.waitUntil(lambda: app.state.acronym is not None)
    assert len(app.state.acronym.spans) == 1
    app.press("X")
    assert [mention.status for mention in app.stored()[0].mentions] == ["rejected"] * 2


def test_paging_through_a_long_text_skips_no_line(reading):
    view = reading.review.panel.text
    view.scroll_to((len(PAPER.text) - 5, len(PAPER.text)))
    assert view.visible_span[1] == len(PAPER.text)
    while (top := view.visible_span[0]) > 0:
        reading.press("Shift+Space")
        assert view.visible_span[0] < top < view.visible_span[1]
