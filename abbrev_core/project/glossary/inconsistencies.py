"""Places where the gold says one thing in this document and another in that."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import permutations
from typing import NamedTuple

from abbrev_core.progress import Progress, silent
from abbrev_core.project import gold
from abbrev_core.project.glossary.examples import Example
from abbrev_core.project.ledger import entries
from abbrev_core.project.store import Store
from abbrev_core.records import Document, Span, fold

VERDICTS, EDGES, ACRONYM = "accepted and rejected", "different edges", "acronym and not"
# How far beyond an edge the text is kept, to see whether a longer reading could have been taken.
_REACH = 80


class Inconsistency(NamedTuple):
    kind: str
    short_form: str
    summary: str
    # The rarer treatment first, since that is the likelier slip.
    examples: list[Example]


class _Form(NamedTuple):
    words: str
    # The text from a little before it, and up to a little after it.
    with_before: str
    with_after: str

    @classmethod
    def at(cls, text: str, spans: tuple[Span, ...], words: str) -> "_Form":
        start, end = spans[0][0], spans[-1][1]
        before, after = text[max(0, start - _REACH) : start], text[end : end + _REACH]
        return cls(fold(words), fold(before + words), fold(words + after))

    def could_be(self, longer: str) -> bool:
        return self.with_before.endswith(longer) or self.with_after.startswith(longer)


class _Decision(NamedTuple):
    short_form: str
    # Empty for a decision on a mention.
    long_form: str
    kept: bool
    short: _Form
    long: _Form
    example: Example


def _decisions(key: int, document: Document) -> Iterator[_Decision]:
    text = document.text
    for pair in document.pairs:
        yield _Decision(
            *(pair.short_form, pair.long_form, pair.status != "rejected"),
            _Form.at(text, (pair.short_span,), pair.short_form),
            _Form.at(text, pair.long_spans, pair.long_form),
            Example(key, document.id, pair.short_span, pair.status, text, pair.spans),
        )
    for mention in {m.text: m for m in reversed(document.mentions)}.values():
        kept, none = mention.status != "rejected", _Form("", "", "")
        verdict = mention.status if kept else "not an acronym"
        example = Example(key, document.id, mention.span, verdict, text, (mention.span,))
        yield _Decision(mention.text, "", kept, none, none, example)


def _grouped(
    decisions: Iterable[_Decision], by: Callable[[_Decision], Hashable]
) -> Iterable[list[_Decision]]:
    groups = defaultdict(list)
    for decision in decisions:
        groups[by(decision)].append(decision)
    return groups.values()


def _between(kind: str, summary: str, *sides: list[_Decision]) -> Inconsistency:
    examples = [decision.example for side in sorted(sides, key=len) for decision in side]
    return Inconsistency(kind, sides[0][0].short_form, summary, examples)


def _verdicts(decisions: list[_Decision]) -> Iterator[Inconsistency]:
    for same in _grouped(decisions, lambda d: (d.short_form, d.long.words)):
        kept, rejected = ([d for d in same if d.kept == verdict] for verdict in (True, False))
        if kept and rejected:
            counts = f"kept in {len(kept):,}, rejected in {len(rejected):,}"
            if long_form := kept[0].long_form:
                yield _between(VERDICTS, f"{long_form}: {counts}", rejected, kept)
            else:
                yield _between(ACRONYM, counts, rejected, kept)


def _edges(
    pairs: list[_Decision], same: Callable[[_Decision], str], form: Callable[[_Decision], _Form]
) -> Iterator[Inconsistency]:
    """Only where the text of the shorter reading has the words of the longer one too."""
    for group in _grouped(pairs, same):
        for shorter, longer in permutations(_grouped(group, lambda d: form(d).words), 2):
            part, whole = form(shorter[0]).words, form(longer[0]).words
            if part in whole and (cut := [d for d in shorter if form(d).could_be(whole)]):
                readings = (f"{d.long_form} ({d.short_form})" for d in (cut[0], longer[0]))
                yield _between(EDGES, ", or ".join(readings), cut, longer)


def find(store: Store, progress: Progress = silent) -> list[Inconsistency]:
    """Among undisputed decisions: what two curators dispute is the Team page's matter."""
    keys = entries.listed_keys(store, "status != 'new' AND NOT excluded")
    decisions: list[_Decision] = []
    for number, entry in enumerate(entries.load(store, keys, suggestions=False)):
        progress("Comparing decisions", number / len(keys))
        decisions += _decisions(entry.key, gold.settle(entry.document).document)
    pairs = [decision for decision in decisions if decision.kept and decision.long_form]
    found = [
        *_verdicts(decisions),
        *_edges(pairs, lambda d: d.short_form, lambda d: d.long),
        *_edges(pairs, lambda d: d.long.words, lambda d: d.short),
    ]
    return sorted(found, key=lambda each: (each.short_form.casefold(), each.kind, each.summary))
