import shutil
import subprocess
import sys

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QPlainTextEdit

from abbrev_core import Document
from abbrev_core.project import guidelines
from abbrev_core.project.models import suggestions
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_gui import theme
from abbrev_gui.command_table import COMMANDS, PAGE_KEYS, PAGES
from abbrev_gui.shell import crashes
from abbrev_gui.shell.manual import Manual
from tests.gui.driver import LEFT

TEXT = "Falls\nAfter mechanical ventilation (MV) in an intensive care unit (ICU), some fell."


def test_the_examples_open_and_are_then_listed_as_recent(app):
    app.click("Try the examples")
    app.settle()
    assert len(app.review.queue.keys) == 12
    assert "Invented example" in app.words()
    app.press("A", "Ctrl+W")
    app.click("Examples")
    app.settle()
    assert app.state.document.pairs[0].status == "accepted"


def test_dropping_a_file_starts_a_project(app):
    source = app.folder / "notes.txt"
    source.write_text(TEXT)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(source)])
    drop = QDropEvent(
        QPointF(), Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier
    )
    app.window.dropEvent(drop)
    app.give_path(app.path)
    app.dialog()
    app.press("Return")
    app.settle()
    assert [document.text for document in app.stored()] == [TEXT]


def test_a_new_project_never_replaces_a_file(app):
    app.project(TEXT)
    app.press("A", "Ctrl+N")
    app.give_path(app.path)
    assert "already exists" in app.words(app.dialog())
    assert len(app.decisions()) == 1


def test_a_file_that_is_no_project_is_refused_untouched(app):
    app.project(TEXT)
    other = app.folder / "letter.abbrev"
    other.write_text("Dear all")
    app.press("Ctrl+O")
    app.give_path(other)
    assert "letter.abbrev" in app.words(app.dialog())
    app.press("Return", "A")
    assert other.read_text() == "Dear all"
    assert len(app.decisions()) == 1


def _fill_disk(app):
    def run(script):
        app.session.write(lambda curation: curation.store.conn.executescript(script))
        app.settle()

    run(
        "CREATE TEMP TRIGGER heavy AFTER INSERT ON events "
        "BEGIN INSERT INTO settings VALUES ('ballast', zeroblob(9999999)); END;"
        "PRAGMA max_page_count = 1"
    )
    return lambda: run("DROP TRIGGER heavy; PRAGMA max_page_count = 99999")


def _protect(app):
    app.path.chmod(0o444)
    return lambda: app.path.chmod(0o644)


def _move(app):
    away = app.path.rename(app.folder / "away")
    return lambda: away.rename(app.path)


@pytest.mark.parametrize(
    ("spoil", "cause"), [(_fill_disk, "disk is full"), (_protect, "read-only"), (_move, "moved")]
)
def test_a_decision_that_cannot_be_saved_is_never_shown_as_saved(app, spoil, cause):
    app.project(TEXT)
    mend = spoil(app)
    app.press("A")
    assert "was not saved" in app.words()
    assert cause in app.words()
    assert "All changes saved" not in app.words()
    assert (app.state.pair.short_form, app.state.pair.status) == ("MV", "suggested")
    mend()
    app.press("A")
    assert "All changes saved" in app.words()
    assert not app.workspace.alarm.isVisible()
    assert app.decisions() == [("MV", "mechanical ventilation", "accepted")]


def test_the_window_sees_another_programs_decision(app):
    app.project(TEXT)
    with Store(app.path) as store:
        other = Curation(store, "first")
        sheet = other.document(1)
        other.reject(sheet, sheet.pairs[1])
    app.press("A")
    app.qtbot.waitUntil(lambda: not app.state.document.open_pairs)
    assert [status for *_, status in app.decisions()] == ["accepted", "rejected"]


def test_a_closed_project_is_one_file(app):
    app.project(TEXT)
    app.press("A", "Ctrl+W")
    assert [path.name for path in app.folder.iterdir()] == ["work.abbrev"]


def test_a_damaged_project_offers_its_newest_backup(app):
    app.project(TEXT)
    app.press("Ctrl+W")
    app.path.write_bytes(b"torn" * 2000)
    assert not app.window.open_project(app.path)
    app.click("Restore", app.dialog())
    app.qtbot.waitUntil(lambda: app.workspace is not None)
    assert app.state.text == TEXT
    assert app.path.read_bytes() == b"torn" * 2000


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_error_is_shown_and_logged_and_work_goes_on(app, monkeypatch):
    app.project(TEXT)
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    crashes.install(app.window)
    app.session.jobs.run("Dividing", lambda store, progress: 1 / 0)
    app.click("Copy details", app.dialog())
    assert "ZeroDivisionError" in QApplication.clipboard().text()
    assert "ZeroDivisionError" in crashes.log_path().read_text()
    app.click("Carry on")
    app.press("A")
    assert len(app.decisions()) == 1


