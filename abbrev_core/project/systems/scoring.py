"""Every system's score, ours included, on the gold documents that all of them were run on."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import combinations

from abbrev_core.errors import AbbrevError
from abbrev_core.evaluation.systems import Difference, SystemScore
from abbrev_core.evaluation.validation import unseen_suggestions
from abbrev_core.formats.annotations import placing
from abbrev_core.hashes import text_key
from abbrev_core.progress import Progress, silent
from abbrev_core.project.ledger import entries, papers
from abbrev_core.project.ledger.pooling import OURS
from abbrev_core.project.ledger.queries import systems
from abbrev_core.project.ledger.shapes import StoredOutput
from abbrev_core.project.models import scores, versions
from abbrev_core.project.store import Store
from abbrev_core.records import Document, Pair
from abbrev_core.wording import counted

# A system's pairs in each document on which it can be scored, by key.
Run = dict[int, list[Pair]]


@dataclass
class Scoreboard:
    documents: int
    systems: list[SystemScore]
    differences: list[Difference]
    # Which documents or systems are left out, and why.
    notes: list[str] = field(default_factory=list)


def compare(store: Store, only: Collection[str] = (), progress: Progress = silent) -> Scoreboard:
    """`only` names the systems to score, where a small run would leave the rest few documents."""
    with store.snapshot():
        keys = entries.listed_keys(store, "status = 'complete' AND NOT excluded AND NOT disputed")
        settled = zip(keys, scores.settled(store, keys, progress), strict=True)
        # A document that holds a pair which was accepted by sample is not fit to score on.
        gold = {key: document for key, document in settled if document.status == "complete"}
        names, outputs = {OURS: True, **systems.names(store)}, systems.outputs(store, gold)
    if not gold:
        raise AbbrevError(f"{store.path}: has no complete document to score systems on")
    runs, notes = dict[str, Run](), list[str]()
    for name in _chosen(store, names, only):
        if not names[name]:
            notes.append(f"{name} has no score, because its import stopped midway; repeat it.")
        elif name != OURS:
            runs[name] = _run(outputs[name])
    shared = _shared(runs, set(gold), notes)
    if OURS in _chosen(store, names, only):
        runs = {OURS: _our_run(store, {key: gold[key] for key in shared}, progress, notes), **runs}
        # A few documents must not stand for all, merely because our model has learnt the others.
        if 2 * len(runs[OURS]) >= len(shared) or (len(runs) == 1 and runs[OURS]):
            shared = set(runs[OURS])
        else:
            del runs[OURS]
    if not runs:
        raise AbbrevError(f"{store.path}: has no system that can be scored. {' '.join(notes)}")
    documents = [gold[key] for key in sorted(shared)]
    scored = [
        SystemScore.of(name, documents, [run[key] for key in sorted(shared)])
        for name, run in runs.items()
    ]
    differences = [Difference.between(*two) for two in combinations(scored, 2)]
    return Scoreboard(len(documents), scored, differences, notes)


def _chosen(store: Store, names: Collection[str], only: Collection[str]) -> list[str]:
    wanted = {name.casefold() for name in only}
    if unknown := wanted - {name.casefold() for name in names}:
        have = ", ".join(names)
        raise AbbrevError(f"{store.path}: no system is called {min(unknown)} (it has: {have})")
    return [name for name in names if not only or name.casefold() in wanted]


def _run(outputs: Mapping[int, StoredOutput]) -> Run:
    run = {
        key: [
            *(Pair(p.short_form, p.long_form, p.spans[0], p.spans[1:]) for p in output.pairs),
            *(placing.unplaced(*forms) for forms in output.unplaced),
        ]
        for key, output in outputs.items()
        if not output.of_other_text
    }
    has_only_senses = not any(run.values()) and any(each.senses for each in outputs.values())
    return {} if has_only_senses else run


def _shared(runs: dict[str, Run], gold: set[int], notes: list[str]) -> set[int]:
    """The documents that the runs have in common. A run that would leave none is dropped."""
    shared = gold
    for name, run in sorted(runs.items(), key=lambda each: -len(each[1])):
        if shared.isdisjoint(run):
            del runs[name]
            whose = "that the others were run on" if run else "for pairs"
            notes.append(f"{name} has no score: it was run on no complete document {whose}.")
            continue
        shared = shared & run.keys()
        if lacking := len(gold) - len(run):
            notes.append(
                f"Left out for all: {counted(lacking, 'complete document')} that {name} "
                "was not run on."
            )
    return shared


def _our_run(
    store: Store, gold: Mapping[int, Document], progress: Progress, notes: list[str]
) -> Run:
    """The active model's pairs, each from a version of it that was not trained on that text."""
    version, by_text = versions.active_version(store), {text_key(d.text): d for d in gold.values()}
    found = dict(scores.Contender.stored(store, version).suggestions(store, by_text, progress))
    seen = [document for text, document in by_text.items() if text not in found]
    if seen:
        model = versions.load(store, version)
        curated = papers.text_keys_with_twins(store, model.curated_texts)
        shipped = [document for document in seen if text_key(document.text) not in curated]
        found |= (retrained := unseen_suggestions(model, shipped, progress))
        if retrained:
            notes.append(
                f"{OURS} came trained on {counted(len(retrained), 'document')} of this gold, "
                "so there it is scored by a copy that was trained anew without each."
            )
    run = {key: found[text] for key, d in gold.items() if (text := text_key(d.text)) in found}
    if len(run) < len(gold):
        learnt = counted(len(gold) - len(run), "document")
        notes.append(f"{OURS} has learnt from {learnt}, and is not scored on those.")
    return run
