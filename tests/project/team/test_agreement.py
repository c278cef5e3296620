import json
import random
from dataclasses import replace

import pytest

from abbrev_core.evaluation import Score
from abbrev_core.formats import ReadReport, read_documents
from abbrev_core.project import exporting, gold
from abbrev_core.project.ledger import entries
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_core.project.team import adjudication, agreement
from abbrev_core.records import Pair
from tests.teamwork import AKI, ICU, KG, WIDE_AKI, annotate, key_of, sheet


def test_kappa_of_a_two_by_two_table():
    # Observed 35/50 = 0.7; by chance 0.5 * 0.6 + 0.5 * 0.4 = 0.5; (0.7 - 0.5) / (1 - 0.5).
    assert agreement.kappa_of(Score(20, 10, 5), 15) == pytest.approx(0.4)
    assert agreement.kappa_of(Score(0, 5, 5), 0) == -1
    assert agreement.kappa_of(Score(7, 0, 0), 0) is None
    assert agreement.kappa_of(Score(), 0) is None


def test_the_worked_example_of_the_manual(chief):
    a, b, c = (Curation(chief.store, name) for name in "abc")
    annotate(a, "d0", AKI, ICU, KG)
    annotate(b, "d0", WIDE_AKI, ICU)
    annotate(a, "d1", AKI)
    annotate(b, "d1", AKI)
    # Not completed by two, or excluded: these do not count.
    annotate(a, "d2", AKI)
    b.add(sheet(b, "d2"), WIDE_AKI)
    annotate(c, "d3", AKI)
    annotate(a, "d4", AKI)
    annotate(b, "d4")
    b.exclude(sheet(b, "d4"), "Not English")
    [found] = agreement.measure(chief.store).pairs
    assert (found.curators, found.documents, found.sites) == (("a", "b"), 2, 8)
    assert found.exact.value == pytest.approx(2 * 2 / (4 + 3))
    assert found.short_form.value == pytest.approx(2 * 3 / (4 + 3))
    # Both mark 3 sites, a alone 1, neither 4: observed 7/8, by chance (4 * 3 + 4 * 5) / 64.
    assert found.kappa == pytest.approx(0.75)
    assert +found.disagreements == {"missed": 1, "edge": 1}


def work(path, truth, changed):
    with Store(path) as store:
        curation = Curation(store)
        for document in truth:
            pairs = [changed.get((document.id, pair.spans), pair) for pair in document.pairs]
            with store.writing():
                annotate(curation, document.id, *filter(None, pairs))


def test_two_scripted_curators_on_medstract(shared, abbrev, tmp_path):
    truth = list(read_documents(shared / "data/gold/medstract.jsonl", ReadReport()))
    lines = (json.dumps({"id": document.id, "text": document.text}) for document in truth)
    (tmp_path / "texts.jsonl").write_text("\n".join(lines))
    abbrev("import", "main.abbrev", "texts.jsonl")
    abbrev("assign", "main.abbrev", "a", "b", "--overlap", 1)

    # Pairs whose short form is defined once in their abstract, so that each change counts once.
    single = [
        (document, pair)
        for document in truth
        for pair in document.pairs
        if [p.short_form for p in document.pairs].count(pair.short_form) == 1
        and len(pair.long_spans) == 1
        and pair.long_form.find(" ") > 2
    ]
    chosen = random.Random(1).sample(single, 24)

    def missed(some):
        return {(document.id, pair.spans): None for document, pair in some}

    def cut(some, by):
        return {
            (d.id, p.spans): Pair.at(d.text, p.short_span, [(start + by, end)])
            for d, p in some
            for start, end in p.long_spans
        }

    # a misses 10, b misses 5 and cuts 6 short, and both cut 3 short, each in another way.
    work("main-a.abbrev", truth, missed(chosen[:10]) | cut(chosen[21:], 1))
    work("main-b.abbrev", truth, missed(chosen[10:15]) | cut(chosen[15:], 2))
    abbrev("merge", "main.abbrev", "main-b.abbrev", "main-a.abbrev")

    [found] = json.loads(abbrev("agreement", "main.abbrev", "--json").stdout)["pairs"]
    total = sum(len({pair.forms for pair in document.pairs}) for document in truth)
    shorts = sum(len({pair.short_form for pair in document.pairs}) for document in truth)
    assert (found["curators"], found["documents"]) == (["a", "b"], 198)
    assert found["f1"] == pytest.approx(2 * (total - 24) / (2 * total - 15))
    assert found["short_form_f1"] == pytest.approx(2 * (shorts - 15) / (2 * shorts - 15))
    assert found["f1_interval"][0] < found["f1"] < found["f1_interval"][1]
    kinds = dict(found["disagreements"])
    assert kinds.pop("missed") + kinds.pop("rejected") == 15
    assert kinds == {"edge": 9, "different long form": 0, "sense": 0}
    sites, defining = found["sites"], sum(len(gold.by_site(d.pairs)) for d in truth)
    first, second = (defining - 10) / sites, (defining - 5) / sites
    by_chance = first * second + (1 - first) * (1 - second)
    assert found["kappa"] == pytest.approx((1 - 15 / sites - by_chance) / (1 - by_chance))

    disputed = len({document.id for document, _ in chosen})
    assert f"{disputed} with an open disagreement" in abbrev("export", "main.abbrev").stderr
    with Store("main.abbrev") as store:
        chief = Curation(store, "chief")
        right = {(key_of(store, d.id), p.short_span): replace(p, curator=None) for d, p in chosen}
        for case in adjudication.cases(store):
            adjudication.rule(chief, case, [right[case.key, case.disagreement.site]])
        assert not entries.listed_keys(store, "disputed")
        restored = list(exporting.selected(store, exporting.ExportSummary()))
    assert [(d.id, {p.spans for p in d.pairs}) for d in restored] == [
        (d.id, {p.spans for p in d.pairs}) for d in truth
    ]
    after = json.loads(abbrev("agreement", "main.abbrev", "--json").stdout)
    assert after == {"pairs": [found], "senses": [], "open": 0, "adjudicated": 24}


def test_agreement_over_time_follows_the_order_of_reading():
    scores = [Score(1, 0, 0)] * 10 + [Score(1, 1, 1)] * 11
    times = [*range(20, 30), *range(11)]
    assert agreement.periods_of(scores, times) == [(9, 10, 0.5), (29, 11, pytest.approx(22 / 24))]
