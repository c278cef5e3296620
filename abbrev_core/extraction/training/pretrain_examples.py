"""Examples of the layouts that gold abstracts hardly use, made from unlabelled abstracts.

A pair that an abstract surely defines in brackets is written again in another layout, which gives a
right answer. Sites that the abstracts really have in those layouts give the wrong ones.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from abbrev_core.extraction.engine import Engine
from abbrev_core.extraction.model import Model
from abbrev_core.extraction.model_examples import Examples
from abbrev_core.extraction.ranking.ranker import Ranker
from abbrev_core.extraction.rules import Forms
from abbrev_core.extraction.tables.features import FEATURES
from abbrev_core.extraction.tables.layouts import DOUBTS, REACH
from abbrev_core.extraction.training.examples import collect
from abbrev_core.extraction.training.rewritings import (
    REWRITINGS,
    Rewriting,
    inner_capitals,
    is_initials,
)
from abbrev_core.records import Document, Pair, Span, overlap

# The text key of every example from the articles. A score on them must leave these out.
FROM_ARTICLES = 1
# Lists give only right answers, so at full weight they would make the ranker too bold.
_LISTED_WEIGHT = 0.5
_OF_EACH_KIND = 70
_UNBRACKETED = ("apposed", "apposed_after", "called", "defined", "legend")
_MOST_WRONG_SITES = 1500
_MOST_DOUBTED_SITES = 200
# So many other texts must have a pair that does not align, unless a vocabulary lists it.
_LEAST_TEXTS = 2
_KNOWN_WEIGHT = 4.0
_MISMATCHED_WEIGHT = 3.0
_MOST_OF_A_PAIR = 3
_IN_BRACKETS = re.compile(r" \(([^\s()]{2,12})\)")
_SENTENCE_END = re.compile(r"(?<=[a-z)]{2}\.) (?=[A-Z])|\n|\Z")


class _Source(NamedTuple):
    """A pair, and the text on either side of "long form (SF)"."""

    before: str
    short: str
    long: str
    after: str


def generate(model: Model, texts: Sequence[str]) -> Examples:
    """`model` has seen no labels, and its lexicon none of these texts."""
    ranker, sources = Ranker(model), [*_sources(model, texts)]
    chance = random.Random(0)
    parts = [
        _right_sites(ranker, _sharing_a_tail(sources)),
        collect(ranker, [*_mismatched(sources)]).weighted(_MISMATCHED_WEIGHT),
        _right_sites(ranker, _known_without_aligning(model, texts)).weighted(_KNOWN_WEIGHT),
        _wrong_sites(ranker, texts),
    ]
    for rewriting in REWRITINGS:
        documents = _rewritten(sources, rewriting, chance)
        found = (
            _right_sites(ranker, documents) if rewriting.defines else _refuted(ranker, documents)
        )
        parts.append(found.weighted(rewriting.weight))
    return Examples.joined(parts).generated()


def _right_sites(ranker: Ranker, documents: Iterable[Document]) -> Examples:
    found = collect(ranker, [*documents])
    # A site that no reading gets right says only that the finder failed.
    return found.at(~found.none_right)


def _refuted(ranker: Ranker, documents: Iterable[Document]) -> Examples:
    """The sites of these documents' pairs, as sites that define nothing."""
    found = collect(ranker, [*documents])
    return replace(
        found, right=np.zeros_like(found.right), none_right=np.ones_like(found.none_right)
    )


def from_lists(model: Model, articles: Sequence[Document]) -> Examples:
    """The brackets in which articles define the pairs of their authors' own lists."""
    documents = [replace(article, pairs=tuple(_listed_pairs(article))) for article in articles]
    found = _right_sites(Ranker(model), documents)
    return replace(found, text_keys=np.full(len(found), FROM_ARTICLES)).weighted(_LISTED_WEIGHT)


def _listed_pairs(article: Document) -> Iterator[Pair]:
    text = article.text
    for block in article.blocks:
        term, _, definition = text[slice(*block.span)].partition("\t")
        if block.kind == "list_entry" and term and definition:
            short, long = f"(?P<S>{re.escape(term)}s?)", f"(?P<L>(?i:{re.escape(definition)})s?)"
            for first, second in ((long, short), (short, long)):
                if found := re.search(rf"\b{first} \({second}[);,]", text):
                    yield Pair.at(text, found.span("S"), [found.span("L")], status="accepted")
                    break


def _known_without_aligning(model: Model, texts: Sequence[str]) -> Iterator[Document]:
    """The brackets that repeat a well-known pair word for word, though the HMM passes them over."""
    lexicon, taken = model.lexicon, Counter[Forms]()
    for text, found in zip(texts, Engine(model).extract_many(texts, aligned=False), strict=True):
        pairs, defined = [], {pair.short_form for pair in found}
        for bracket in _IN_BRACKETS.finditer(text):
            short, end = bracket[1], bracket.start()
            counts = lexicon.pairs.get(short, {})
            usual = (long for long, count in counts.items() if count >= _LEAST_TEXTS)
            before = " " + text[max(0, end - REACH) : end].lower()
            known = (*usual, *lexicon.listed.get(short, ()))
            longs = [long for long in known if before.endswith(" " + long)]
            if longs and short not in defined:
                long = max(longs, key=lambda long: (counts.get(long, 0), long))
                taken[short, long] += 1
                if taken[short, long] <= _MOST_OF_A_PAIR:
                    span = end - len(long), end
                    pairs.append(Pair.at(text, bracket.span(1), [span], status="accepted"))
        if pairs:
            yield Document("", text, pairs=tuple(pairs))


