import pytest

from abbrev_core.errors import AbbrevError
from abbrev_core.project import recovery
from abbrev_core.project.concepts import vocabularies
from abbrev_core.project.storage import backups
from abbrev_core.project.store import Store
from abbrev_core.project.team import assigning
from abbrev_core.project.team.dealing import Plan
from abbrev_core.records import Concept
from tests.linking import exported, link
from tests.teamwork import dump

OWN = Concept("LAB:1", "acute kidney injury", chosen=True)


@pytest.fixture
def lab(ann, tmp_path):
    """The project uses this vocabulary alone."""
    for name in vocabularies.in_use(ann.store):
        vocabularies.use(ann, name, wanted=False)
    backups.take(ann.store.conn, ann.store.path)
    (path := tmp_path / "lab.csv").write_text("id,name\nLAB:1,acute kidney injury\n")
    vocabularies.load(ann, path)
    return path


def linked_id(store):
    term = vocabularies.linker(store)[0].link("acute kidney injury")
    return term and term.id


def test_mesh_and_hgnc_are_used_until_others_are_chosen(ann):
    assert [each.name for each in vocabularies.listed(ann.store) if each.is_used] == [
        "mesh",
        "hgnc",
    ]
    vocabularies.use(ann, "go", wanted=True)
    assert vocabularies.in_use(ann.store) == ["mesh", "hgnc", "go"]
    ann.undo()
    assert vocabularies.in_use(ann.store) == ["mesh", "hgnc"]


def test_links_survive_a_vocabulary_that_is_replaced_or_gone(ann, lab):
    link(ann, OWN)
    version = vocabularies.version(ann.store)
    lab.write_text("id,name\nLAB:2,acute kidney injury\n")
    vocabularies.load(ann, lab)
    lab.unlink()
    assert vocabularies.version(ann.store) != version
    assert (linked_id(ann.store), exported(ann.store)) == ("LAB:2", [OWN, OWN])
    vocabularies.remove(ann, "lab.csv")
    assert (linked_id(ann.store), exported(ann.store)) == (None, [OWN, OWN])
    ann.undo()
    assert vocabularies.linker(ann.store)[1] == [
        "lab.csv: is not in this project; load its file again"
    ]


@pytest.mark.parametrize("content", [b"", b"\x89PNG\r\n\0\0", b"<?xml version='1.0'?><rdf:RDF/>"])
def test_an_unreadable_vocabulary_changes_nothing(ann, lab, content):
    before = dump(ann.store)
    lab.write_bytes(content)
    with pytest.raises(AbbrevError, match=r"lab\.csv"):
        vocabularies.load(ann, lab)
    assert (dump(ann.store), linked_id(ann.store)) == (before, "LAB:1")


def test_a_handout_and_a_restore_have_the_projects_vocabularies(ann, lab, tmp_path):
    [handout] = assigning.assign(ann, Plan(("Bob",)), tmp_path / "out")
    restored = recovery.restore(backups.available(ann.store.path)[-1], ann.store.path)
    for path in (handout.path, restored.path):
        with Store(path) as store:
            assert (vocabularies.in_use(store), linked_id(store)) == (["lab.csv"], "LAB:1")
