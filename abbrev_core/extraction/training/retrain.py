"""Retraining: a model to start from, and a project's text and decisions as the evidence."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import TypeVar

import numpy as np

from abbrev_core.extraction.engine import Engine
from abbrev_core.extraction.model import Model, text_key
from abbrev_core.extraction.model_examples import Examples
from abbrev_core.extraction.ranking.lexicon import Lexicon
from abbrev_core.extraction.ranking.ranker import Ranker, document_batches
from abbrev_core.extraction.rules import Rule
from abbrev_core.extraction.training import em, own_lexicon, rules
from abbrev_core.extraction.training.examples import (
    as_judged,
    balanced,
    collect,
    gold_pairs,
    is_decided,
    is_thorough,
)
from abbrev_core.extraction.training.refit import FOLDS, RankerTraining
from abbrev_core.progress import Progress, silent
from abbrev_core.records import Document, Pair
from abbrev_core.twins.finder import papers_of
from abbrev_core.twins.likeness import paper_keys, without_notice

# The base's HMM weighs as much as this many pairs of a project's. The shipped examples hold its
# costs, and cannot be measured again, so it must not move far.
PRIOR_PAIRS = 20_000
_EM_ITERATIONS = 2
# A model keeps so many of its examples, for a project that loads it to train on.
_MOST_KEPT_SITES = 5000
# With more decided text than this, only a sample of the easy sites is kept.
_UNTHINNED_CHARACTERS = 1_200_000
_STAGE = "Training the model"

T = TypeVar("T")


@dataclass(frozen=True)
class Choices:
    """What curators have said outright of the rules."""

    banned_kinds: tuple[str, ...] = ()
    deleted: frozenset[Rule] = frozenset()


_NO_CHOICES = Choices()


def train(
    base: Model,
    documents: Iterable[Document],
    progress: Progress = silent,
    choices: Choices = _NO_CHOICES,
) -> Model:
    """Learn from undisputed decisions. Only a complete document says what it does not define."""
    return Training(base, documents, progress, choices).model


def warm_up() -> None:
    """Compile every kernel that extraction and training use."""
    text = "We warm up (WU)."
    pair = Pair.at(text, (12, 14), [(3, 10)], status="accepted")
    train(Model.shipped(), [Document("", text, pairs=(pair,))])


def within(progress: Progress, start: float, end: float, name: str = "") -> Progress:
    """Report a part of the work as this stretch of the whole."""
    return lambda stage, share: progress(name or stage, start + (end - start) * (share or 0))


class Training:
    """One retraining. Its decided papers are dealt into folds, which serve three ends.

    A fold's examples are measured with a lexicon that lacks its own pairs, as a new text's will
    be. The weight of the examples is chosen on the folds. And they give held-out suggestions.
    """

    def __init__(
        self,
        base: Model,
        documents: Iterable[Document],
        progress: Progress = silent,
        choices: Choices = _NO_CHOICES,
    ) -> None:
        self._progress, self._choices, self._base = progress, choices, base
        by_paper = _by_paper([*map(as_judged, documents)])
        usable = [document for document, _ in by_paper]
        self._decided = [document for document in usable if is_decided(document)]
        self._keys = [text_key(document.text) for document in self._decided]
        self._folds = [paper % FOLDS for document, paper in by_paper if is_decided(document)]
        self._paper_keys = [paper_keys(document) for document in self._decided]
        self._from_text = self._adapted_to_text(usable, self._part(0, 0.15))
        self._fold_models = [
            self._adapted_to_gold(self._outside(n, self._decided)) for n in range(FOLDS)
        ]
        own = self._examples()
        # The texts in which curators want no pair at a site that the base would take.
        is_taken = np.maximum.reduceat(own.logits, own.starts) > 0
        self._refusing = set(own.text_keys[is_taken & own.none_right].tolist())
        fold_of = dict(zip(self._keys, self._folds, strict=True))
        folds = np.array([fold_of[key] for key in own.text_keys.tolist()], np.int64)
        self._ranker_training = RankerTraining(
            base, own, folds, self._keys_in_base(), lambda *_: progress(_STAGE, 0.5)
        )
        thorough = set(compress(self._keys, map(is_thorough, self._decided)))
        self.weight = self._ranker_training.best_weight(thorough - base.trained_texts)
        model = self._ranker_training.train(self.weight).on(self._adapted_to_gold(self._decided))
        self._suggested = suggest(model, self._decided, self._part(0.75, 0.85))
        self.model = replace(
            self._with_pairs(model, None),
            trained_texts=base.trained_texts.union(*self._paper_keys),
            curated_texts=base.curated_texts.union(*self._paper_keys),
            examples=_sample(
                Examples.joined([self._ranker_training.inherited, own.weighted(self.weight)])
            )
            if base.network
            else Examples(),
        )

    def held_out(self, wanted: set[int]) -> dict[int, list[Pair]]:
        """By text key, what is suggested on these decided texts by a model trained without them."""
        seen = (
            self._base.curated_texts
            if self._ranker_training.is_shipped_gold
            else self._base.trained_texts
        )
        found: dict[int, list[Pair]] = {}
        for fold, model in enumerate(self._fold_models):
            own = {
                key: self._decided[n]
                for n, key in enumerate(self._keys)
                if self._folds[n] == fold and key in wanted and seen.isdisjoint(self._paper_keys[n])
            }
            if own:
                model = self._with_pairs(
                    self._ranker_training.train(self.weight, fold).on(model), fold
                )
                progress = self._part(0.85 + 0.05 * fold, 0.9 + 0.05 * fold)
                found |= zip(own, suggest(model, [*own.values()], progress), strict=True)
        return found

    def proposed_bans(self) -> dict[str, int]:
        """Judged by the base's suggestions, since the new ranker has begun to avoid such pairs."""
        refusing = [key in self._refusing for key in self._keys]
        found_there = iter(suggest(self._from_text, [*compress(self._decided, refusing)], silent))
        suggested = [next(found_there) if refuses else [] for refuses in refusing]
        found = rules.proposed_bans(self._decided, suggested)
        declined = self._choices.deleted
        return {kind: n for kind, n in found.items() if Rule("ban", kind) not in declined}

    def _keys_in_base(self) -> set[int]:
        """Each decided text's key, or that of the same text without its copyright line."""
        bare = (text_key(without_notice(document.text)) for document in self._decided)
        seen = self._base.trained_texts
        both = zip(self._keys, bare, strict=True)
        return {other if other in seen and key not in seen else key for key, other in both}

    def _part(self, start: float, end: float) -> Progress:
        return within(self._progress, start, end, _STAGE)

    def _outside(self, fold: int | None, items: Sequence[T]) -> list[T]:
        both = zip(self._folds, items, strict=True)
        return [item for own, item in both if own != fold]

    def _adapted_to_text(self, documents: list[Document], progress: Progress) -> Model:
        """The base with the project's function words, and what its unread text shows."""
        base, choices = self._base, self._choices
        inherited = base.own_lexicon or Lexicon()
        gold = (pair.forms for document in self._decided for pair in gold_pairs(document))
        words = own_lexicon.function_words([d.text for d in documents], gold)
        words = {*words, *inherited.function_words}
        kept = tuple(sorted(w for w in words if Rule("function word", w) not in choices.deleted))
        lexicon = replace(inherited, function_words=kept)
        bans = tuple(dict.fromkeys((*base.rules.banned_kinds, *choices.banned_kinds)))
        chosen = replace(base.rules, banned_kinds=bans).without(choices.deleted)
        model = replace(base, own_lexicon=lexicon, rules=chosen)
        counts = base.counts * min(1.0, PRIOR_PAIRS / base.counts.alignments)
        # Where curators have decided, the model's guesses would add only errors.
        if unread := [document for document in documents if not is_decided(document)]:
            texts = [document.text_with_breaks for document in unread]
            candidates = em.valid_candidates(model, texts, within(progress, 0, 0.5))
            counts = em.maximise(model, counts, candidates, (), _EM_ITERATIONS).counts
            found = suggest(model, unread, within(progress, 0.5, 1))
            lexicon += own_lexicon.of_pairs(zip(texts, found, strict=True), unsure=True)
        return replace(model, counts=counts, own_lexicon=lexicon)

    def _adapted_to_gold(self, documents: list[Document]) -> Model:
        """With the pairs, substitutions and alignments of this gold too."""
        self._progress(_STAGE, 0.15)
        model = self._from_text
        gold = [(document.text, gold_pairs(document)) for document in documents]
        pairs = [pair for _, own in gold for pair in own]
        # The ranker trusts a known pair, so one whose rule was deleted must not become known.
        deleted = self._choices.deleted
        kept = [(t, [p for p in own if ("suggest", *p.forms) not in deleted]) for t, own in gold]
        lexicon = (model.own_lexicon or Lexicon()) + own_lexicon.of_pairs(kept)
        found = rules.substitutions((pair.forms for pair in pairs), lexicon.function_words)
        substitutions = tuple(sorted(found.union(model.rules.substitutions)))
        chosen = replace(model.rules, substitutions=substitutions).without(self._choices.deleted)
        model = replace(model, own_lexicon=lexicon, rules=chosen)
        forms = [(pair.short_form, pair.long_form) for pair in pairs]
        fit = em.maximise(model, model.counts, (), forms, _EM_ITERATIONS)
        return replace(model, counts=fit.counts.with_rare_operations())

    def _examples(self) -> Examples:
        parts, size = [], sum(len(document.text) for document in self._decided)
        thinning = 1 + size // _UNTHINNED_CHARACTERS if self._base.network else 0
        for fold, model in enumerate(self._fold_models):
            own = [d for n, d in zip(self._folds, self._decided, strict=True) if n == fold]
            progress = self._part(0.2 + 0.1 * fold, 0.3 + 0.1 * fold)
            if own:
                parts.append(collect(Ranker(model), own, model.rules, progress, thinning=thinning))
        return balanced(Examples.joined(parts))

    def _with_pairs(self, model: Model, held_out: int | None) -> Model:
        evidence = self._outside(held_out, self._decided), self._outside(held_out, self._suggested)
        found = rules.with_pairs(model.rules, *evidence)
        return replace(model, rules=found.without(self._choices.deleted))


def _by_paper(documents: Sequence[Document]) -> list[tuple[Document, int]]:
    """The documents that may train, each with the number that it shares with its twins.

    No text of a test paper may. Nor may a decided paper's unread twin, which every fold would see.
    """
    numbered = list(zip(documents, papers_of(documents), strict=True))
    tested = {paper for document, paper in numbered if document.reserved}
    decided = {paper for document, paper in numbered if is_decided(document)}
    return [
        (document, paper)
        for document, paper in numbered
        if paper not in tested and (is_decided(document) or paper not in decided)
    ]


def suggest(model: Model, documents: Sequence[Document], progress: Progress) -> list[list[Pair]]:
    """Each document's suggestions, without alignments."""
    engine, found = Engine(model), list[list[Pair]]()
    for batch in document_batches(documents):
        progress("Suggesting", len(found) / len(documents))
        found += engine.extract_many((d.text_with_breaks for d in batch), aligned=False)
    return found


def _sample(examples: Examples) -> Examples:
    """At most so many sites, which together weigh what all did."""
    step = 1 + len(examples) // (_MOST_KEPT_SITES + 1)
    return examples.at(np.arange(len(examples)) % step == 0).weighted(step)
