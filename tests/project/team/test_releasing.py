import hashlib
import json
import re
from collections import Counter
from dataclasses import replace

import pytest

from abbrev_core.errors import AbbrevError
from abbrev_core.project import guidelines
from abbrev_core.project.documents import spot_sample
from abbrev_core.project.importing import importer
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_core.project.team import adjudication
from abbrev_core.project.team.merging import merge
from abbrev_core.project.team.release import citation
from abbrev_core.project.team.release.citation import Citation
from abbrev_core.project.team.release.rebuilding import rebuild
from abbrev_core.project.team.release.releasing import release
from abbrev_core.project.team.release.splits import Splitter
from abbrev_core.records import Document, Mention, Review
from tests.teamwork import AKI, E2, ICU, abstracts, annotate, key_of, reopened, sheet, span, state


def add_gold(store, found):
    importer.import_documents(store, found, "gold", curator="a", complete=True)


def records(folder, split):
    return [json.loads(line) for line in (folder / f"{split}.jsonl").read_bytes().splitlines()]


def splits(folder):
    return {r["id"]: split for split in ("train", "dev", "test") for r in records(folder, split)}


def contents(folder):
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*.*")} | {
        "SHA256SUMS": (folder / "SHA256SUMS").read_bytes()
    }


def test_the_shares_are_met():
    found = Counter(map(Splitter(dev=0.2).split_of, map(str, range(5000))))
    assert [found[split] / 5000 for split in ("dev", "test")] == pytest.approx([0.2, 0.1], abs=0.02)


def test_splits_last_as_the_project_grows_and_equal_texts_share_one(chief, tmp_path):
    add_gold(chief.store, abstracts(40))
    release(chief.store, tmp_path / "1")
    twins = [Document(f"twin {d.id}", d.text.upper() + "\n") for d in abstracts(40)]
    add_gold(chief.store, twins + abstracts(20, start=40))
    release(chief.store, tmp_path / "2")
    first, second = splits(tmp_path / "1"), splits(tmp_path / "2")
    assert set(first.values()) == {"train", "dev", "test"}
    assert all(second[id_] == second[f"twin {id_}"] == split for id_, split in first.items())


def test_a_reserved_test_set_is_the_test_split_and_its_twins_follow(chief, tmp_path):
    add_gold(chief.store, [*abstracts(40), replace(abstracts(1)[0], id="twin")])
    chief.set_reserved([key_of(chief.store, "d0"), key_of(chief.store, "d1")], True)
    release(chief.store, tmp_path / "out")
    assert [r["id"] for r in records(tmp_path / "out", "test")] == ["d0", "d1", "twin"]


def test_the_same_state_gives_the_same_bytes_whatever_its_history(hand_out, tmp_path):
    team = hand_out("a", "b", overlap=0.5)
    for curation in team:
        for id_ in state(curation.store):
            annotate(curation, id_, AKI, ICU)
    for name, order in (("one", team), ("other", team[::-1])):
        with Store.create(tmp_path / f"{name}.abbrev") as store:
            merge(Curation(store, name), [curation.store.path for curation in order])
            release(store, tmp_path / name)
    files = contents(tmp_path / "one")
    assert files == contents(tmp_path / "other")
    listed = dict(line.split()[::-1] for line in files.pop("SHA256SUMS").decode().splitlines())
    assert listed == {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}


@pytest.fixture
def released(chief, hand_out, tmp_path):
    [blind] = hand_out("<b>|", blind=True)
    annotate(blind, "d0", AKI, E2)
    annotate(blind, "d1", AKI)
    annotate(chief, "d0", AKI)
    annotate(chief, "d1", ICU)
    merge(chief, [blind.store.path])
    adjudication.rule(chief, adjudication.cases(chief.store)[0], [E2])
    for each in sheet(chief, "d2").pairs[:2]:
        chief.apply("Accept", chief.deciding(sheet(chief, "d2").key, each, "accepted", bulk=True))
    annotate(chief, "d2")
    chief.decide_mentions(sheet(chief, "d2"), [Mention("BMI", span("BMI"), "x", status="added")])
    add_gold(chief.store, [Document("odd", "Nothing here", {"year": 1999, "own": [1]})])
    guidelines.write(chief.store, "Mind ``` fences")
    release(chief.store, tmp_path / "data", Splitter(dev=0, test=0))
    return tmp_path / "data"