def _sources(model: Model, texts: Sequence[str]) -> Iterator[_Source]:
    """The pairs that are a phrase's initials, or that other abstracts define too. Each once."""
    seen = set()
    for text, pairs in zip(texts, Engine(model).extract_many(texts, aligned=False), strict=True):
        for pair in pairs:
            (short, long), start, end = pair.forms, pair.long_spans[0][0], pair.short_span[1] + 1
            is_sure = is_initials(short, long) or long in model.lexicon.pairs.get(short, ())
            is_plain = text[start:end] == f"{pair.long_form} ({short})" and not short.islower()
            if is_sure and is_plain and pair.forms not in seen:
                seen.add(pair.forms)
                yield _Source(text[:start], short, pair.long_form, text[end:])


def _rewritten(
    sources: list[_Source], rewriting: Rewriting, chance: random.Random
) -> Iterator[Document]:
    words = [source.long.split()[-1].lower() for source in sources]

    def some_word(initial: str) -> str:
        return chance.choice([word for word in words if word[0] == initial.lower()] or [initial])

    changed = (
        (source, forms)
        for source in chance.sample(sources, len(sources))
        if (forms := rewriting.change(source.short, source.long))
    )
    for number, (source, (short, long)) in enumerate(islice(changed, _OF_EACH_KIND)):
        before, after = source.before, source.after.replace(source.short, short)
        # People also paste single sentences, in which no short form is used again.
        if number % 2:
            before, after = _SENTENCE_END.split(before)[-2], _SENTENCE_END.split(after)[0]
        other = chance.choice(sources)
        names = {"S": short, "L": long, "S2": other.short, "L2": other.long}
        names["D"] = " ".join(map(some_word, reversed(inner_capitals(short, long))))
        names["I"] = some_word(long[0])
        here, _, last = chance.choice(rewriting.patterns).format(**names).partition("|")
        if last and number % 2:
            before = here = after = ""
            last = last.lstrip()
        text = before + (here.rstrip(",—- ") if after[:1] in ",.;:" else here) + after + last
        start = len(text) - len(last) if last else len(before)
        spans = _span(text, short, start), _span(text, long, start)
        if not overlap(*spans):
            pair = Pair.at(text, spans[0], spans[1:], status="accepted")
            yield Document("", text, pairs=(pair,))


def _span(text: str, form: str, start: int) -> Span:
    return (at := text.index(form, start)), at + len(form)


def _sharing_a_tail(sources: list[_Source]) -> Iterator[Document]:
    """Two pairs with the same last word, as "systolic (SP) and diastolic (DP) pressure"."""
    by_tail: dict[str, list[_Source]] = defaultdict(list)
    for source in sources:
        head, _, tail = source.long.rpartition(" ")
        if head and tail[0].upper() == source.short[-1] and head.count(" ") < 2:
            by_tail[tail].append(source._replace(long=head))
    for tail, own in [item for item in by_tail.items() if len(item[1]) > 1][: 2 * _OF_EACH_KIND]:
        first, second = own[:2]
        members = f"{first.long} ({first.short}) and {second.long} ({second.short}) "
        text, start, pairs = first.before + members + tail + first.after, len(first.before), []
        shared = _span(text, tail, start + len(members))
        for member in (first, second):
            short = _span(text, member.short, (long := _span(text, member.long, start))[1])
            pairs.append(Pair.at(text, short, [long, shared], status="accepted"))
            start = short[1]
        yield Document("", text, pairs=tuple(pairs))


def _mismatched(sources: list[_Source]) -> Iterator[Document]:
    """Single sentences in which the bracket has one more initial than the words before it."""
    for source in sources[: 6 * _OF_EACH_KIND]:
        if is_initials(source.short, source.long) and len(source.short) == 3:
            rest = source.long.partition(" ")[2]
            if source.short[0].lower() not in rest.lower():
                yield Document("", f"{rest.capitalize()} ({source.short}).", status="complete")


def _wrong_sites(ranker: Ranker, texts: Sequence[str]) -> Examples:
    """Sites that are doubted or have no bracket, and whose readings are no known pairs.

    Those without a bracket must also have a flaw in every reading.
    """
    found = collect(ranker, [Document("", text, status="complete") for text in texts])

    def any_reading(*names: str) -> np.ndarray:
        has = found.features[:, [FEATURES.index(name) for name in names]].any(axis=1)
        return np.logical_or.reduceat(has, found.starts)

    is_known = any_reading("known_pair", "listed_pair")
    is_flawed = any_reading(*(f"layout_{name}" for name in _UNBRACKETED)) & ~any_reading("clean")
    kinds = [(is_flawed, _MOST_WRONG_SITES)]
    kinds += [(any_reading(doubt), _MOST_DOUBTED_SITES) for doubt in DOUBTS.values()]
    chosen = np.zeros(len(found), bool)
    for is_of_kind, most in kinds:
        numbers = np.flatnonzero(is_of_kind & ~is_known)
        chosen[numbers[:: 1 + len(numbers) // most]] = True
    return found.at(chosen)
