"""Edits are written in the background: the window goes on, and says truly what is saved."""

import threading
from contextlib import contextmanager

from abbrev_core.errors import AbbrevError
from abbrev_core.project.ledger import recording
from abbrev_core.project.storage import database
from abbrev_core.project.store import Store
from abbrev_gui.pairs import deciding
from tests.gui.driver import hit
from tests.project.screening.planted import decisions, defining, planted

TWO = "Falls\nAfter mechanical ventilation (MV) in an intensive care unit (ICU), the stay grew."
OTHER = "Night visits\nA general practitioner (GP) saw each child."


@contextmanager
def locked(app):
    """As during a merge."""
    with Store(app.path) as other, other.writing():
        yield


def statuses(app):
    return [[pair.status for pair in document.pairs] for document in app.stored()]


def test_reading_goes_on_while_the_file_is_locked_for_long(app, monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.02)
    app.project(TWO, OTHER, f"{OTHER} Again.")
    with locked(app):
        hit("A", "X", "Return", "Left", "A", "Return")
        app.qtbot.wait(100)
        assert app.state.document.key == 3
        assert app.workspace.status.saved.text() == "Saving…"
    assert statuses(app) == [["accepted", "rejected"], ["corrected"], ["suggested"]]
    assert [document.status for document in app.stored()] == ["complete", "complete", "new"]
    assert app.workspace.status.saved.text() == "All changes saved"


def test_rows_are_decided_while_the_file_is_locked(app, monkeypatch):
    monkeypatch.setattr(deciding, "GLANCE_SECONDS", 0)
    planted(app.path, *(defining(f"T{n}", f"thing {n}", 0.999 - n / 1e4) for n in range(4))).close()
    app.open().press("Ctrl+2")
    with locked(app):
        hit("A", "X", "X")
        assert app.workspace.page.table.view.number == 3
    app.settle()
    made = [[status for _, status in each] for each in decisions(app.session.store)]
    assert made == [["accepted"], ["rejected"], ["rejected"], []]


def test_a_place_that_is_left_out_comes_next_while_the_file_is_locked(app):
    planted(
        app.path, *(defining("HR", "heart rate", before=f"Group {n}:") for n in range(3))
    ).close()
    app.open().press("Ctrl+2")
    with locked(app):
        hit("D", "Down", "Space", "A")
        assert [place.document for place in app.workspace.page.table.decider.line.places] == [2]
        hit("X")
    app.settle()
    made = [status for [(_, status)] in decisions(app.session.store)]
    assert made == ["accepted", "rejected", "accepted"]


def test_keys_after_an_undo_wait_for_it(app):
    app.project(TWO)
    with locked(app):
        hit("A", "Ctrl+Z", "X", "A")
    assert statuses(app) == [["rejected", "accepted"]]


def test_what_followed_a_failed_edit_is_not_saved_and_the_window_goes_back(app, monkeypatch):
    supersede = recording.supersede

    def fail_once(*arguments):
        monkeypatch.setattr(recording, "supersede", supersede)
        raise AbbrevError("the disk is failing")

    app.project(TWO, OTHER)
    monkeypatch.setattr(recording, "supersede", fail_once)
    with locked(app):
        hit("A", "A", "Return")
    assert statuses(app) == [["suggested", "suggested"], ["suggested"]]
    assert (app.state.pair.short_form, app.state.pair.status) == ("MV", "suggested")
    assert "Nor were the 2 changes after it" in app.words()


def test_closing_saves_what_is_waiting_and_waits_for_no_job(app):
    app.project(TWO)
    compiled = threading.Event()
    job = app.session.jobs.run("Compiling", lambda store, progress: compiled.wait(60))
    app.qtbot.waitUntil(lambda: job.store is not None)
    with locked(app):
        hit("A", "X")
    app.window.show_start_page()
    assert job.thread.is_alive()
    compiled.set()
    job.thread.join()
    assert statuses(app) == [["accepted", "rejected"]]
