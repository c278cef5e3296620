import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from abbrev_core.project.store import Store
from abbrev_gui.pairs import deciding, steps, table_view
from tests.project.screening.planted import decisions, defining, plant

HR = "HR", "heart rate"
LEFT = Qt.MouseButton.LeftButton


def counted(app):
    app.qtbot.waitUntil(lambda: app.workspace.page.counted is not None)


def made(app):
    return decisions(app.session.store)


def many(count):
    return [defining(f"T{n}", f"thing {n}", 0.999 - n / 10_000) for n in range(count)]


def short_forms(page):
    return [page.table.lines[n].shown.short_form for n in range(len(page.table.lines))]


def test_the_five_steps_finish_a_project_by_keyboard(app, pairs):
    page = pairs(
        defining(*HR),
        defining("RBP", "blood pressure", 0.7, "A resting"),
        defining("n", "group", 0.6),
        defining("E2", "oestradiol", 0.3),
        defining("kg", "weight", 0.1),
    )
    app.press("Return")
    assert page.step == steps.SURE
    app.press("Shift+A", "Return", "Left", "A", "X", "Return", "A")
    counted(app)
    assert page.table.summary.text() == "1 of the last 1 was real"
    app.press("Shift+Return")
    counted(app)
    assert "5 documents ready to screen" in app.words() and "Read them all" in app.words()
    app.press("Return")
    counted(app)
    assert "The work is finished" in app.words() and "0 read in full and 5 screened" in app.words()
    assert made(app) == [
        [("heart rate", "accepted")],
        [("resting blood pressure", "corrected")],
        [("group", "rejected")],
        [("oestradiol", "added")],
        [],
    ]
    app.press("Alt+4")
    counted(app)
    app.press("Y")
    assert app.workspace.page is app.review
    app.press("Return", "Return", "Ctrl+2")
    counted(app)
    assert "2 of 5 documents read" in app.words()
    assert "3 other screened documents" in app.words()


def test_the_rest_of_the_screen_is_no_more_than_the_screen_and_one_undo(app, pairs):
    view = pairs(*many(40)).table.view
    shown = len(view.on_screen)
    assert view.rowViewportPosition(shown - 1) + view.rowHeight(0) <= view.viewport().height()
    app.press("X", "Shift+A")
    assert [len(each) for each in made(app)] == [1] * shown + [0] * (40 - shown)
    assert made(app)[0] == [("thing 0", "rejected")]
    assert view.number == view.on_screen.start == shown
    app.press("Ctrl+Z")
    assert sum(map(len, made(app))) == view.number == 1
    app.press("End", "Shift+A")
    assert [len(each) for each in made(app)] == [1] + [0] * (39 - shown) + [1] * shown


def test_rows_that_have_only_just_appeared_are_not_accepted(app, pairs, monkeypatch):
    view = pairs(*many(40)).table.view
    app.press("Shift+A")
    monkeypatch.setattr(deciding, "GLANCE_SECONDS", 60)
    app.press("Shift+A")
    assert sum(map(len, made(app))) == len(view.on_screen)
    assert "only just appeared" in app.message


def test_a_screen_of_misses_takes_a_second_press_to_accept(app, pairs):
    pairs(defining("E2", "oestradiol", 0.3))
    app.press("Shift+A")
    assert made(app) == [[]]
    app.press("Shift+A")
    assert made(app) == [[("oestradiol", "added")]]


def test_a_row_with_many_places_is_saved_in_the_background_and_the_keys_go_on(app, pairs):
    pairs(*(defining(*HR, 0.999, f"Group {n}:") for n in range(501)), defining("BP", "beep"))
    app.press("A")
    app.settle()
    app.press("X")
    assert made(app) == [[("heart rate", "accepted")]] * 501 + [[("beep", "rejected")]]


def test_a_long_form_that_is_cut_off_is_not_accepted_unseen(app, pairs):
    pairs(defining(*HR, 0.999), defining("LONG", "a very " * 30 + "long form"))
    app.press("Shift+A")
    assert [len(each) for each in made(app)] == [1, 0]


