import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_core.records import Mention
from tests.teamwork import AKI, E2, ICU, WIDE_AKI, annotate, project, reopened, sheet, span

SECOND = "<b>second</b>"


@pytest.fixture
def page(app):
    """With a rejected pair, an edge and a sense in dispute, in that order."""
    with project(app.path, 2) as store:
        for name, pairs, sense in ((SECOND, [WIDE_AKI], "x"), ("first", [AKI, E2], "y")):
            curation = Curation(store, name)
            curation.reject(sheet(curation), E2)
            annotate(curation, "d0", ICU, *pairs)
            annotate(curation, "d1", ICU)
            mention = Mention("BMI", span("BMI"), sense, status="accepted")
            curation.decide_mentions(sheet(curation, "d1"), [mention])
    app.open().press("Ctrl+5")
    app.settle()
    return app.workspace.page.agreement


def rulings(app):
    found = (ruling for document in app.stored() for ruling in document.adjudications)
    return [
        ([p.long_form for p in r.pairs], r.mention and r.mention.expansion, r.note) for r in found
    ]


def listed(page):
    return [row[:2] for row in page.queue.table.rows]


def test_figures_and_versions(app, page):
    [row] = page.figures.rows
    assert row[:2] == (f"{SECOND} and first", "2") and row[2].startswith("0.571 (")
    assert row[5:] == ("0", "1", "1", "0", "1")
    assert listed(page) == [("E2", "rejected"), ("AKI", "edge"), ("BMI", "sense")]
    app.press("Down")
    shown = [card.text.marks.current for card in page.panel.cards if card.isVisible()]
    assert [pair.spans for pair in shown] == [WIDE_AKI.spans, AKI.spans]
    assert SECOND in app.words(page.panel)
    assert app.window.width() == 1280


def test_one_key_a_ruling_and_a_note(app, page):
    app.press("3", "C")
    app.type("1 x: a symbol")
    app.press("Return", "2", "X", "1")
    assert rulings(app) == [([], None, ""), (["oestradiol"], None, "1 x: a symbol"), ([], "x", "")]
    assert "Nothing in this list" in app.words(page)
    assert len(app.stored("gold")) == 2


def test_undo_brings_the_case_back_and_a_ruling_can_be_reopened(app, page):
    app.press("Down")
    app.click("Take", page.panel.cards[1])
    assert page.panel.case.short_form == "BMI"
    app.press("Ctrl+Z")
    assert (page.panel.case.short_form, rulings(app)) == ("AKI", [])
    app.press("Ctrl+Shift+Z")
    QTest.keyClick(page.queue.group, Qt.Key.Key_End)
    assert "Adjudicated by first: AKI = acute kidney injury" in app.words(page)
    app.press("R")
    assert rulings(app) == listed(page) == []


def test_a_third_version_by_keys_mouse_and_typing(app, page):
    app.press("N")
    view, (start, end) = app.dialog().view, span("measured")
    mouse = (view.viewport(), Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    QTest.mousePress(*mouse, view.point_of(start + 1))
    QTest.mouseRelease(*mouse, view.point_of(end - 2))
    app.press("L", "Return", "N")
    app.dialog()
    app.press("Right", "Right", "Return", "N")
    app.dialog()
    app.type("body mass index")
    app.press("Return")
    assert rulings(app) == [
        (["kidney injury"], None, ""),
        (["measured"], None, ""),
        ([], "body mass index", ""),
    ]
    assert [p.long_form for p in app.stored("gold")[0].pairs][::2] == ["kidney injury", "measured"]


def test_a_ruling_that_another_program_outdates_is_open_again(app, page, qtbot):
    app.press("Down", "2")
    with Store(app.path) as store:
        second = Curation(store, SECOND)
        with store.writing(), reopened(second):
            second.reject(sheet(second), WIDE_AKI)
    qtbot.waitUntil(lambda: ("AKI", "rejected") in listed(page))
    app.press("Ctrl+Home")
    assert "The ruling was: AKI = acute kidney injury" in app.words(page)


def test_a_ruling_that_is_not_saved_stays_in_the_queue_with_its_note(app, page):
    app.press("C")
    app.type("Keep me")
    app.path.chmod(0o444)
    app.press("Escape", "1")
    assert "not saved" in app.words(app.workspace.alarm)
    assert (len(listed(page)), page.panel.note.text()) == (3, "Keep me")


def test_a_case_opens_on_the_review_page(app, page):
    app.press("Down", "Down", "O")
    assert app.workspace.page is app.review and app.state.document.document.id == "d1"
