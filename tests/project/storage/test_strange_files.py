"""Files that are no project, come from a later release, or hold what we would never write."""

import random
import shutil

import pytest
from click.testing import CliRunner

from abbrev_core.cli import main
from abbrev_core.errors import AbbrevError
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import DamagedProject, Store, schema
from tests.teamwork import AKI, WIDE_AKI, annotate, run_sql, sheet, tamper

NO_PROJECTS = {
    "empty": lambda path: path.write_bytes(b""),
    "text": lambda path: path.write_text("Not a database. " * 100),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:6000]),
    "another database": lambda path: run_sql(path, "PRAGMA application_id = 7"),
    "newer": lambda path: run_sql(path, f"PRAGMA user_version = {schema.VERSION + 1}"),
    "trigger": lambda path: run_sql(
        path, "CREATE TRIGGER t AFTER INSERT ON batches BEGIN DELETE FROM standing; END"
    ),
    "endless view": lambda path: run_sql(
        path,
        "DROP VIEW listed; CREATE VIEW listed AS "
        "WITH RECURSIVE n(key) AS (SELECT 1 UNION ALL SELECT key + 1 FROM n) SELECT * FROM n",
    ),
}


@pytest.mark.parametrize("name", NO_PROJECTS)
def test_it_is_refused_untouched(path, name):
    NO_PROJECTS[name](path)
    content = path.read_bytes()
    with pytest.raises(AbbrevError, match=r"p\.abbrev: ") as refusal:
        Store(path)
    assert isinstance(refusal.value, DamagedProject) == ("newer" not in str(refusal.value))
    assert (path.read_bytes(), list(path.parent.iterdir())) == (content, [path])


def _in_pairs(assignment):
    return f"UPDATE events SET {assignment} WHERE kind = 'pair'"


MALFORMED = [
    *(_in_pairs(f"value = {value}") for value in ("'{'", "'[]'", "'{}'", "x'00'", "7")),
    _in_pairs("value = json_set(value, '$.spans', json('[]'))"),
    _in_pairs("value = json_set(value, '$.spans', json('[[0, 9999], [-1, 2]]'))"),
    _in_pairs("value = json_set(value, '$.long_form', 5)"),
    _in_pairs("value = json_set(value, '$.alignment', json('[[1]]'))"),
    _in_pairs("author = 'nobody'"),
    _in_pairs("clock = 9223372036854775807"),
    _in_pairs("at = 'noon'"),
    "UPDATE standing SET kind = 'adjudication' WHERE kind = 'pair'",
    "UPDATE suggestions SET value = 'null'",
    "UPDATE texts SET meta = '3'",
    "UPDATE texts SET meta = ''",
    "UPDATE texts SET text = x'ff'",
    "UPDATE texts SET text = CAST(x'ff' AS TEXT)",
    "DELETE FROM texts",
    "UPDATE curators SET name = CAST(name AS BLOB)",
    "UPDATE models SET details = '?'",
    "INSERT INTO settings VALUES ('active model', '\"x\"')",
    "INSERT INTO settings VALUES ('assignee', '[[]]')",
    "INSERT INTO settings VALUES ('blind', '{')",
    "DROP TABLE standing",
]


def run(*arguments):
    """An exception that is no clean exit would be a traceback, and fails the test."""
    result = CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0 or result.stderr.splitlines()[-1].startswith(("Error: ", "No "))
    return result


def use(path, folder):
    run("export", path, "--include", "all")
    run("agreement", path)
    run("release", path, folder / "release")
    run("assign", path, "c", "-o", folder)
    return run("merge", folder / "ours.abbrev", path)


@pytest.fixture
def busy(path):
    with Store(path) as store:
        for name, pair in (("a", AKI), ("b", WIDE_AKI)):
            annotate(Curation(store, name), "d1", pair)
            annotate(Curation(store, name), "d2", AKI)
    return path


@pytest.mark.parametrize("script", MALFORMED)
def test_malformed_contents_give_no_traceback_and_are_never_merged(busy, tmp_path, script):
    tamper(busy, script)
    merged = use(busy, tmp_path)
    assert merged.exit_code == 1 and "p.abbrev: " in merged.stderr


def test_random_damage_gives_no_traceback(busy, tmp_path):
    rng, content = random.Random(0), busy.read_bytes()
    used = [place for place, byte in enumerate(content) if byte]
    refused = 0
    for trial in range(30):
        damaged = bytearray(content)
        for place in rng.sample(used, 3):
            damaged[place] = rng.randrange(256)
        (folder := tmp_path / "trial").mkdir()
        (file := folder / f"{trial}.abbrev").write_bytes(damaged)
        refused += use(file, folder).exit_code
        shutil.rmtree(folder)
    assert refused > 10


def test_a_model_is_never_unpickled(path, tmp_path):
    # A pickle that would make this folder.
    pickle = f"cos\nmkdir\n(V{tmp_path / 'ran'}\ntR.".encode()
    tamper(path, f"UPDATE models SET uid = 'odd', data = x'{pickle.hex()}'")
    (tmp_path / "in.txt").write_text("An intensive care unit (ICU).")
    assert "model 1: not an" in run("extract", tmp_path / "in.txt", "--model", path).stderr
    assert not (tmp_path / "ran").exists()


def test_a_fault_of_the_program_is_not_blamed_on_the_file(path):
    with pytest.raises(KeyError), Store(path) as store, store.writing():
        {}[sheet(Curation(store, "a")).key]
