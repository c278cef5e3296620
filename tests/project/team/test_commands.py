import json

from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from tests.teamwork import AKI, annotate, run_sql


def test_from_assignment_to_release(chief, abbrev, tmp_path):
    assigned = abbrev("assign", "main.abbrev", "a", "b", "--overlap", 1, "--blind", "-o", "out")
    assert "10 documents for b, 10 of them new" in assigned.stdout
    assert json.loads(abbrev("agreement", "main.abbrev", "--json").stdout)["pairs"] == []
    files = sorted((tmp_path / "out").iterdir())
    for file in files:
        with Store(file) as store:
            annotate(Curation(store), "d0", AKI)
    assert "No pair is in dispute" in abbrev("merge", "main.abbrev", *files).stderr
    assert "F1 (95% interval)    1.000 (" in abbrev("agreement", "main.abbrev").stdout
    assert "1 document with 1 pair" in abbrev("release", "main.abbrev", "data").stderr


def test_a_failed_merge_leaves_no_new_project(abbrev, tmp_path):
    assert "no such project" in abbrev("merge", "new.abbrev", "absent.abbrev", status=1).stderr
    assert not (tmp_path / "new.abbrev").exists()


def test_a_text_that_differs_gives_a_failing_status(chief, abbrev):
    abbrev("merge", "copy.abbrev", "main.abbrev")
    run_sql("copy.abbrev", "UPDATE texts SET text = text || '!' WHERE document = 1")
    assert "d0: its text differs" in abbrev("merge", "main.abbrev", "copy.abbrev", status=1).stderr