def test_the_data_card(released):
    card = (released / "README.md").read_text("utf-8")
    for line in (
        "| train | 3 | 4 |",
        "Documents left out: 7 not complete, 1 with an open disagreement.",
        "| Suggested by the model and accepted unchanged | 3 | 75.0% |",
        "| Accepted in bulk | 2 | 50.0% |",
        "| Annotated blind, with the suggestions hidden | 2 | 50.0% |",
        "| Settled by adjudication | 1 | 25.0% |",
        r"| \<b\>\| and chief | 2 | 0.400 (",
        r"| \<b\>\| | 1 | 1 | 0 | 0 | 0 | 0 |",
        "| a | 1 | 0 | 0 | 0 | 1 | 0 |",
        "| chief | 2 | 0 | 2 | 0 | 0 | 0 |",
        "- **Licence of the annotations:** not stated",
        "The project records no earlier release.",
        "Model version at release: 1.",
        "````text\nMind ``` fences\n````",
    ):
        assert line in card


def conforms(value, feature):
    if "dtype" in feature:
        return (
            value is None
            or type(value) is {"string": str, "int64": int, "bool": bool}[feature["dtype"]]
        )
    if value is None:
        return "struct" in feature
    if "struct" in feature:
        fields = {field["name"]: field for field in feature["struct"]}
        return value.keys() == fields.keys() and all(conforms(value[n], fields[n]) for n in value)
    inner = feature.get("sequence") or {"struct": feature["list"]}
    return all(conforms(v, {"dtype": inner} if isinstance(inner, str) else inner) for v in value)


def test_every_line_has_the_declared_types_and_no_empty_split_is_declared(released):
    header = (released / "README.md").read_text("utf-8").split("---\n")[1]
    paths = re.findall("path: (.*)", header)
    assert paths == ["train.jsonl", "uses/train.jsonl", "senses/inventory.jsonl"]
    declared = header.partition("dataset_info:")[2].split("- config_name")[1:]
    for path, config in zip(paths, declared, strict=True):
        features = [json.loads(line) for line in re.findall("- ({.*)", config)]
        lines = records(released, path.removesuffix(".jsonl"))
        assert lines and all(conforms(line, {"struct": features}) for line in lines)


def test_a_release_can_be_imported(released, tmp_path):
    with Store.create(tmp_path / "new.abbrev") as store:
        summary = importer.import_file(store, released / "train.jsonl")
        assert (summary.added, summary.pairs, summary.report.problems) == (3, 4, [])
        assert {document.status for document in state(store).values()} == {"complete"}


def test_refusals_write_nothing(chief, tmp_path):
    with pytest.raises(AbbrevError, match=r"no gold to release.*10 not complete"):
        release(chief.store, tmp_path / "out")
    annotate(chief, "d0", AKI)
    with pytest.raises(AbbrevError, match="shares"):
        release(chief.store, tmp_path / "out", Splitter(dev=0.6, test=0.6))
    with pytest.raises(AbbrevError, match="exists already"):
        release(chief.store, tmp_path)
    assert not any(path.is_dir() for path in tmp_path.iterdir())


def test_each_release_says_what_has_changed_and_the_same_state_keeps_its_version(chief, tmp_path):
    for id_ in ("d0", "d1"):
        annotate(chief, id_, AKI, ICU)
    cited = Citation("Kidneys", ("Doe, Jo",), "cc by 4.0", "Invented")
    assert release(chief.store, tmp_path / "1", citation=cited).warnings == []
    assert release(chief.store, tmp_path / "again").version == "1.0"
    assert contents(tmp_path / "1") == contents(tmp_path / "again")
    with reopened(chief):
        chief.reject(sheet(chief), ICU)
    chief.reopen(sheet(chief, "d1"))
    annotate(chief, "d2", AKI)
    second = release(chief.store, tmp_path / "2")
    assert second.version == "1.1"
    assert second.changes.endswith("1 document added, 1 document dropped, 1 pair withdrawn.")
    listed = (tmp_path / "2" / "CHANGES.md").read_text("utf-8")
    assert "| d0 | pair withdrawn | ICU = intensive care unit (71–74, 50–69) |" in listed
    assert 'license: "CC-BY-4.0"' in (tmp_path / "2" / "CITATION.cff").read_text("utf-8")
    [warning] = release(chief.store, tmp_path / "3", version="1.0").warnings
    assert "1.0 was released before" in warning


