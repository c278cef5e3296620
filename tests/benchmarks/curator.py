"""A simulated curator works through a project in the real window, by keyboard alone.

python tests/benchmarks/curator.py pairs     the reference gold, through the Pairs page
python tests/benchmarks/curator.py reading   reading every document, of one in three
python tests/benchmarks/curator.py day       10,000 abstracts with a simulated gold

Each text of the gold is analysed by a model that was trained without it, one of five. The curator
judges what is on screen, as an expert would, and learns nothing else from the gold.
"""

import argparse
import random

from curator_knowledge import Expert, Hands
from curator_reading import Reader
from curator_table import TableCurator, slips
from curator_truth import simulated_gold
from real_window import SHARED, Bench

from abbrev_core import Document
from abbrev_core.evaluation import Evaluation, compare, not_trained_on
from abbrev_core.extraction import Engine
from abbrev_core.formats import read_documents
from abbrev_core.project.documents import spot_sample
from abbrev_core.project.gold import same_site
from abbrev_core.project.importing import importer
from abbrev_core.project.ledger import entries
from abbrev_core.project.ledger.spellings import spelling_of
from abbrev_core.project.models import versions
from abbrev_core.project.screening import spot_check, vouching
from abbrev_core.project.store import Store
from abbrev_core.records import GOLD_STATUSES
from abbrev_gui import preferences
from abbrev_gui.model import automatic
from abbrev_gui.pairs import deciding, steps

FOLDS, MISSES, SPOT_CHECKS = 5, 400, 200


class HeldOutEngine:
    """Gives each text to the model that has not seen it."""

    def __init__(self, gold):
        folds = [gold[fold::FOLDS] for fold in range(FOLDS)]
        self._engines = [Engine(not_trained_on(held_out)) for held_out in folds]
        self._fold_of = {d.text: fold for fold, held_out in enumerate(folds) for d in held_out}

    def analyse_many(self, texts, **options):
        return [self._for(text).analyse_many([text], **options)[0] for text in texts]

    def __getattr__(self, method):
        return lambda text, *more, **options: getattr(self._for(text), method)(
            text, *more, **options
        )

    def _for(self, text):
        return self._engines[self._fold_of[text]]


def open_project(bench, documents):
    """Gives those that the project took: of a paper's several texts, it may take only one."""
    path = bench.folder / "gold.abbrev"
    with Store.create(path) as store:
        bare = [Document(str(number), d.text) for number, d in enumerate(documents)]
        importer.import_documents(store, bare, "gold")
    bench.window.open_project(path)
    bench.settle()
    made = load(bench)
    return [document for document in documents if document.text in made]


def load(bench):
    store = bench.session.store
    return {e.document.text: e for e in entries.load(store, entries.listed_keys(store))}


def score_each(bench, gold):
    made = load(bench)
    return {
        made[d.text].key: compare(
            d, [pair for pair in made[d.text].document.pairs if pair.status in GOLD_STATUSES]
        )
        for d in gold
    }


def report(what, bench, gold, hands, expert):
    score = Evaluation.total(score_each(bench, gold).values()).score
    print(
        f"{what}: F1 {score.f1:.1f} (precision {score.precision:.1f}, recall {score.recall:.1f}), "
        f"{hands.keys.total():,} keys, {hands.keys.total() / score.gold:.2f} for each of "
        f"{score.gold:,} gold pairs; {expert.share_of_words_shown():.1%} of the words shown"
    )


def report_reach(bench, gold):
    found = load(bench)
    misses = [(miss, text) for text, entry in found.items() for miss in entry.misses]
    misses.sort(key=lambda each: -each[0].probability)
    for count in (0, MISSES, len(misses)):
        offered = {text: list(entry.suggestions) for text, entry in found.items()}
        for miss, text in misses[:count]:
            offered[text] += miss.readings
        wanted = {(d.text, pair.forms) for d in gold for pair in d.pairs}
        reached = {
            (d.text, pair.forms)
            for d in gold
            for pair in d.pairs
            if any(same_site(pair, p) or pair.forms == p.forms for p in offered[d.text])
        }
        share = len(reached) / len(wanted)
        print(f"suggestions and the first {count:,} misses reach {share:.2%} of the gold pairs")


