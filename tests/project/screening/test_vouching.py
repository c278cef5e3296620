import json
import shutil

import pytest

from abbrev_core import Project
from abbrev_core.project import gold
from abbrev_core.project.importing import importer
from abbrev_core.project.ledger import entries
from abbrev_core.project.ledger.commands import Refused
from abbrev_core.project.models import scores, training, versions
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.screening import screen, table, vouching
from abbrev_core.project.store import Store
from abbrev_core.project.team import merging
from abbrev_core.project.team.release import releasing
from abbrev_core.records import Document
from tests.project.screening.planted import decide, defining, plant, planted, verdicts_on

SIZE = 250


def numbered(n):
    return defining(f"F{n}", f"factor {n}")


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    with planted(
        tmp_path_factory.mktemp("sure") / "p.abbrev", *map(numbered, range(SIZE))
    ) as store:
        vouching.ask_for(store, 0.9)
        vouching.draw(store)
        return store.path


@pytest.fixture
def curation(original, tmp_path):
    with Store(shutil.copy(original, tmp_path)) as store:
        yield Curation(store, "first")


def sample(curation):
    return vouching.offer(curation.store).sample


def key_of(spelling):
    return int(spelling.split()[0][1:]) + 1


def judge(curation, spellings, action="Accept"):
    chosen = [v for v in verdicts_on(curation, "sure", action) if v.shown.row_key[1] in spellings]
    decide(curation, chosen)


def vouched(curation):
    """Judges the sample and accepts the rest. Gives the key of a document of the rest."""
    judge(curation, sample(curation).due)
    key = sample(curation).rest[0][0]
    vouching.accept_rest(curation)
    return key


def pairs(store):
    return [p for e in entries.load(store, entries.listed_keys(store)) for p in e.document.pairs]


def test_a_clean_sample_accepts_the_rest_in_one_step_that_can_be_undone(curation):
    store, due = curation.store, sample(curation).due
    judge(curation, due[:-1])
    assert 30 <= len(due) <= 40 and sample(curation).judged == len(due) - 1
    judge(curation, due[-1:])
    vouching.accept_rest(curation)
    assert sum(pair.by_sample for pair in pairs(store)) == SIZE - len(due)
    assert not table.rows(store, "sure", "") and "with 0 errors" in vouching.account(store)[0]
    curation.undo()
    assert len(pairs(store)) == len(due) and not vouching.account(store)
    assert sample(curation).vouches


def test_an_error_asks_for_more_rows_and_nothing_draws_afresh(curation):
    store, (first, *others) = curation.store, sample(curation).due
    judge(curation, [first], "Reject")
    judge(curation, others)
    with pytest.raises(Refused):
        vouching.accept_rest(curation)
    failed = sample(curation)
    assert failed.errors == [first]
    assert failed.least_precision < 0.9 and "1 error in" in str(failed)
    curation.undo()
    curation.undo()
    vouching.draw(store)
    assert sample(curation).due == [first, *others]
    curation.redo()
    curation.redo()
    vouching.draw(store)
    assert sample(curation) == failed
    judge(curation, failed.due)
    assert sample(curation).vouches


def test_rows_that_the_curator_picks_vouch_for_nothing(curation):
    judge(curation, [row.spelling for row in sample(curation).rows[1:150]])
    assert (sample(curation).judged, sample(curation).vouches) == (0, False)


def test_removing_the_document_does_not_remove_its_error(curation):
    first, second, *_ = sample(curation).due
    judge(curation, [first], "Reject")
    curation.set_removed([key_of(first)], True)
    curation.set_reserved([key_of(second)], True)
    assert sample(curation).errors == [first] and second not in sample(curation).due


def test_it_vouches_for_nothing_that_an_import_or_a_new_model_brought_later(curation):
    store, due = curation.store, sample(curation).due
    judge(curation, due)
    changed, doubted = (key for key, _ in sample(curation).rest[-2:])
    importer.import_documents(store, [Document("late", numbered(SIZE)[0])], "later")
    with store.writing():
        plant(store, SIZE + 1, numbered(SIZE)[1])
        plant(store, changed, (f"F{changed - 1}", f"saw factor {changed - 1}", 0.99))
        plant(store, doubted, (*numbered(doubted - 1)[1][:2], 0.7))
    vouching.ask_for(store, 0.89)
    vouching.accept_rest(curation)
    assert entries.listed_keys(store, "open") == sorted([changed, doubted, SIZE + 1])


