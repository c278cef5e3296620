"""What a release stored opens whole. The fixtures are never remade."""

import json
import shutil
from pathlib import Path

import pytest

from abbrev_core import Extractor, Project
from abbrev_core.project import guidelines
from abbrev_core.project.glossary import dictionaries, names
from abbrev_core.project.models import versions
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.screening import vouching
from abbrev_core.project.store import Store


@pytest.fixture(params=sorted(Path(__file__).with_name("fixtures").iterdir()), ids=lambda p: p.name)
def released(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / request.param.name)


def decided(path):
    """The documents of an export without the suggestions, which a later model may make anew."""
    documents = [json.loads(line) for line in path.read_bytes().splitlines()]
    for document in documents:
        del document["format"]
        document["pairs"] = [pair for pair in document["pairs"] if pair["status"] != "suggested"]
    return [document for document in documents if not document.get("removed")]


def contains(now, then):
    """Later releases may add fields."""
    if isinstance(then, dict):
        return all(name in now and contains(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(contains, now, then))
    return now == then


def test_the_project_keeps_its_documents_and_decisions(released):
    with Project.open(released / "project.abbrev") as project:
        project.export(released / "now.jsonl", include="all")
        assert [document.id for document in project.documents("gold")] == ["example-1", "example-7"]
    assert contains(decided(released / "now.jsonl"), decided(released / "export.jsonl"))


def test_the_project_keeps_its_models_glossary_and_undo(released):
    with Store(released / "project.abbrev") as store:
        # Each format's project is the last one's, trained once more.
        count = int(released.name.removeprefix("format-")) + 1
        assert (len(versions.versions(store)), versions.active_version(store)) == (count, count)
        assert dictionaries.loaded(store) == [("ours.tsv", 1)]
        assert set(names.standing(store).values()) == {"critical care ward"}
        first = Curation(store, "first")
        assert first.document(3).pairs[0].status == "accepted"
        first.undo()
        assert first.document(3).pairs[0].status == "suggested"


def test_a_read_only_project_is_read_whole_and_left_as_it_is(released):
    path = released / "project.abbrev"
    path.chmod(0o444)
    content = path.read_bytes()
    with Project.open(path) as project:
        project.export(released / "now.jsonl", include="all")
    assert contains(decided(released / "now.jsonl"), decided(released / "export.jsonl"))
    assert path.read_bytes() == content


def test_the_export_imports_whole(released):
    with Project.create(released / "new.abbrev") as project:
        assert project.import_file(released / "export.jsonl") == []
        project.export(released / "now.jsonl", include="all")
    assert contains(decided(released / "now.jsonl"), decided(released / "export.jsonl"))


@pytest.mark.parametrize("name", ["model.abbrevmodel", "project.abbrev"])
def test_the_model_keeps_what_it_learnt(released, name):
    found = Extractor.load(released / name).extract("Oestradiol (E2) and heart rate (HR) rose.")
    assert [pair.long_form for pair in found] == ["Oestradiol", "heart rate"]


def test_format_3_keeps_what_it_added(tmp_path):
    folder = shutil.copytree(Path(__file__).with_name("fixtures") / "format-3", tmp_path / "3")
    with Store(folder / "project.abbrev") as store:
        assert guidelines.read(store) == "Keep plurals as the text has them."
        assert store.column("SELECT id FROM imported WHERE removed") == ["example-12"]
        assert store.column("SELECT version FROM releases") == ["1.0"]
    with Project.open(folder / "project.abbrev") as project:
        pairs = {pair.short_form: pair for each in project.documents() for pair in each.pairs}
    assert pairs["ELISA"].concept.id == "MESH:D004797"
    assert "other" in pairs["GP"].sources


def test_format_3_keeps_what_a_sample_vouched_for(tmp_path):
    path = shutil.copy(Path(__file__).with_name("fixtures") / "format-3/sampled.abbrev", tmp_path)
    with Store(path) as store:
        store.verify()
        [account] = vouching.account(store)
    with Project.open(path) as project:
        accepted = sum(pair.by_sample for each in project.documents() for pair in each.pairs)
    assert accepted > 150 and f"vouched for {accepted} other pairs" in account
