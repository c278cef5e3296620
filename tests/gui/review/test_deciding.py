import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from abbrev_core import Document, Pair
from tests.gui.driver import LEFT

TWO = "Falls\nAfter mechanical ventilation (MV) in an intensive care unit (ICU), the ICU stay grew."
OTHER = "Night visits\nA general practitioner (GP) saw each child."
NONE = "Walking\nPatients went home sooner."
MV, ICU = ("MV", "mechanical ventilation"), ("ICU", "intensive care unit")


def test_opening_puts_the_focus_on_the_first_suggestion(app):
    app.project(NONE, TWO)
    assert not app.dialogs()
    app.press("A")
    assert app.decisions(1) == [(*MV, "accepted")]
    assert app.state.pair.short_form == "ICU"
    assert len(app.review.panel.text.marks.tinted) == 2


def test_enter_asks_before_it_accepts_open_suggestions(app):
    app.project(TWO, OTHER)
    app.press("Return")
    assert "2 suggestions are still open" in app.words()
    app.press("Escape", "Return")
    assert app.decisions() == []
    app.press("X", "Return")
    assert app.stored()[0].status == "started"
    app.press("Return")
    assert app.decisions() == [(*MV, "rejected"), (*ICU, "accepted")]
    assert [pair.bulk for pair in app.stored()[0].pairs] == [False, True]
    assert app.stored()[0].status == "complete"
    assert app.state.text == OTHER


@pytest.mark.parametrize("released", [True, False])
def test_a_held_enter_counts_once_without_qts_flag(app, released):
    app.project(NONE, f"{NONE} Again.", f"{NONE} Once more.")
    window = app.window.windowHandle()
    for _ in range(6):
        QTest.keyPress(window, Qt.Key.Key_Return)
        if released:
            # As X11 repeats a key: a release and a press at the same moment.
            release = QKeyEvent(QEvent.Type.KeyRelease, Qt.Key.Key_Return, Qt.KeyboardModifier(0))
            release.setTimestamp(2**40)
            QApplication.sendEvent(app.review.panel.text, release)
        QApplication.processEvents()
    assert [document.status for document in app.stored()] == ["complete", "new", "new"]


@pytest.mark.parametrize("key", ["Left", "Shift+Right", "X", "Delete", "W", "2", "F"])
def test_a_complete_document_must_be_reopened_first(app, key):
    app.project(TWO)
    app.press("A", "A", "Return", "Up")
    before = app.decisions()
    app.press(key)
    assert app.decisions() == before
    assert "Press R to reopen it" in app.words()
    app.press("R", key)
    if app.state.editor.is_changed:
        app.press("A")
    assert app.decisions() != before


def test_a_message_ends_with_the_next_key(app):
    app.project(TWO)
    app.press("K")
    assert "first document" in app.message
    app.press("Down")
    assert app.message == ""


def test_reopening_and_deleting_bring_the_suggestion_back(app):
    app.project(OTHER)
    app.press("A", "Return")
    assert "Every document in this queue is complete" in app.message
    app.press("R", "Delete")
    [document] = app.stored()
    assert (document.status, document.pairs[0].status) == ("new", "suggested")


def test_undo_and_redo_cross_documents_and_a_restart(app):
    app.project(TWO, OTHER)
    app.press("A", "X", "Return", "A")
    app.start()
    app.open()
    assert app.state.text == OTHER
    app.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (app.state.text, app.state.pair.short_form) == (TWO, "ICU")
    assert (app.decisions(0), app.decisions(1)) == ([(*MV, "accepted")], [])
    app.start()
    app.open()
    app.press(*["Ctrl+Shift+Z"] * 4)
    assert app.message == "Nothing to redo"
    assert app.decisions(1) == [("GP", "general practitioner", "accepted")]


def test_a_number_takes_a_runner_up_and_moves_on(app):
    app.project(TWO)
    second = app.state.readings[1]
    app.press("2")
    assert app.decisions() == [(second.short_form, second.long_form, "corrected")]
    assert app.state.pair.short_form == "ICU"


