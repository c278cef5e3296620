"""A team's project of format 2 opens whole. Version 0.2 made the files; they are never remade.

It has two merged files, a ruling, a merge that was undone, a renamed curator, removed and reserved
documents, a corrected text, and a spot check of which three documents are read.
"""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from abbrev_core.project import exporting, guidelines
from abbrev_core.project.ledger import curators
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.screening import screen, spot_check
from abbrev_core.project.store import Store
from abbrev_core.project.team import adjudication, merging
from tests.teamwork import check_indexes, state
from tests.test_released_formats import contains, decided

KILLED_HALF_WAY = """
import os, sys
from abbrev_core.project.store import Store, opening
opening.upgrade.make_indexes = lambda store: os._exit(9)
Store(sys.argv[1])
"""


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(Path(__file__).with_name("format-2-team"), tmp_path / "team")


@pytest.mark.parametrize("killed", [False, True])
def test_every_decision_author_ruling_and_the_spot_check_are_there(folder, killed):
    if killed:
        command = [sys.executable, "-c", KILLED_HALF_WAY, folder / "main.abbrev"]
        assert subprocess.run(command, check=False).returncode == 9
    with Store(folder / "main.abbrev") as store:
        store.verify()
        exporting.export(store, folder / "now.jsonl", include="reviewed")
        assert contains(decided(folder / "now.jsonl"), decided(folder / "reviewed.jsonl"))
        [case] = adjudication.cases(store)
        assert case.disagreement.ruling.note == "Shortest"
        assert spot_check.estimate(store).total == (5, 1, 0)
        assert (guidelines.read(store), screen.stop(store)) == ("Keep plurals.", 0.5)
        assert curators.known_as(store, "second", None).name == "second reader"
        assert Curation(store, "chief").undo().label == "Flag"
        check_indexes(store)


def test_a_file_of_format_2_merges_with_just_what_the_undone_merge_had_brought(folder):
    with Store(folder / "main.abbrev") as store:
        assert "own" not in state(store)
        [line] = merging.merge(Curation(store, "chief"), [folder]).lines
        assert line.endswith("1 decision new or changed, 1 document added")
        assert "own" in state(store)
