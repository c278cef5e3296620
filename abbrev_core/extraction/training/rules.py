"""Drawing rules from curators' decisions, and the bans that their rejections point to."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from abbrev_core.extraction.alignment.substitutions import SUBSTITUTIONS
from abbrev_core.extraction.candidates.vocabulary import STOP_WORDS
from abbrev_core.extraction.rules import KINDS_OF_PAIR, Forms, KnownPair, Rules
from abbrev_core.extraction.training.examples import gold_pairs, is_dismissed_miss
from abbrev_core.records import Document, Pair, overlap

# So many different pairs must bear out a substitution, and so many refusals a ban.
_SUBSTITUTION_SUPPORT = 3
_BAN_SUPPORT = 5
_BAN_SHARE = 0.8
# Refusing a doubtful suggestion is only correcting the model.
_SURE = 0.75
_WORD = re.compile(r"[^\W\d_]+")


def substitutions(forms: Iterable[Forms], function_words: Collection[str] = ()) -> set[Forms]:
    """Letters that keep standing where another word's initial would, as "R" for "kidney"."""
    support: Counter[Forms] = Counter()
    skipped = STOP_WORDS.union(function_words)
    for short, long in {(short.removesuffix("s").lower(), long) for short, long in forms}:
        letters = "".join(_WORD.findall(short))
        words = [word for word in _WORD.findall(long) if word not in skipped]
        initials = "".join(word[0] for word in words)
        if letters != initials:
            changes = SequenceMatcher(None, letters, initials).get_opcodes()
            support.update(
                {
                    (letters[start:end], words[word])
                    for tag, start, end, word, word_end in changes
                    if tag == "replace" and word_end - word == 1 and end - start <= 2
                }
            )
    known = {(row.short.lower(), row.long.lower()) for row in SUBSTITUTIONS}
    return {row for row, count in support.items() if count >= _SUBSTITUTION_SUPPORT} - known


def proposed_bans(
    documents: Sequence[Document], suggestions: Sequence[list[Pair]]
) -> dict[str, int]:
    """The kinds of pair that curators nearly always refuse, each with the number refused."""
    accepted = {pair.forms: pair for document in documents for pair in gold_pairs(document)}
    refused = {
        pair.forms: pair
        for document, suggested in zip(documents, suggestions, strict=True)
        for pair in suggested
        if (pair.confidence or 0) >= _SURE
        and _is_refused(pair, document)
        and pair.forms not in accepted
    }
    kinds, remaining = dict[str, int](), list(refused.values())
    while True:
        # Kinds overlap, so the one that explains most is taken first, and its refusals set aside.
        support = {}
        for kind, is_of_kind in KINDS_OF_PAIR.items():
            against = sum(map(is_of_kind, remaining))
            if against >= _BAN_SUPPORT:
                share = against / (against + sum(map(is_of_kind, accepted.values())))
                if share >= _BAN_SHARE:
                    support[kind] = against * share, against
        if not support:
            return kinds
        kind = max(support, key=support.__getitem__)
        kinds[kind] = support[kind][1]
        remaining = [pair for pair in remaining if not KINDS_OF_PAIR[kind](pair)]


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
    rules: Rules, documents: Sequence[Document], suggestions: Sequence[list[Pair]]
) -> Rules:
    """Add the pairs that curators added or that the model misses, and those they rejected.

    Where `rules` came from another project, these decisions overrule them.
    """
    accepted = {pair.forms for document in documents for pair in gold_pairs(document)}
    known: dict[Forms, set[KnownPair]] = defaultdict(set)
    overruled, rejected = set(), set()
    for document, suggested in zip(documents, suggestions, strict=True):
        found = {pair.forms for pair in suggested}
        # A dismissed miss says that nothing is defined at that place, not that the pair is wrong.
        rejected |= {
            pair.forms
            for pair in document.pairs
            if pair.status == "rejected" and (pair.forms in found or not is_dismissed_miss(pair))
        }
        for pair in gold_pairs(document):
            if all(map(str.strip, pair.forms)) and (
                pair.status != "accepted" or pair.forms not in found
            ):
                known[pair.forms].add(KnownPair.of(document.text, pair))
                overruled |= {
                    rival.forms for rival in suggested if rival.short_span == pair.short_span
                }
    unwanted = (rejected | overruled) - accepted
    inherited = {pair for pair in rules.known if pair.forms not in unwanted}
    found_rules = replace(
        rules,
        known=tuple(sorted(inherited.union(*known.values()))),
        blocked=(rules.blocked | rejected) - accepted,
        overruled=(rules.overruled | overruled) - accepted,
    )
    wrong = _wrong_twins(found_rules, documents, accepted)
    return replace(found_rules, overruled=found_rules.overruled | wrong)


def _wrong_twins(rules: Rules, documents: Sequence[Document], accepted: set[Forms]) -> set[Forms]:
    """The twins of corrected pairs where curators have given that short form other edges."""
    return {
        twin.forms
        for document in documents
        for twin in (rules.twins_in(document.text) if document.pairs else ())
        if twin.forms not in accepted
        and any(twin.short_span == pair.short_span for pair in gold_pairs(document))
    }
