import pytest

from abbrev_core import AbbrevError
from abbrev_core.project.documents import statistics
from abbrev_core.project.ledger import entries
from abbrev_core.project.screening import screen
from abbrev_core.records import Remark
from tests.project.screening.planted import decide, defining, plant, verdicts_on


def screened(store):
    return entries.listed_keys(store, "screened")


def test_only_documents_with_nothing_open_are_screened_and_one_undo_takes_it_back(curating):
    curation = curating(
        ("Nothing is defined here.",),
        defining("HR", "heart rate"),
        defining("BP", "pressure", 0.1),
        defining("CO", "output", 0.7),
        defining("SV", "volume", 0.3),
        *((f"{word} text.",) for word in ("Reserved", "Flagged", "Stale", "Excluded", "Read")),
    )
    store = curation.store
    decide(curation, verdicts_on(curation, "sure"))
    curation.set_reserved([6], True)
    curation.remark(curation.document(7), Remark(flagged=True))
    store.write("UPDATE documents SET model = 0 WHERE key = 8")
    curation.exclude(curation.document(9), "Not English")
    curation.complete(curation.document(10))
    screen.set_stop(store, 0.1)
    assert screen.outlook(store)[screen.READY] == 3
    assert sorted(screen.outlook(store).values()) == [1, 1, 1, 1, 1, 3]

    assert screen.screen(curation).documents == screened(store) == [1, 2, 3]
    assert curation.document(1).document.status == "started"
    assert statistics.progress_counts(store) == (1, 3, 5)
    curation.undo()
    assert screened(store) == []
    curation.redo()
    assert screened(store) == [1, 2, 3]


def test_a_new_suggestion_in_a_screened_document_is_listed_and_reported(curating):
    curation = curating(("We saw heart rate (HR).",))
    screen.screen(curation)
    plant(curation.store, 1, ("HR", "heart rate", 0.99))
    assert screen.unsettled(curation.store) == 1
    decide(curation, verdicts_on(curation, "sure"))
    assert screen.unsettled(curation.store) == 0


def test_a_blind_project_cannot_be_screened(curating):
    curation = curating(("Nothing is defined here.",))
    curation.store.set_setting("blind", True)
    assert not screen.outlook(curation.store)[screen.READY]
    with pytest.raises(AbbrevError, match="blind"):
        screen.screen(curation)
