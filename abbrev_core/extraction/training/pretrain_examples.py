"""Examples of the layouts that gold abstracts hardly use, made from unlabelled abstracts.

A pair that an abstract surely defines in brackets is written again in another layout, which gives a
right answer. Sites that the abstracts really have in those layouts give the wrong ones.
"""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from abbrev_core.extraction.engine import Engine
from abbrev_core.extraction.model import Model
from abbrev_core.extraction.model_examples import Examples
from abbrev_core.extraction.ranking.ranker import Ranker
from abbrev_core.extraction.tables.features import FEATURES
from abbrev_core.extraction.training.examples import collect
from abbrev_core.records import Document, Pair, Span, overlap

# The text key of every example from the articles. A score on them must leave these out.
FROM_ARTICLES = 1
# Lists give only right answers, so at full weight they would make the ranker too bold.
_LISTED_WEIGHT = 0.5
_OF_EACH_KIND = 70
_UNBRACKETED = ("apposed", "apposed_after", "called", "defined", "legend")
_MOST_WRONG_SITES = 900
_INITIAL = re.compile(r"(?<![^\W_])[^\W_]")
_LAST_PART = re.compile(r"(.{6,}?)[ -]((?:type )?\d+|alpha|beta|gamma|[α-ω]|II+)")
_LAST_WORD = re.compile(
    r"(\S+ .+) "
    r"(receptors?|inhibitors?|index|scale|score|syndrome|test|ratio|rate|assay|analysis|system|time)"
)
_SENTENCE_END = re.compile(r"(?<=[a-z)]{2}\.) (?=[A-Z])|\n|\Z")


class _Source(NamedTuple):
    """A pair, and the text on either side of "long form (SF)"."""

    before: str
    short: str
    long: str
    after: str


def _same(short: str, long: str) -> str | None:
    return long


def _last_part_first(short: str, long: str) -> str | None:
    found = _LAST_PART.fullmatch(long)
    if not found or not short.endswith(found[2].removeprefix("type ")):
        return None
    if found[2].isdigit():
        return f"type {found[2]} {found[1]}"
    return f"{found[2]}{' ' if ' ' in found[2] else '-'}{found[1]}"


def _last_word_first(short: str, long: str) -> str | None:
    found = _LAST_WORD.fullmatch(long)
    link = ("for", "of", "for")[len(long) % 3]
    return f"{found[2]} {link} {found[1]}" if found and _is_initials(short, long) else None


def _last_word_first_and_hidden(short: str, long: str) -> str | None:
    """The hard case, in which the moved word's initial is also inside the word that is now last."""
    *words, last = long.split(" ")
    is_hard = len(words) > 1 and last[:1] in words[-1][1:] and _is_initials(short, long)
    return f"{last} {('for', 'of')[len(long) % 2]} {' '.join(words)}" if is_hard else None


def _first_word_last(short: str, long: str) -> str | None:
    first, _, rest = long.partition(" ")
    if not (" " in rest and first.isalpha() and _is_initials(short, long)):
        return None
    return (f"{rest}, {first}", f"{rest} of the {first} type", f"{rest} of {first}")[len(long) % 3]


def _with_inner_bracket(short: str, long: str) -> str | None:
    *words, last = long.split(" ")
    if len(words) < 2 or not _is_initials(short, long):
        return None
    return f"{' '.join(words)} ({short.removesuffix('s')[:-1]}) {last}"


def _after_a_slash(short: str, long: str) -> str | None:
    """As in "calcium/calmodulin kinase (CK)": a long form does not start inside such a token."""
    return f"{long[:2]}{long[:3:-1].split()[0]}/{long}" if long[:5].isalpha() else None


# How the long form changes, and the ways to write it with the short form. S2 and L2 are another
# pair, and what follows "|" goes at the end of the text.
_KINDS: tuple[tuple[Callable[[str, str], str | None], tuple[str, ...]], ...] = (
    (_same, ("{L}, {S},", "{L} — {S} —", "{L} - {S} -")),
    (_same, ("{L}, or {S},", "{L} or {S}", "{L}, {S},")),
    (
        _same,
        ("{L}, termed {S},", "{L}, also known as {S},", "{L}, hereafter {S},", "{L} called {S}"),
    ),
    (_same, ("{S}, {L},", "{S}, or {L},", "{S} — {L} —")),
    (
        _same,
        ("{S}| {S} stands for {L}.", "{S}| Here {S} denotes {L} in all cases.", "{S}| {S} = {L}."),
    ),
    (_same, ("{S}| {S}, {L}; {S2}, {L2}.", "{S}| {S2}: {L2}; {S}: {L}.")),
    (_same, ("{L} and {L2} ({S} and {S2})", "{L2} and {L} ({S2} and {S})")),
    (_last_part_first, ("{L} ({S})",)),
    (_last_word_first, ("{L} ({S})",)),
    (_last_word_first_and_hidden, ("{L} ({S})",)),
    (_first_word_last, ("{L} ({S})",)),
    (_after_a_slash, ("{L} ({S})",)),
    (_with_inner_bracket, ("{L} ({S})",)),
)