def test_a_job_can_be_cancelled_from_the_status_bar(app):
    def endless(store, progress):
        while True:
            progress("Turning", 0.5)

    app.project(TEXT)
    finished = []
    app.session.jobs.run("Turning", endless, finished.append)
    app.press("A")
    app.click("Cancel")
    app.settle()
    assert (finished, len(app.decisions())) == ([], 1)


def test_markup_stays_text_on_every_page(app):
    markup = "<img src=x><b>A&B</b>"
    app.project(Document(markup, f"{markup}\n{TEXT}", {"journal": markup}))
    app.menu("change_curator")
    app.type(markup)
    app.press("Return", "A", "Shift+C")
    app.type(markup)
    app.press("Return")
    assert app.words().count(markup) == 3
    assert app.stored()[0].pairs[0].curator == markup
    for page in reversed(PAGES):
        app.press(PAGE_KEYS[page])
        app.settle()
    for label in app.window.findChildren(QLabel):
        assert label.textFormat() == Qt.TextFormat.PlainText
        assert markup not in label.toolTip()


def test_everything_fits_and_is_named_at_1280_by_720(app):
    app.project(TEXT)
    for page in reversed(PAGES):
        app.press(PAGE_KEYS[page])
        app.settle()
        assert (app.window.width(), app.window.height()) == (1280, 720)
        for button in app.window.findChildren(QAbstractButton):
            if button.isVisible() and button.text():
                assert button.width() >= button.sizeHint().width(), button.text()
    for widget in (app.review.cards, app.review.panel.text, app.review.queue.list):
        assert widget.accessibleName()


def test_review_keys_do_nothing_on_another_page(app):
    app.project(TEXT)
    app.press("Ctrl+6", "A", "Ctrl+1", "X")
    assert app.decisions() == [("MV", "mechanical ventilation", "rejected")]


def test_guidelines_are_one_key_away_and_editable(app):
    app.project(TEXT)
    app.press("G")
    editor = app.dialog().findChild(QPlainTextEdit)
    assert "SYNONYMS" in editor.toPlainText()
    app.qtbot.mouseClick(editor.viewport(), LEFT)
    app.press("Ctrl+A")
    app.type("Ask a colleague.")
    app.click("Save")
    assert guidelines.read(app.session.store) == "Ask a colleague."


def test_the_help_sheet_lists_every_key_and_no_key_has_two_meanings(app):
    app.press("F1")
    app.click("All keys", app.dialog())
    sheet = app.words(app.dialog())
    keyed = [command for command in COMMANDS if command.keys]
    listed = [c.label.rstrip("…") for c in keyed if c.place not in ("", "File/Leaving")]
    assert [words for words in listed if words not in sheet] == []
    keys = [key for command in keyed for key in command.keys.split()]
    assert len(keys) == len(set(keys))


def test_a_project_of_an_earlier_release_says_that_its_suggestions_are_new(app, pytestconfig):
    shutil.copy(pytestconfig.rootpath / "tests/fixtures/format-1/project.abbrev", app.path)
    app.open()
    assert "gets new suggestions. All decisions stay" in app.words()
    assert not suggestions.any_stale(app.session.store)
    app.open()
    assert "gets new suggestions" not in app.words()


def test_the_manual_opens_offline_and_its_links_lead_to_its_pages(app):
    app.press("Shift+F1")
    manual = app.window.findChild(Manual)
    assert "half hour" in manual.page.toPlainText()
    manual.page.anchorClicked.emit(QUrl("project-file.md#backups"))
    assert "Restore a backup" in manual.page.toPlainText()
    manual.close()


def test_theme_and_zoom_are_remembered(app):
    app.project(TEXT)
    before = app.review.panel.text.point_of(20).x()
    app.press("Ctrl+=", "Ctrl+=")
    try:
        app.press("Ctrl+,", "Down", "Down", "Return")
        app.start()
        theme.apply()
        app.open()
        assert (
            app.review.panel.text.grab().toImage().pixelColor(2, 2).name()
            == theme.DARK.surface.lower()
        )
        assert app.review.panel.text.point_of(20).x() > 1.1 * before
    finally:
        theme.choose("system")


def test_a_command_leaves_the_log_alone_after_a_file_dialog_has_read_the_project(app):
    app.project(TEXT)
    for file in app.folder.glob("work.abbrev*"):
        file.read_bytes()
    command = [sys.executable, "-c", "from abbrev_core.cli import main; main()", "export", app.path]
    subprocess.run([*command, "--include", "all"], check=True, capture_output=True)
    assert app.path.with_name("work.abbrev-wal").exists()
    app.press("A")
    assert b'"accepted"' in subprocess.check_output([*command, "--include", "all"])
