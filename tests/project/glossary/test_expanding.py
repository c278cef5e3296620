from dataclasses import replace

from abbrev_core.project import glossary
from abbrev_core.project.importing import importer
from abbrev_core.project.ledger import curators
from abbrev_core.project.store import Store
from abbrev_core.records import Document, Mention

TEXT = "Nurses liked the QZK."


def test_a_second_reader_is_not_shown_a_colleagues_decision_on_the_same_document(tmp_path):
    decision = Mention("QZK", (17, 20), "quiet zone kit", status="added", curator="first")
    decided, other = Document("a", TEXT, mentions=(decision,)), Document("b", f"{TEXT} Twice.")
    with Store.create(tmp_path / "p.abbrev") as store:
        importer.import_documents(store, [decided, other], "texts", curator="first")
        with store.writing():
            curators.enrol(store, curators.current(store, "second"))
        expander = glossary.expander(store)
        [on_other] = expander.expand(other).undefined
        [on_same] = expander.expand(replace(decided, mentions=())).undefined
    assert on_other.best.expansion == "quiet zone kit"
    assert on_same.candidates == ()