def generate(model: Model, texts: Sequence[str]) -> Examples:
    """`model` has seen no labels, and its lexicon none of these texts."""
    ranker, sources = Ranker(model), [*_sources(model, texts)]
    right = collect(ranker, [*_rewritten(sources), *_sharing_a_tail(sources)])
    wrong = collect(ranker, [*_mismatched(sources)]), _wrong_sites(ranker, texts)
    # A site that no reading gets right says only that the finder failed.
    return Examples.joined([right.at(~right.none_right), *wrong]).generated()


def from_lists(model: Model, articles: Sequence[Document]) -> Examples:
    """The brackets in which articles define the pairs of their authors' own lists."""
    documents = [replace(article, pairs=tuple(_listed_pairs(article))) for article in articles]
    found = collect(Ranker(model), documents)
    found = found.at(~found.none_right)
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


def _is_initials(short: str, long: str) -> bool:
    return "".join(_INITIAL.findall(long)).lower() == short.removesuffix("s").lower()


def _sources(model: Model, texts: Sequence[str]) -> Iterator[_Source]:
    """The pairs that are a phrase's initials, or that other abstracts define too. Each once."""
    seen = set()
    for text, pairs in zip(texts, Engine(model).extract_many(texts, aligned=False), strict=True):
        for pair in pairs:
            (short, long), start, end = pair.forms, pair.long_spans[0][0], pair.short_span[1] + 1
            is_sure = _is_initials(short, long) or long in model.lexicon.pairs.get(short, ())
            is_plain = text[start:end] == f"{pair.long_form} ({short})" and not short.islower()
            if is_sure and is_plain and pair.forms not in seen:
                seen.add(pair.forms)
                yield _Source(text[:start], short, pair.long_form, text[end:])


def _rewritten(sources: list[_Source]) -> Iterator[Document]:
    chance = random.Random(0)
    for change, patterns in _KINDS:
        changed = (
            source._replace(long=long)
            for source in chance.sample(sources, len(sources))
            if (long := change(source.short, source.long))
        )
        for number, source in zip(range(_OF_EACH_KIND), changed, strict=False):
            # People also paste single sentences, in which no short form is used again.
            before, after = source.before, source.after
            if number % 2:
                before, after = _SENTENCE_END.split(before)[-2], _SENTENCE_END.split(after)[0]
            other = chance.choice(sources)
            forms = {"S": source.short, "L": source.long, "S2": other.short, "L2": other.long}
            here, _, last = chance.choice(patterns).format(**forms).partition("|")
            if last and number % 2:
                before = here = after = ""
                last = last.lstrip()
            text = before + (here.rstrip(",—- ") if after[:1] in ",.;:" else here) + after + last
            start = len(text) - len(last) if last else len(before)
            short = _span(text, source.short, start)
            if not overlap(short, full := _span(text, source.long, start)):
                yield Document("", text, pairs=(Pair.at(text, short, [full], status="accepted"),))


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
        if _is_initials(source.short, source.long) and len(source.short) == 3:
            rest = source.long.partition(" ")[2]
            if source.short[0].lower() not in rest.lower():
                yield Document("", f"{rest.capitalize()} ({source.short}).", status="complete")


def _wrong_sites(ranker: Ranker, texts: Sequence[str]) -> Examples:
    """Sites without brackets whose readings are neither known pairs nor free of flaws."""
    found = collect(ranker, [Document("", text, status="complete") for text in texts])

    def any_reading(*names: str) -> np.ndarray:
        has = found.features[:, [FEATURES.index(name) for name in names]].any(axis=1)
        return np.logical_or.reduceat(has, found.starts)

    is_unbracketed = any_reading(*(f"layout_{name}" for name in _UNBRACKETED))
    is_wrong = is_unbracketed & ~any_reading("known_pair", "clean")
    return found.at(is_wrong & (np.cumsum(is_wrong) <= _MOST_WRONG_SITES))