def test_a_drawn_suggestion_that_a_new_model_drops_counts_as_an_error(curation):
    first = sample(curation).due[0]
    with curation.store.writing():
        plant(curation.store, key_of(first))
    assert sample(curation).errors == [first]


def test_a_merged_rejection_counts_until_the_merge_is_undone(curation, tmp_path):
    due = sample(curation).due
    with Store(shutil.copy(curation.store.path, tmp_path / "copy.abbrev")) as copy:
        judge(Curation(copy, "second"), due[:1], "Reject")
    judge(curation, due)
    merging.merge(curation, [copy.path])
    assert sample(curation).errors == due[:1]
    curation.undo()
    assert sample(curation).vouches


@pytest.mark.parametrize("name", ["first", "second"])
def test_it_yields_to_whoever_looked_at_the_pair_in_another_file(curation, tmp_path, name):
    judge(curation, sample(curation).due)
    key = sample(curation).rest[0][0]
    with Store(shutil.copy(curation.store.path, tmp_path / "copy.abbrev")) as copy:
        other = Curation(copy, name)
        other.reject(other.document(key), other.document(key).pairs[0])
    vouching.accept_rest(curation)
    merging.merge(curation, [copy.path])
    settled = gold.settle(entries.load_one(curation.store, key).document)
    assert [pair.status for pair in settled.document.pairs] == ["rejected"]


def test_its_pairs_neither_train_nor_score_until_they_are_read(curation):
    store, judged, key = curation.store, len(sample(curation).due), vouched(curation)
    screen.screen(curation)
    assert sum(len(d.pairs) for d in training.training_documents(store)) == judged
    assert versions.new_decisions(store) == judged and not scores.gold_documents(store)
    curation.complete(curation.document(key))
    assert sum(len(d.pairs) for d in training.training_documents(store)) == judged + 1
    assert [p.by_sample for d in scores.gold_documents(store) for p in d.pairs] == [False]


def test_exports_and_the_data_card_say_which_pairs_it_accepted(curation, tmp_path):
    rest = SIZE - len(sample(curation).due)
    vouched(curation)
    screen.screen(curation)
    releasing.release(curation.store, tmp_path / "release")
    card = (tmp_path / "release/README.md").read_text(encoding="utf-8")
    assert f"{rest} were **accepted by sample**" in card and f"vouched for {rest} other" in card
    with Project.open(curation.store.path) as project:
        project.export(tmp_path / "out.jsonl")
        project.export(tmp_path / "out.csv")
    for name in ("out.jsonl", "release/screened.jsonl"):
        lines = map(json.loads, (tmp_path / name).read_bytes().splitlines())
        assert sum(p.get("by_sample", False) for line in lines for p in line["pairs"]) == rest
    assert (tmp_path / "out.csv").read_text(encoding="utf-8").count(",yes") == rest
    with Project.create(tmp_path / "again.abbrev") as project:
        project.import_file(tmp_path / "out.jsonl")
    with Store(tmp_path / "again.abbrev") as store:
        assert sum(pair.by_sample for pair in pairs(store)) == rest


def test_no_sample_is_offered_where_skimming_is_about_as_quick(curating):
    assert vouching.offer(curating(*map(numbered, range(250))).store) is None


def test_a_form_with_a_lone_bracket_is_left_for_the_curator(tmp_path):
    documents = [*map(numbered, range(SIZE)), defining("LB", "lone (bracket")]
    with planted(tmp_path / "p.abbrev", *documents) as store:
        vouching.ask_for(store, 0.9)
        vouching.draw(store)
        curation = Curation(store, "first")
        judge(curation, sample(curation).due)
        vouching.accept_rest(curation)
        assert entries.listed_keys(store, "open") == [SIZE + 1]
