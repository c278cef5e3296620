from abbrev_core.project.documents import entries
from abbrev_gui import session

TEXTS = [f"Ward {n}\nEach intensive care unit (ICU) had {n} beds." for n in range(5)]


def verdicts(app):
    return [(d.pairs[0].status, d.pairs[0].bulk) for d in app.stored()]


def test_one_decision_for_the_same_pair_is_one_undo_step(app):
    app.project(*TEXTS)
    app.press("J", "X", "K")
    app.qtbot.waitUntil(lambda: app.desk.elsewhere == 3)
    app.press("Shift+A")
    app.dialog()
    app.press("Down", "Space", "Return")
    assert verdicts(app) == [
        ("accepted", False),
        ("rejected", False),
        ("accepted", True),
        ("suggested", False),
        ("accepted", True),
    ]
    assert "complete" not in {document.status for document in app.stored()}
    app.press("Ctrl+Z")
    assert [status for status, _ in verdicts(app)].count("suggested") == 4


def test_a_large_edit_and_its_undo_run_in_the_background(app, monkeypatch):
    monkeypatch.setattr(session, "_QUICK_EDIT", 2)
    app.project(*TEXTS)
    app.press("Shift+X", "Return")
    app.settle()
    assert {status for status, _ in verdicts(app)} == {"rejected"}
    app.press("Ctrl+Z")
    app.settle()
    app.press("A")
    assert [status for status, _ in verdicts(app)] == ["accepted", *["suggested"] * 4]


def test_accepting_by_confidence_counts_first_and_spares_the_test_set(app):
    app.project(*TEXTS)
    app.menu("sample")
    app.dialog()
    app.press("Tab", "Ctrl+A")
    app.type("2")
    app.click("Reserve", app.dialog())
    app.click("Show the sample")
    reserved = entries.listed_keys(app.session.store, "reserved")
    assert sorted(app.review.queue.keys) == reserved
    assert len(reserved) == 2

    app.menu("accept_above")
    app.dialog()
    app.type("50")
    assert "This accepts 3 of 3 open suggestions" in app.words(app.dialog())
    app.press("Return")
    expected = [
        ("suggested", False) if key in reserved else ("accepted", True) for key in range(1, 6)
    ]
    assert verdicts(app) == expected