def report_coverage(scores, planned):
    """Spot checks of the screened documents, by a reader who finds every error."""
    findings = [spot_check.Finding(s.right, s.spurious, s.missed) for s in scores]
    for size in (20, planned, 200):
        held, widths = [0, 0], [0.0, 0.0]
        for seed in range(SPOT_CHECKS):
            order = random.Random(seed).sample(findings, len(findings))
            estimate = spot_check.Estimate(order[:size], len(order) - size)
            right, wrong, missed = map(sum, zip(*order[size:], strict=True))
            truths = right / (right + wrong), right / (right + missed)
            for n, rate in enumerate((estimate.precision, estimate.recall)):
                held[n] += rate.low <= truths[n] <= rate.high
                widths[n] += 100 * rate.width / SPOT_CHECKS
        print(
            f"{SPOT_CHECKS} spot checks of {size}: the intervals hold precision {held[0]} times "
            f"and recall {held[1]} times; mean widths {widths[0]:.1f} and {widths[1]:.1f} points"
        )


def report_sample(store, gold, errs):
    """What the sample accepted, and what skimming those rows instead would have given."""
    made = {e.document.text: e.document for e in entries.load(store, entries.listed_keys(store))}
    rows, right, skimmed = set(), [], []
    for document in gold:
        expert, kept = Expert([document]), []
        expert.look(document.text, (0, len(document.text)))
        for pair in made[document.text].pairs:
            if pair.by_sample:
                rows.add(spelling_of(pair))
                meant = expert.verdict(document.text, pair)
                right.append(meant is pair)
                if slips((steps.SURE, spelling_of(pair), False), errs):
                    meant = None if meant is pair else pair
                kept += [meant] if meant else []
            elif pair.status in GOLD_STATUSES:
                kept.append(pair)
        skimmed.append(compare(document, kept))
    for sentence in vouching.account(store):
        print(f"{sentence} The truth: {sum(right) / len(right):.1%}")
        print(f"Skimming those {len(rows):,} rows: F1 {Evaluation.total(skimmed).score.f1:.1f}")


def through_pairs(bench, gold, hands, expert, options):
    report_reach(bench, gold)
    # This curator takes no time to look.
    deciding.GLANCE_SECONDS = 0
    reader = Reader(hands, expert)
    curator = TableCurator(hands, expert, reader, errs=options.errs)
    curator.decide_tables()
    bench.settle()
    rows = curator.rows
    report(
        f"{rows.total():,} rows ({[rows[step] for step in sorted(rows)]} by step)",
        bench,
        gold,
        hands,
        expert,
    )
    report_sample(bench.session.store, gold, options.errs)
    before = score_each(bench, gold)
    curator.screen_and_check()
    report("and the spot check", bench, gold, hands, expert)
    store = bench.session.store
    print(*spot_check.account(store), sep="\n")
    unread = entries.listed_keys(store, "screened AND status != 'complete'")
    truth = Evaluation.total(before[key] for key in unread).score
    print(f"The truth: precision {truth.precision:.1f}, recall {truth.recall:.1f}")
    screened = [before[key].score for key in entries.listed_keys(store, "screened")]
    report_coverage(screened, len(spot_sample.keys(store)))


def by_reading(bench, gold, hands, expert):
    reader = Reader(hands, expert)
    for _ in gold:
        reader.read_document()
    report("reading", bench, gold, hands, expert)


def reference_gold():
    files = sorted(SHARED.glob("gold/*.jsonl"))
    gold = list({d.text: d for path in files for d in read_documents(path)}.values())
    engine = HeldOutEngine(gold)
    versions.engine = lambda *_: engine
    return gold


def main(options):
    bench = Bench()
    # A retrained model would be made from the shipped one, which has seen the reference gold.
    preferences.put(automatic.PREFERENCE, False)
    gold = simulated_gold() if options.way == "day" else reference_gold()
    gold = open_project(bench, gold[::3] if options.way == "reading" else gold)
    hands, expert = Hands(bench), Expert(gold)
    if options.way == "reading":
        by_reading(bench, gold, hands, expert)
    else:
        through_pairs(bench, gold, hands, expert, options)
    print(", ".join(f"{key} {count:,}" for key, count in hands.keys.most_common()))
    bench.window.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("way", choices=("pairs", "reading", "day"), nargs="?", default="pairs")
    parser.add_argument("--errs", type=float, default=0.0, help="in this share of the rows")
    main(parser.parse_args())