def test_buttons_cards_and_text_answer_the_mouse(app):
    app.project(TWO)
    text, cards = app.review.panel.text, app.review.cards
    QTest.mouseClick(text.viewport(), LEFT, pos=text.point_of(TWO.index("care")))
    app.click("Reject")
    assert app.decisions() == [(*ICU, "rejected")]
    reading = app.state.readings[1]
    [box] = [box for line, box in cards.lines_of(1) if line.key == "2"]
    QTest.mouseClick(cards.viewport(), LEFT, pos=box.center().toPoint())
    assert app.decisions()[0] == ("MV", reading.long_form, "corrected")
    QTest.mouseClick(cards.viewport(), LEFT, pos=cards.lines_of(2)[0][1].center().toPoint())
    app.press("A")
    assert app.decisions()[1] == (*ICU, "accepted")


@pytest.mark.parametrize(
    ("keys", "forms"),
    [
        ("Left", ("MV", "After mechanical ventilation")),
        ("Right", ("MV", "ventilation")),
        ("Shift+Right", ("MV", "echanical ventilation")),
        ("Shift+Left", ("MV", "r mechanical ventilation")),
        ("E Shift+Left", ("MV", "mechanical ventilatio")),
        ("E E Shift+Right", ("V", "mechanical ventilation")),
        ("Shift+E Shift+Left", ("M", "mechanical ventilation")),
        ("W", ("mechanical ventilation", "MV")),
        ("F Right", ("MV", "mechanical ventilation in an")),
        ("F Left Shift+F Right", ("MV", "ventilation")),
        ("Ctrl+Left Ctrl+Left Ctrl+Shift+Left L", ("MV", "After mechanical")),
        ("Ctrl+Right S", ("in", "mechanical ventilation")),
        ("Left Ctrl+Left Ctrl+Left Shift+F", ("MV", "After ventilation")),
    ],
)
def test_keys_correct_either_span(app, keys, forms):
    app.project(TWO)
    app.press(*keys.split())
    assert app.decisions() == []
    app.press("A")
    assert app.decisions() == [(*forms, "corrected")]
    assert [pair.short_form for pair in app.state.document.open_pairs] == ["ICU"]


def test_tracks_follow_an_edge_and_going_back_is_an_acceptance(app):
    app.project(TWO)
    app.press("Left")
    first = app.review.panel.alignment.cells[0]
    assert (first.long, first.state) == ("After", "IG")
    app.press("Right", "A")
    assert app.decisions() == [(*MV, "accepted")]


def test_cutting_out_a_short_form_takes_its_brackets(app):
    text = "Heart\nWe saw left ventricular (LV) hypertrophy (LVH) in most."
    pair = Pair.at(text, (48, 51), [(13, 46)], status="added")
    app.project(Document("a", text, pairs=(pair,)))
    app.session.reveal(1, pair.short_span)
    app.select("LV")
    app.press("Shift+F", "A")
    assert app.decisions() == [("LVH", "left ventricular hypertrophy", "added")]


def test_an_edge_can_be_dragged(app):
    app.project(TWO)
    view = app.review.panel.text
    app.drag_between(view.point_of(TWO.index("mech"), 0), view.point_of(TWO.index("fter")))
    app.press("A")
    assert app.decisions() == [("MV", "After mechanical ventilation", "corrected")]


def test_a_pair_saved_before_the_model_has_loaded_gets_its_alignment(app):
    app.project(TWO)
    app.start()
    assert app.window.open_project(app.path)
    app.workspace.commands.actions["edge_left"].trigger()
    app.workspace.commands.actions["accept"].trigger()
    assert app.state.document.pairs[0].alignment == ()
    app.settle()
    assert app.stored()[0].pairs[0].alignment
    app.press("Ctrl+Z")
    assert app.decisions() == []


def test_flags_notes_history_and_exclusion(app):
    app.project(OTHER)
    app.press("M", "C")
    app.type("ask <b>again</b>")
    app.press("Return", "Left", "A", "X", "H")
    [table] = [w for w in app.dialog().children() if w.inherits("QTableView")]
    assert [(row[1], row[2]) for row in table.rows] == [
        ("first", "corrected"),
        ("first", "rejected"),
    ]
    app.press("Escape", "Shift+M", "Ctrl+Shift+X", "Return")
    assert "Give a reason" in app.words(app.dialog())
    app.type("a letter")
    app.press("Return")
    [document] = app.stored()
    [review] = document.reviews
    assert review.excluded == "a letter"
    assert {(r.spans, r.flagged, r.note) for r in review.remarks} == {
        ((), True, ""),
        (document.pairs[0].spans, True, "ask <b>again</b>"),
    }
