import json

from abbrev_core.project.importing import importer
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_core.project.team.release.rebuilding import rebuild
from abbrev_core.project.team.release.releasing import release
from abbrev_core.project.team.release.splits import Splitter
from abbrev_core.records import NO_CONCEPT
from tests.linking import FAILURE, INJURY, exported, link
from tests.teamwork import AKI, ICU, annotate

ALL_TO_TRAIN = Splitter(dev=0, test=0)


def first_concepts(path):
    return [json.loads(line)["pairs"][0]["concept"] for line in path.read_bytes().splitlines()]


def test_a_release_has_the_links_also_when_it_is_rebuilt_and_imported(ann, tmp_path):
    link(ann, INJURY)
    link(ann, NO_CONCEPT, within="d1")
    release(ann.store, tmp_path / "bare", ALL_TO_TRAIN, with_text=False)
    rebuild(tmp_path / "bare", tmp_path / "whole", [ann.store.path])
    with Store.create(tmp_path / "new.abbrev") as store:
        importer.import_file(store, tmp_path / "whole/train.jsonl")
        assert exported(store) == [INJURY, NO_CONCEPT]


def test_a_changed_link_makes_a_new_version(ann, tmp_path):
    link(ann, INJURY)
    first = release(ann.store, tmp_path / "first", ALL_TO_TRAIN)
    link(ann, FAILURE)
    second = release(ann.store, tmp_path / "second", ALL_TO_TRAIN)
    assert first.version != second.version
    assert "2 links changed" in second.changes


def test_a_curators_layer_has_their_own_links_alone(ann, tmp_path):
    annotate(Curation(ann.store, "Bob"), "d0", AKI, ICU)
    link(ann, INJURY)
    release(ann.store, tmp_path / "out", ALL_TO_TRAIN)
    anns, bobs = map(first_concepts, sorted((tmp_path / "out/curators").iterdir()))
    assert ([concept["id"] for concept in anns], bobs) == ([INJURY.id] * 2, [None])
