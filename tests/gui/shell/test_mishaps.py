"""What happens to a project's file while the window has it open."""

import shutil
import sys
from pathlib import Path

import pytest

from abbrev_core import Project
from abbrev_core.project.storage import backups
from abbrev_gui.shell import crashes
from abbrev_gui.widgets.table import Table

TEXT = "Falls\nAfter mechanical ventilation (MV) in an intensive care unit (ICU), some fell."
posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows protects an open file")


def wait_for_project(app, name):
    app.qtbot.waitUntil(lambda: bool(app.workspace and name in app.session.store.path.name))
    app.path = app.session.store.path
    app.settle()


def delete(path, older):
    path.unlink()


def replace(path, older):
    older.replace(path)


def overwrite(path, older):
    shutil.copyfile(older, path)


def protect(path, older):
    path.chmod(0o444)


@posix
@pytest.mark.parametrize("mishap", [delete, replace, overwrite, protect])
def test_work_goes_on_in_a_copy(app, mishap):
    app.project(TEXT)
    older = Path(shutil.copy(app.path, app.folder / "older.abbrev"))
    app.press("A")
    mishap(app.path, older)
    app.press("X")
    assert "was not saved" in app.words()
    app.click("Save a copy")
    app.give_path(app.folder / "rescued.abbrev")
    wait_for_project(app, "rescued")
    assert app.decisions() == [("MV", "mechanical ventilation", "accepted")]


def test_an_older_copy_put_in_place_of_a_closed_project_gets_the_later_decisions(app):
    app.project(TEXT)
    older = shutil.copy(app.path, app.folder / "older.abbrev")
    app.press("A")
    assert "saved over it" not in app.open().words()
    app.press("Ctrl+W")
    shutil.copyfile(older, app.path)
    assert "saved over it" in app.open().words()
    assert app.decisions() == [("MV", "mechanical ventilation", "accepted")]


def test_quitting_waits_until_a_warning_about_the_file_has_been_read(app, monkeypatch):
    app.project(TEXT)
    close = app.session.store.close
    monkeypatch.setattr(app.session.store, "close", lambda: close() or "Keep the log too")
    assert not app.window.close()
    assert "Keep the log too" in app.words(app.dialog())
    app.click("Close", app.dialog())
    app.qtbot.waitUntil(lambda: not app.window.isVisible())


def test_a_copy_of_a_sound_project_leaves_it_open(app):
    app.project(TEXT)
    app.press("A", "Ctrl+Shift+S")
    app.give_path(copy := app.folder / "copy.abbrev")
    app.press("A")
    with Project.open(copy) as project:
        assert [pair.short_form for pair in next(project.documents("reviewed")).pairs] == ["MV"]
    assert len(app.decisions()) == 2


@posix
def test_deleted_side_files_are_noticed_and_opening_again_mends_it(app):
    app.project(TEXT)
    app.press("A")
    for file in app.folder.glob("work.abbrev-*"):
        file.unlink()
    app.qtbot.waitUntil(lambda: "-shm file was deleted" in app.words())
    before = app.workspace
    app.click("Open it again")
    app.qtbot.waitUntil(lambda: app.workspace not in (before, None))
    app.settle()
    app.press("A")
    assert len(app.decisions()) == 2


def test_a_new_project_that_was_deleted_comes_back_with_its_work(app):
    app.project(TEXT)
    app.press("A", "Ctrl+W")
    app.path.unlink()
    app.click("work")
    assert app.dialog().findChild(Table).rows[0][1:3] == (1, 1)
    app.click("Restore", app.dialog())
    wait_for_project(app, "restored")
    assert len(app.decisions()) == 1


@pytest.mark.qt_no_exception_capture
def test_damage_met_while_reading_offers_the_backup_with_every_decision(app, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    crashes.install(app.window)
    app.project(*(f"{TEXT} {number} {'word ' * 400}" for number in range(30)))
    app.press("A", "A")
    assert backups.contents(backups.available(app.path)[0]) == (30, 0)
    store = app.session.store
    page = store.value("SELECT rootpage FROM sqlite_master WHERE name = 'texts'")
    with app.path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    store.conn.execute("PRAGMA shrink_memory")
    app.press("PgDown")
    assert "damaged" in app.words(app.dialog())
    assert app.workspace is None
    app.click("Restore", app.dialog())
    wait_for_project(app, "restored")
    assert "with 2 later decisions" in app.words(app.dialog())
    assert len(app.decisions()) == 2


@pytest.mark.qt_no_exception_capture
def test_an_error_that_repeats_is_shown_once(app, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    crashes.install(app.window)
    app.project(TEXT)
    for attempt in range(2):
        app.session.jobs.run("Dividing", lambda store, progress: 1 / 0)
        app.settle()
        if not attempt:
            app.click("Carry on", app.dialog())
    assert app.dialogs() == []
    assert app.window.close()
