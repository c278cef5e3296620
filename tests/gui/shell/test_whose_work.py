"""The dialogs' defaults neither hand one curator's work to another nor restore an empty file."""

from PySide6.QtWidgets import QRadioButton, QTableView

from abbrev_core.project.storage import backups
from abbrev_core.project.store import Store
from tests.teamwork import TEXT, state


def test_typing_another_name_switches_and_leaves_the_work_with_its_curator(app):
    app.project(TEXT).press("A")
    app.menu("change_curator")
    assert "my 1 decision" in app.dialog().findChildren(QRadioButton)[1].text()
    app.type("second")
    app.press("Return")
    [document] = state(app.session.store).values()
    assert [pair.curator for pair in document.pairs] == ["first"]
    assert app.session.curation.curator.name == "second"


def test_restore_preselects_the_newest_backup_that_holds_work(app):
    app.project(TEXT).press("A")
    store = app.session.store
    backups.take(store.conn, store.path)
    # As when a new batch has been saved over the file, and backed up.
    with Store.create(app.folder / "batch.abbrev") as batch:
        backups.take(batch.conn, store.path)
    app.menu("restore")
    row = app.dialog().findChild(QTableView).currentIndex().row()
    decisions = [backups.contents(backup)[1] for backup in backups.available(store.path)]
    assert decisions[0] == 0 and decisions[row] == 1
