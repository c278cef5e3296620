"""No path around the ledger, and none through it that makes what cannot be gold."""

import ast
import re
import sqlite3
from dataclasses import replace
from pathlib import Path

import pytest

from abbrev_core.project.documents import queues
from abbrev_core.project.importing import importer
from abbrev_core.project.ledger import commands, curators, entries, recording
from abbrev_core.project.ledger.commands import Refused
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.screening import table, verdicts
from abbrev_core.project.store import Store
from abbrev_core.records import Block, Document, Pair
from tests.teamwork import AKI, ICU, TEXT, annotate, check_indexes, dump, key_of, sheet, state

ROOT = Path(__file__).parents[3]
LEDGER = ROOT / "abbrev_core/project/ledger"
TABLES = "events|batches|standing|decisions|merges|curators|\\w+_events|reverted_batches"


def strings_in(package):
    for path in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield path, node.value


def test_only_the_ledger_names_its_tables():
    naming = re.compile(rf"\b(FROM|JOIN|INTO|UPDATE) ({TABLES})\b")
    found = {path for path, text in strings_in("abbrev_core") if naming.search(text)}
    assert found and all(LEDGER in path.parents for path in found)


def test_the_window_has_no_sql():
    sql = re.compile(r"\b(SELECT|INSERT|UPDATE|DELETE|WHERE|AND NOT|PRAGMA)\b")
    assert [(path.name, text) for path, text in strings_in("abbrev_gui") if sql.search(text)] == []


@pytest.fixture
def a(path):
    with Store(path) as store:
        yield Curation(store, "a")


@pytest.mark.parametrize("statement", ["UPDATE events SET value = NULL", "DELETE FROM events"])
def test_the_file_itself_refuses_to_change_an_event(a, statement):
    with pytest.raises(sqlite3.IntegrityError, match="only ever added to"):
        a.store.conn.execute(statement)


START = AKI.long_spans[0][0]
FAULTY = {
    "overlap": Pair.at(TEXT, AKI.short_span, [(START, AKI.short_span[0] + 1)]),
    "parts overlap": Pair.at(TEXT, AKI.short_span, [(START, START + 12), (START + 6, START + 19)]),
    "white space": Pair.at(TEXT, AKI.short_span, [(START - 1, START + 19)]),
    "inside the text": Pair.at(TEXT, AKI.short_span, [(START, START)]),
    "not what the text has": replace(AKI, long_form="something else"),
}


@pytest.mark.parametrize("fault", FAULTY)
def test_no_page_can_keep_a_faulty_pair(a, fault):
    before, shown = dump(a.store), table.at_place(entries.load_one(a.store, 1), AKI.spans, "a")
    if FAULTY[fault].spans != AKI.spans:
        verdict = verdicts.Verdict("Accept", shown, [table.Place(1, AKI.spans)], FAULTY[fault])
        with pytest.raises(Refused, match=fault):
            verdicts.decide(a, [verdict], lambda text, pair: pair)
    with pytest.raises(Refused, match=fault):
        a.apply("Add", a.deciding(1, FAULTY[fault], "added"))
    assert dump(a.store) == before


def test_a_pair_cannot_cross_two_blocks(a):
    text = "Results\nAcute kidney injury (AKI)"
    blocks = (Block((0, 7), "heading"), Block((8, len(text)), "paragraph"))
    importer.import_documents(a.store, [Document("paper", text, blocks=blocks)], "paper")
    with pytest.raises(Refused, match="from one heading"):
        a.add(sheet(a, "paper"), Pair.at(text, (29, 32), [(0, 27)]))


def test_an_import_leaves_out_a_faulty_pair_and_does_not_complete_its_document(a):
    pairs = tuple(replace(each, status="accepted") for each in (FAULTY["overlap"], ICU))
    document = Document("new", TEXT, pairs=pairs)
    [problem] = importer.import_documents(a.store, [document], "file", complete=True).left_out
    stored = state(a.store)["new"]
    assert "overlap" in problem
    assert ([pair.short_form for pair in stored.pairs], stored.status) == (["ICU"], "started")


def test_a_stored_pair_that_breaks_a_rule_stays_and_is_listed_until_it_is_mended(a):
    faulty = replace(FAULTY["overlap"], status="added")
    recording.revise(a.store, a.deciding(2, faulty, "added"), a.curator.id)
    to_mend = queues.named(a.store, "faulty")
    assert queues.keys(a.store, to_mend) == [2]
    a.correct(sheet(a, "d1"), sheet(a, "d1").pair_at(faulty.spans), AKI)
    assert queues.keys(a.store, to_mend) == []


def test_a_complete_document_is_locked_for_its_curator_alone(a):
    annotate(a, "d1", AKI)
    with pytest.raises(Refused, match="d1 is complete"):
        a.reject(sheet(a, "d1"), AKI)
    b = Curation(a.store, "b")
    b.reject(sheet(b, "d1"), AKI)
    assert entries.listed_keys(a.store, "disputed") == [key_of(a.store, "d1")]


def test_a_renaming_can_be_undone(a):
    commands.rename(a.store, a.curator, "someone else")
    assert state(a.store)["d0"].pairs[0].curator == "someone else"
    assert a.undo().label == "Rename a"
    assert (state(a.store)["d0"].pairs[0].curator, [*curators.ids(a.store)]) == ("a", ["a"])


def test_the_indexes_of_a_long_text_follow_each_decision(a):
    text = " ".join(f"{TEXT} {'Nothing more was seen. ' * 100}" for _ in range(6))
    importer.import_documents(a.store, [Document("long", text)], "long")
    b = Curation(a.store, "b")
    for number, pair in enumerate(sheet(a, "long").pairs):
        a.accept(sheet(a, "long"), pair)
        if number % 3 == 0:
            b.reject(sheet(b, "long"), pair)
        if number % 4 == 0:
            a.undo()
        check_indexes(a.store)
    assert entries.listed_keys(a.store, "disputed") == [key_of(a.store, "long")]
