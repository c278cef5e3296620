"""Drawing lessons from curators' decisions."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from abbrev_core.extraction.alignment.substitutions import SUBSTITUTIONS
from abbrev_core.extraction.candidates.characters import STOP_WORDS
from abbrev_core.extraction.rules import KINDS_OF_PAIR, Forms, KnownPair, Rules
from abbrev_core.records import GOLD_STATUSES, Document, Pair, overlap

# So many different pairs must bear out a substitution, and so many refusals a convention.
_SUBSTITUTION_SUPPORT = 3
_CONVENTION_SUPPORT = 5
_CONVENTION_SHARE = 0.8
# Refusing a doubtful suggestion is only correcting the model.
_SURE = 0.75
_WORD = re.compile(r"[^\W\d_]+")


def gold_pairs(document: Document) -> list[Pair]:
    return [pair for pair in document.pairs if pair.status in GOLD_STATUSES]


def substitutions(forms: Iterable[Forms]) -> tuple[tuple[str, str], ...]:
    """Letters that keep standing where another word's initial would, as "R" for "kidney"."""
    support: Counter[tuple[str, str]] = Counter()
    for short, long in {(short.removesuffix("s").lower(), long) for short, long in forms}:
        letters = "".join(_WORD.findall(short))
        words = [word for word in _WORD.findall(long) if word not in STOP_WORDS]
        matcher = SequenceMatcher(None, letters, "".join(word[0] for word in words))
        support.update(
            {
                (letters[start:end], words[word])
                for tag, start, end, word, word_end in matcher.get_opcodes()
                if tag == "replace" and word_end - word == 1 and end - start <= 2
            }
        )
    known = {(row.short.lower(), row.long.lower()) for row in SUBSTITUTIONS}
    return tuple(
        sorted(row for row, n in support.items() if n >= _SUBSTITUTION_SUPPORT and row not in known)
    )


def unwanted_kinds(
    documents: Sequence[Document], suggestions: Sequence[list[Pair]]
) -> tuple[str, ...]:
    """The kinds of pair that curators nearly always refuse, however sure the model is of them."""
    accepted = {pair.forms: pair for document in documents for pair in gold_pairs(document)}
    refused = {
        pair.forms: pair
        for document, suggested in zip(documents, suggestions, strict=True)
        for pair in suggested
        if (pair.confidence or 0) >= _SURE
        and _is_refused(pair, document)
        and pair.forms not in accepted
    }
    kinds, remaining = list[str](), list(refused.values())
    while True:
        # Kinds overlap, so the one that explains most is taken first, and its refusals set aside.
        support = {}
        for kind, is_of_kind in KINDS_OF_PAIR.items():
            against = sum(map(is_of_kind, remaining))
            if against >= _CONVENTION_SUPPORT:
                share = against / (against + sum(map(is_of_kind, accepted.values())))
                support[kind] = against * share * (share >= _CONVENTION_SHARE)
        if not any(support.values()):
            return tuple(kinds)
        kinds.append(max(support, key=support.__getitem__))
        remaining = [pair for pair in remaining if not KINDS_OF_PAIR[kinds[-1]](pair)]


def _is_refused(pair: Pair, document: Document) -> bool:
    """Whether curators want no pair here at all, as against a better long form."""
    if any(
        overlap(gold.short_span, pair.short_span) or gold.short_form == pair.short_form
        for gold in gold_pairs(document)
    ):
        return False
    return document.status == "complete" or any(
        other.status == "rejected" and other.short_span == pair.short_span
        for other in document.pairs
    )


def with_pairs(
    lessons: Rules, documents: Sequence[Document], suggestions: Sequence[list[Pair]]
) -> Rules:
    """Add the pairs that curators added or that the model misses, and those they rejected."""
    accepted = {pair.forms for document in documents for pair in gold_pairs(document)}
    taught: dict[Forms, set[KnownPair]] = defaultdict(set)
    overruled, rejected = set(), set()
    for document, suggested in zip(documents, suggestions, strict=True):
        found = {pair.forms for pair in suggested}
        rejected |= {pair.forms for pair in document.pairs if pair.status == "rejected"}
        for pair in gold_pairs(document):
            if all(map(str.strip, pair.forms)) and (
                pair.status != "accepted" or pair.forms not in found
            ):
                taught[pair.forms].add(KnownPair.of(document.text, pair))
                overruled |= {
                    rival.forms for rival in suggested if rival.short_span == pair.short_span
                }
    return replace(
        lessons,
        known=tuple(sorted(layout for layouts in taught.values() for layout in layouts)),
        blocked=frozenset(rejected - accepted),
        overruled=frozenset(overruled - accepted),
    )
