"""The same keys give the same pair on the Review and Pairs pages."""

import pytest

from abbrev_gui.command_table import COMMANDS
from abbrev_gui.pairs.keys import PAIRS_COMMANDS

STRESS = "Stress\nWe saw that the endoplasmic reticulum (ER) swelled, as did the heart rate (HR)."
BRACKETS = "Cells\nA regulator of G protein signaling (RGS) domain (RGSD) was cut."


@pytest.fixture(params=["Review", "Pairs"])
def on(app, request):
    """Opens a text at one of its pairs, and gives the editor."""

    def open_at(text, short_form):
        app.project(text)
        [pair] = [pair for pair in app.state.document.pairs if pair.short_form == short_form]
        if request.param == "Review":
            app.session.reveal(1, pair.short_span)
            return app.state.editor
        app.session.reveal_pair(pair)
        return app.workspace.page.table.decider.editor

    return open_at


def test_1_is_the_pair_on_screen(app, on):
    on(STRESS, "ER")
    app.press("1")
    assert app.decisions() == [("ER", "endoplasmic reticulum", "accepted")]


@pytest.mark.parametrize("key", ["A", "Return"])
def test_edges_are_saved_on_request_and_by_nothing_that_moves_on(app, on, key):
    editor = on(STRESS, "ER")
    app.press("Left", "Down")
    assert (editor.pair.long_form, app.decisions()) == ("the endoplasmic reticulum", [])
    assert app.workspace.status.saved.text() == "Edges not saved"
    app.press(key)
    assert app.workspace.status.saved.text() == "All changes saved"
    assert app.decisions() == [("ER", "the endoplasmic reticulum", "corrected")]


@pytest.mark.parametrize("key", ["Escape", "Ctrl+Z"])
def test_unsaved_edges_are_put_back(app, on, key):
    on(STRESS, "ER")
    app.press("Left", key, "A")
    assert app.decisions() == [("ER", "endoplasmic reticulum", "accepted")]


def test_e_names_the_edges_in_one_order_when_the_short_form_comes_first(app, on):
    editor = on("Stress\nThe ER (endoplasmic reticulum) swelled.", "ER")
    names = []
    for _ in range(4):
        names.append(editor.edge_name)
        app.click(editor.edge_name)
    assert names == [
        f"{side} of {form} form" for form in ("long", "short") for side in ("Start", "End")
    ]


def test_an_edge_does_not_step_into_the_other_form(app, on):
    editor = on(STRESS, "ER")
    app.press("E", "Right")
    assert editor.pair.long_form == "endoplasmic reticulum"
    assert "overlap" in app.message


def test_a_lone_bracket_is_asked_about(app, on):
    editor = on(BRACKETS, "RGS")
    app.press("E", "E", "E", "Right")
    short_form = editor.pair.short_form
    app.press("A")
    assert (short_form, app.decisions()) == ("RGS) domain", [])
    assert "lone bracket" in app.words()
    app.press("A")
    assert app.decisions()[0][0] == short_form


def test_no_key_has_two_meanings():
    # Each of these has one meaning, though what it acts on differs with the page.
    alike = {"go_on": "complete", "open": "accept_everywhere", "places": "next_place"}
    alike |= {"search": "find", "renew": "renew_queue"}
    on_review = {key: row.name for row in COMMANDS for key in row.keys.split()}
    for row in PAIRS_COMMANDS:
        name = alike.get(row.name, row.name)
        assert all(on_review.get(key, name) == name for key in row.keys.split()), row
    keys = [key for row in PAIRS_COMMANDS for key in row.keys.split()]
    assert len(keys) == len(set(keys))