def test_a_row_that_is_scrolled_out_of_sight_is_shown_before_it_is_decided(app, pairs):
    view = pairs(*many(40)).table.view
    view.verticalScrollBar().setValue(20)
    app.press("A")
    assert (sum(map(len, made(app))), view.on_screen.start) == (0, 0)


@pytest.mark.parametrize("key", ["A", "Shift+A"])
def test_an_unticked_place_stays_open_and_comes_next(app, pairs, key):
    page = pairs(*(defining(*HR, before=f"Group {n}:") for n in range(3)))
    app.press("D", "Down", "Space", key)
    assert [len(each) for each in made(app)] == [1, 0, 1]
    assert [place.document for place in page.table.decider.line.places] == [2]
    app.press("X")
    assert made(app)[1] == [("heart rate", "rejected")]


def test_a_number_takes_another_reading(app, pairs):
    page = pairs(defining("AKI", "kidney injury", 0.6, "We saw acute"))
    offered = [reading.long_form for reading in page.table.decider.readings]
    app.press(str(offered.index("acute kidney injury") + 1))
    assert made(app) == [[("acute kidney injury", "corrected")]]


def test_sorting_and_filtering(app, pairs):
    page = pairs(defining(*HR, 0.999), defining("BP", "blood pressure"), defining("A<b>", "axe"))
    header = page.table.view.horizontalHeader()
    at = QPoint(header.sectionViewportPosition(table_view.SHORT_FORM) + 20, 5)
    QTest.mouseClick(header.viewport(), LEFT, pos=at)
    assert short_forms(page) == ["A<b>", "BP", "HR"]
    app.press("Ctrl+F")
    app.type("axe")
    app.press("Return")
    assert (short_forms(page), made(app)) == (["A<b>"], [[], [], []])
    app.press("Shift+A")
    assert [len(each) for each in made(app)] == [0, 0, 1]


def test_decided_pairs_can_be_changed_but_a_complete_document_only_when_ticked(app, pairs):
    pairs(defining(*HR), defining(*HR, before="Others saw"))
    app.press("A", "O", "Return", "Ctrl+2", "Alt+6", "X")
    assert [each[0][1] for each in made(app)] == ["accepted", "rejected"]
    app.press("X")
    assert "No place is ticked" in app.message
    app.press("D", "Space", "X")
    assert [each[0][1] for each in made(app)] == ["rejected", "rejected"]
    assert app.session.curation.document(1).document.status == "started"


def test_a_change_from_outside_moves_no_row_and_decides_nothing_unseen(app, pairs, monkeypatch):
    page = pairs(defining(*HR, 0.999, "A low"), defining("BP", "beep"), ("One cold oven (CO).",))
    with Store(app.path) as other:
        plant(other, 1, ("HR", "low heart rate", 0.999))
        plant(other, 3, ("CO", "cold oven", 1.0))
    monkeypatch.setattr(deciding, "GLANCE_SECONDS", 600)
    # Whether or not the window has noticed the change, the key was meant for the old reading.
    app.press("A", "A")
    assert made(app) == [[], [], []]
    monkeypatch.setattr(deciding, "GLANCE_SECONDS", 0)
    app.session.reload()
    counted(app)
    assert (short_forms(page), page.table.view.number) == (["HR", "BP", "CO"], 0)
    app.press("A")
    assert made(app) == [[("low heart rate", "accepted")], [], []]


def test_the_review_page_leads_to_the_row_of_a_pair(app, pairs):
    page = pairs(defining(*HR, 0.7), defining(*HR, before="Others saw"), defining("BP", "beep"))
    app.press("Ctrl+1", "O")
    assert (app.workspace.page, page.step, short_forms(page)) == (page, steps.DOUBTFUL, ["HR"])


def test_a_blind_project_shows_nothing_and_takes_no_key(app, pairs):
    pairs(defining(*HR), blind=True)
    app.press("A", "Alt+4", "Return")
    assert "This project is blind" in app.words()
    assert app.stored()[0].status == "new"