def test_authors_and_licences_as_people_type_them():
    typed = Citation('A: "b"', ("Doe, Jo;Anna van der Berg ;", "{Kidney Lab}"), "Our own terms")
    written = citation.as_cff(typed.tidied(), "2", "2030-01-02")
    assert 'title: "A: \\"b\\""' in written and "\nlicense:" not in written
    assert written.partition("authors:\n")[2].splitlines() == [
        '  - family-names: "Doe"',
        '    given-names: "Jo"',
        '  - family-names: "van der Berg"',
        '    given-names: "Anna"',
        '  - name: "Kidney Lab"',
    ]
    typed = Citation(authors=("Jo Doe and Sam Roe; {Salt and Water}; Al Poe, Di Low",)).tidied()
    assert typed.authors[:3] == ("Jo Doe", "Sam Roe", "{Salt and Water}")
    assert typed.doubtful_authors == ["Al Poe, Di Low"]


def test_screened_documents_are_kept_apart(chief, tmp_path):
    annotate(chief, "d0", AKI)
    [document] = abstracts(1, start=1)
    pairs, reviews = (replace(AKI, status="accepted"),), (Review("a", screened=True),)
    add_gold(chief.store, [replace(document, pairs=pairs, reviews=reviews)])
    release(chief.store, tmp_path / "out")
    assert list(splits(tmp_path / "out")) == ["d0"]
    assert [(r["id"], r["status"]) for r in records(tmp_path / "out", "screened")] == [
        ("d1", "started")
    ]
    card = (tmp_path / "out" / "README.md").read_text("utf-8")
    assert "| all | 1 | 1 |" in card and "their precision and recall are unknown" in card


def test_a_project_that_cannot_be_written_can_be_released(chief, tmp_path):
    annotate(chief, "d0", AKI)
    chief.store.path.chmod(0o444)
    assert "could not record" in release(chief.store, tmp_path / "out").warnings[-1]


def test_rebuilding_refuses_what_is_no_sound_text_free_release(chief, released, tmp_path):
    release(chief.store, tmp_path / "bare", Splitter(dev=0, test=0), with_text=False)
    train = tmp_path / "bare" / "train.jsonl"
    train.write_bytes(train.read_bytes().replace(b"\n", b"\r\n"))
    # One is in dispute, and so only in the curators' layers.
    assert rebuild(train.parent, tmp_path / "whole", [chief.store.path]).documents == 4
    assert records(tmp_path / "whole", "train") == records(released, "train")
    train.write_bytes(train.read_bytes().replace(b"[28,", b"[29,"))
    for folder, cause in (
        (train.parent, "checksum is wrong"),
        (released, "has its texts already"),
        (tmp_path, "not a release"),
    ):
        with pytest.raises(AbbrevError, match=cause):
            rebuild(folder, tmp_path / "no", [chief.store.path])
    assert not (tmp_path / "no").exists()


def test_the_card_gives_the_spot_checks_estimate(chief, tmp_path):
    pairs, reviews = (replace(AKI, status="accepted"),), (Review("chief", screened=True),)
    screened = [replace(document, pairs=pairs, reviews=reviews) for document in abstracts(10)]
    importer.import_documents(chief.store, screened, "screened", curator="chief")
    for key in spot_sample.keys(chief.store)[:4]:
        chief.add(chief.document(key), ICU)
        chief.complete(chief.document(key), open_pairs="rejected")
    release(chief.store, tmp_path / "out", Splitter(dev=0, test=0))
    card = (tmp_path / "out" / "README.md").read_text("utf-8")
    assert "found 4 pairs right, 0 wrong and 4 missed" in card
    assert "Estimated recall of the 6 other screened documents" in card
