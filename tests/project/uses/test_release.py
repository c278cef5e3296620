import json

import pytest

from abbrev_core.project.glossary import names
from abbrev_core.project.team.release import rebuilding, releasing
from abbrev_core.project.team.release.splits import Splitter
from abbrev_core.project.uses.deciding import CANNOT_TELL
from tests.linking import FAILURE, INJURY, link
from tests.senses import INSTABILITY, answer
from tests.teamwork import annotate, key_of, sheet


def lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


@pytest.fixture
def answered(a, b):
    answer(a, "tumour", MSI=INSTABILITY, PCR=CANNOT_TELL)
    answer(b, "tumour", MSI=INSTABILITY, PCR=CANNOT_TELL)
    answer(a, "address", MSI="the institute")
    answer(a, "campus", MSI="Marine Science Institute")
    answer(a, "trials", RCT="randomised trial")
    a.set_reserved([key_of(a.store, "campus")], True)
    return a


def test_finished_uses_are_released_without_any_pair(answered, tmp_path):
    names.give_name(answered, "Merge", "MSI", ["the institute"], "Marine Science Institute")
    released = releasing.release(answered.store, folder := tmp_path / "out", Splitter(dev=0))
    train, test = (lines(folder / f"uses/{split}.jsonl") for split in ("train", "test"))
    assert [(each["document"], each["sense"], each["readers"]) for each in train + test] == [
        ("address", "Marine Science Institute", 1),
        ("trials", "randomised trial", 1),
        ("tumour", INSTABILITY, 2),
        ("campus", "Marine Science Institute", 1),
    ]
    assert [train[1]["text"][a:b] for a, b in train[1]["spans"]] == ["RCTs", "RCT"]
    inventory = {each["id"]: each for each in lines(folder / "senses/inventory.jsonl")}
    assert inventory.keys() == {each["sense_id"] for each in train + test}
    assert [inventory[test[0]["sense_id"]][split] for split in ("train", "test")] == [1, 1]
    card = (folder / "README.md").read_text("utf-8")
    assert "1 of which one cannot tell" in card and "config_name: default" not in card
    assert "senses of uses in 4 documents" in str(released)


def test_a_document_keeps_the_split_of_its_uses_when_its_pairs_are_read(answered, tmp_path):
    releasing.release(answered.store, tmp_path / "first", Splitter(dev=1, test=0))
    annotate(answered, "address")
    answered.complete(sheet(answered, "defined"), open_pairs="accepted")
    releasing.release(answered.store, folder := tmp_path / "second", Splitter(dev=0, test=0))
    [address] = lines(folder / "dev.jsonl")
    assert address["mentions"][0]["readers"] == 1 and len(lines(folder / "uses/dev.jsonl")) == 3
    [defined] = [each for each in lines(folder / "senses/inventory.jsonl") if each["definitions"]]
    assert (defined["sense"], defined["dev"]) == (INSTABILITY, 1)


def test_a_release_without_texts_is_rebuilt_to_the_same_senses(answered, tmp_path):
    answered.complete(sheet(answered, "defined"), open_pairs="accepted")
    whole, bare, again = (tmp_path / name for name in ("whole", "bare", "again"))
    releasing.release(answered.store, whole)
    releasing.release(answered.store, bare, with_text=False)
    assert not any(b"second floor" in path.read_bytes() for path in bare.rglob("*.*"))
    rebuilding.rebuild(bare, again, [answered.store.path])
    for path in whole.rglob("*.jsonl"):
        assert (again / path.relative_to(whole)).read_bytes() == path.read_bytes()
    headers = [(f / "README.md").read_text("utf-8").split("\n---\n")[0] for f in (whole, again)]
    assert headers[0] == headers[1]


def test_the_inventory_and_the_instances_have_each_uses_own_concept(answered, tmp_path):
    link(answered, INJURY, "randomised trial")
    link(answered, FAILURE, "randomised trial", within="trials")
    releasing.release(answered.store, folder := tmp_path / "out", Splitter(dev=0))
    trials = [each for each in lines(folder / "uses/train.jsonl") if each["document"] == "trials"]
    assert [(each["concept_id"], len(each["spans"])) for each in trials] == [
        (FAILURE.id, 1),
        (INJURY.id, 1),
    ]
    [sense] = [e for e in lines(folder / "senses/inventory.jsonl") if e["short_form"] == "RCT"]
    assert (sense["concept_ids"], sense["train"]) == ([FAILURE.id, INJURY.id], 2)
