import time
from dataclasses import replace

import pytest

from abbrev_core import AbbrevError, Pair
from abbrev_core.project.documents import queues, statistics
from abbrev_core.project.ledger import choices
from abbrev_core.project.ledger.queries import history
from abbrev_core.project.review.curation import Curation
from tests.teamwork import AKI, TEXT, WIDE_AKI, pair, project, sheet


@pytest.fixture
def curation(tmp_path):
    with project(tmp_path / "p.abbrev", 6) as store:
        yield Curation(store, "first")


def test_completing_never_decides_silently(curation):
    with pytest.raises(AbbrevError, match="open suggestions"):
        curation.complete(sheet(curation))
    assert sheet(curation).document.status == "new"


@pytest.mark.parametrize(
    ("short", "long"), [((0, 0), [(1, 4)]), ((0, 3), []), ((0, 3), [(0, 3)]), ((0, 3), [(5, 9999)])]
)
def test_spans_that_make_no_pair_are_refused(curation, short, long):
    with pytest.raises(AbbrevError):
        curation.add(sheet(curation), Pair.at(TEXT, short, long))
    assert sheet(curation).document.pairs == ()


def test_history_keeps_every_revision_an_undo_included(curation):
    curation.accept(sheet(curation), AKI)
    curation.correct(sheet(curation), sheet(curation).pair_at(AKI.spans), WIDE_AKI)
    curation.undo()
    events = history.of_pair(curation.store, 1, AKI)
    assert [event.verdict for event in events if event.verdict != "withdrawn"] == [
        "accepted",
        "corrected",
        "accepted",
    ]


def test_a_colleagues_decision_shows_but_is_not_ones_own(curation):
    curation.correct(sheet(curation), AKI, WIDE_AKI)
    second = Curation(curation.store, "second")
    second.show_colleagues(sheet(second).key)
    seen = sheet(second)
    assert (seen.pairs[0].spans, seen.pairs[0].curator) == (WIDE_AKI.spans, "first")
    assert seen.pairs[0] in seen.open_pairs
    second.reject(seen, seen.pairs[0])
    assert sheet(curation).pairs[0].status == "corrected"


def test_a_curator_has_one_reading_unless_they_add_a_second_on_purpose(curation):
    def kept():
        return [p.long_form for p in sheet(curation).document.pairs if p.status != "rejected"]

    curation.reject(sheet(curation), AKI)
    curation.add(sheet(curation), WIDE_AKI)
    curation.accept(sheet(curation), sheet(curation).pair_at(AKI.spans))
    assert kept() == [AKI.long_form]
    curation.add(sheet(curation), WIDE_AKI)
    assert kept() == [WIDE_AKI.long_form]
    curation.add(sheet(curation), AKI, second=True)
    narrow = pair("AKI", "kidney injury")
    curation.correct(sheet(curation), sheet(curation).pair_at(AKI.spans), narrow)
    assert kept() == [WIDE_AKI.long_form, narrow.long_form]


def test_a_decision_on_a_text_that_has_been_replaced_is_refused(curation):
    stale = sheet(curation)
    stale = replace(stale, document=replace(stale.document, text=f"Old. {stale.text}"))
    with pytest.raises(AbbrevError, match="corrected"):
        curation.accept(stale, AKI)
    assert sheet(curation).document.pairs == ()


def test_the_sample_follows_its_seed(curation):
    store = curation.store

    def sample(seed):
        choices.write(store, "sample", [3, seed])
        return queues.keys(store, queues.named(store, queues.SAMPLE))

    assert sample(1) == sample(1) != sample(2)
    assert len(set(sample(1))) == 3


def test_pace_leaves_out_breaks(curation, monkeypatch):
    for name, moment in (("d0", 0), ("d1", 20), ("d2", 20 + 5000), ("d3", 5030)):
        monkeypatch.setattr(time, "time", lambda moment=moment: 1e9 + moment)
        curation.complete(sheet(curation, name), open_pairs="accepted")
    found = statistics.gather(curation.store)
    assert found.seconds_per_document == pytest.approx((20 + statistics.BREAK_SECONDS + 10) / 3)
    assert found.seconds_left == pytest.approx(2 * found.seconds_per_document)
