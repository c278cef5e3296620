from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPointF

from abbrev_core import Document, Pair
from abbrev_gui import theme
from abbrev_gui.tracks.marks import runs
from abbrev_gui.tracks.positions import Positions
from abbrev_gui.tracks.typesetting import Typeset


@given(st.text(st.sampled_from("aé🙂𝛼\r\n\u00a0\ufeff"), max_size=20))
def test_positions_count_utf16_units(text):
    positions = Positions(text)
    for offset in range(len(text) + 1):
        units = len(text[:offset].encode("utf-16-le")) // 2
        assert (positions.to_qt(offset), positions.from_qt(units)) == (units, offset)


@given(st.text(st.sampled_from("abc \r\n\t\u00a0\ufeff🙂\0"), max_size=80))
def test_a_letter_is_found_where_it_is_drawn(text):
    typeset = Typeset(text, theme.font(), 90)
    for offset in (offset for offset, character in enumerate(text) if character.isalpha()):
        [box] = typeset.boxes((offset, offset + 1))
        assert typeset.character_at(box.center()) == offset


def colours_under(view, offset):
    image, point = view.viewport().grab().toImage(), view.point_of(offset)
    return [image.pixelColor(point.x(), point.y() + down).name().upper() for down in range(10, 28)]


def test_tracks_have_the_colours_of_their_states(app):
    text = "Sperm\nIt was the mixed globulin antibody reaction (MAR)."
    short, long = text.index("MAR"), text.index("mixed")
    pair = Pair.at(text, (short, short + 3), [(long, short - 2)], status="added")
    app.project(Document("a", text, pairs=(pair,)))
    view = app.review.panel.text
    assert theme.STATE_COLOURS["M"] in colours_under(view, long + 2)
    assert any(theme.STATE_COLOURS["IG"] in colours_under(view, long + n) for n in range(7, 13))
    ties = [(c.short, c.long) for c in app.review.panel.alignment.cells if c.short]
    assert ties == [("M", "mixed"), ("A", "antibody"), ("R", "reaction")]


def test_punctuation_that_is_passed_over_has_no_track(app):
    text = "Assay\nAn enzyme-linked assay (ELA) was used."
    app.project(Document("a", text, pairs=(Pair.at(text, (30, 33), [(9, 28)], status="added"),)))
    pair = app.session.aligned(text, app.state.pair)
    tracks = [text[slice(*span)] for state, span in runs(text, pair) if state != "LG"]
    assert tracks == ["enzyme", "linked", "assay"]


def test_overlapping_long_forms_get_a_lane_each(app):
    text = "Virus\nEpstein-Barr virus (EBV) nuclear antigen (EBNA) binds."
    pairs = (
        Pair.at(text, (26, 29), [(6, 24)], status="added"),
        Pair.at(text, (48, 52), [(6, 46)], status="added"),
    )
    app.project(Document("a", text, pairs=pairs))
    green = "".join("x" if c == "#009E73" else " " for c in colours_under(app.review.panel.text, 8))
    assert len(green.split()) == 2


def test_a_long_chemical_name_shows_all_its_ties_without_scrolling(app):
    name = "methyl-" + "2,4-dioxo-5-(1-ethylbutyl)-" * 5 + "thiazolyl-tetrazolium"
    text = f"Dyes\nWe used {name} (MTT)."
    pair = Pair.at(text, (len(text) - 5, len(text) - 2), [(13, 13 + len(name))], status="added")
    app.project(Document("a", text, pairs=(pair,)))
    view = app.review.panel.alignment
    assert [cell.short for cell in view.cells if cell.short] == ["M", "T", "T"]
    assert view.verticalScrollBar().maximum() == 0


def test_an_endless_paragraph_is_set_whole():
    text = "word " * 3000 + "x" * 9000
    typeset = Typeset(text, theme.font(), 600)
    assert typeset.offset_at(QPointF(9999, typeset.height)) == len(text)
