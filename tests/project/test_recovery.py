import shutil
from dataclasses import replace

import pytest

from abbrev_core.errors import AbbrevError
from abbrev_core.project import recovery
from abbrev_core.project.importing import importer, questions
from abbrev_core.project.ledger import commands, curators
from abbrev_core.project.ledger.safekeeping import decision_log
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.storage import backups
from abbrev_core.project.store import Store
from abbrev_core.project.team import merging
from tests.teamwork import AKI, E2, ICU, TEXT, abstracts, annotate, project, sheet, state


@pytest.fixture
def store(tmp_path):
    with project(tmp_path / "p.abbrev") as store:
        annotate(Curation(store, "a"), "d0", AKI)
        backups.take(store.conn, store.path)
        yield store


def restored(store, **options):
    found = recovery.restore(backups.available(store.path)[-1], store.path, **options)
    with Store(found.path) as copy:
        copy.verify()
        return found, state(copy)


def test_a_restore_has_every_later_decision_of_every_kind(store, tmp_path):
    before, curation = state(store), Curation(store, "b")
    importer.import_documents(store, abstracts(1, start=7), "gold", complete=True)
    importer.import_documents(store, abstracts(1, start=8), "raw")
    annotate(curation, "d8", E2, ICU)
    curation.undo()
    Curation(store, "a").reopen(sheet(Curation(store, "a")))
    for name, document in (("kept", "d1"), ("undone", "d2")):
        with project(tmp_path / f"{name}.abbrev") as theirs:
            annotate(Curation(theirs, name), document, ICU)
        merging.merge(curation, [theirs.path])
    curation.undo()
    commands.rename(store, curators.named(store, "a"), "renamed")
    found, documents = restored(store)
    assert documents == state(store) != before
    assert found.replayed and not found.lost
    assert restored(store, with_later=False)[1] == before


@pytest.mark.parametrize("number", [0, 1], ids=["decided before the backup", "after it"])
def test_a_corrected_text_is_restored_with_its_decisions(store, number):
    annotate(Curation(store, "a"), f"d{number}", AKI)
    corrected = replace(abstracts(2)[number], text=f"{TEXT} Corrected.")
    questions.agree(store, importer.import_documents(store, [corrected], "again").questions)
    annotate(Curation(store, "b"), f"d{number}", ICU)
    found, documents = restored(store)
    assert documents[f"d{number}"].text == corrected.text
    assert (found.lost, documents) == (0, state(store))


def test_a_failed_import_does_not_come_back(store):
    def failing():
        yield from abstracts(400, start=10)
        raise AbbrevError("cut short")

    with pytest.raises(AbbrevError):
        importer.import_documents(store, failing(), "gold", complete=True)
    assert restored(store)[1] == state(store)


def test_a_torn_line_of_the_log_is_counted_and_spoils_no_other(store):
    with decision_log.path_of(store.path, store.created).open("ab") as log:
        log.write(b'{"type":"Stan')
    annotate(Curation(store, "a"), "d1", AKI)
    found, documents = restored(store)
    assert (found.lost, documents) == (1, state(store))
    assert "1 decision could not be recovered" in str(found)


def test_a_new_project_in_the_same_place_has_its_own_log(tmp_path):
    for name in ("old", "new"):
        (tmp_path / "p.abbrev").unlink(missing_ok=True)
        with project(tmp_path / "p.abbrev") as store:
            assert store.backup_is_due()
            backups.take(store.conn, store.path)
            annotate(Curation(store, name), "d0", AKI)
            expected = state(store)
    found = recovery.restore(backups.available(store.path)[0], store.path)
    with Store(found.path) as copy:
        assert state(copy) == expected


def test_a_copy_never_replaces_a_file(store, tmp_path):
    other = shutil.copy(store.path, tmp_path / "other.abbrev")
    with pytest.raises(AbbrevError, match="already exists"):
        recovery.save_copy(store, other)
