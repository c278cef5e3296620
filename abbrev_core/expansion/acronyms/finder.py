"""Where the acronyms of a text are."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, lru_cache
from itertools import filterfalse

from abbrev_core.expansion.acronyms.identifier import Features, Identifier, features
from abbrev_core.expansion.acronyms.lookalikes import (
    SECTION_HEADINGS,
    is_numeral,
    is_prose,
    runs_in_capitals,
)
from abbrev_core.expansion.language.spellings import base_form
from abbrev_core.expansion.language.words import STOP_WORDS, dictionary, starts_sentence
from abbrev_core.records import Document, Span

WORD = re.compile(r"[^\W_]+")
_PART = re.compile(r"(?:[A-Z]\.){2,}|[A-Z]&[A-Z]\b|[^\W_]+")
_HYPHENS = ("-", "‐", "‑")
_SUFFIX = re.compile(r"\d{1,3}[a-zA-Zα-ω]?|[α-ω]\d?")
_ADDRESS = re.compile(r"://|www\.|\w@\w|10\.\d{4,}/")
_MOST_PARTS = 4
# A short form that is defined so often is an acronym whatever it looks like.
OFTEN = 2


def in_parentheses(text: str, position: int) -> bool:
    start = max(0, position - 200)
    return text.rfind("(", start, position) > text.rfind(")", start, position)


def occurrences(text: str, form: str, first: int = 0, last: int | None = None) -> Iterator[Span]:
    """Where the form stands as a word of its own, between two positions."""
    start = text.find(form, first, last) if form else -1
    while start >= 0:
        end = start + len(form)
        if not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()):
            yield start, end
        start = text.find(form, end, last)


class Finder:
    """Applies an identifier to running text. `knows` says whether a glossary has a short form."""

    def __init__(
        self, identifier: Identifier, knows: Callable[[str], bool] = lambda form: False
    ) -> None:
        self._identifier = identifier
        self._knows = knows
        self._taught_in_lower_case = [
            word for word, verdict in identifier.taught.items() if verdict and word.islower()
        ]
        self._in_chunk = lru_cache(maxsize=100_000)(self._find_in_chunk)
        self._count_parts = lru_cache(maxsize=100_000)(self._parts_of_acronym)

    def spans(
        self, text: str, defined: Collection[str] = (), settled: Iterable[Span] = ()
    ) -> list[Span]:
        """In text order, and apart. The `defined` forms count whatever they look like.

        The `settled` spans are among the result, the earlier winning where they overlap.
        """
        found = list(self._identified(text))
        for form in (*defined, *self._taught_in_lower_case):
            # Every "P" of a text that defines one is more often a P value than not.
            if len(form) > 1 and (form.isupper() or form.lower() not in STOP_WORDS):
                found += (
                    span
                    for variant in {form, base_form(form), form + "s"}
                    for span in occurrences(text, variant)
                    if not is_numeral(text, span, defined=True)
                )
        found = self._without_prose(text, found, defined)
        found.sort(key=lambda span: span[0] - span[1])
        taken = bytearray(len(text))
        apart = []
        for start, end in (*settled, *found):
            if taken.find(1, start, end) < 0:
                taken[start:end] = b"\1" * (end - start)
                apart.append((start, end))
        return sorted(apart)

    def _identified(self, text: str) -> Iterator[Span]:
        cursor = 0
        for spaced in filterfalse(str.islower, text.split()):
            if spaced == spaced.lower():
                continue
            chunk = spaced.strip("()[],;:")
            position = text.find(chunk, cursor)
            cursor = position + len(chunk)
            inside, outside = self._in_chunk(chunk)
            if inside != outside and in_parentheses(text, position):
                outside = inside
            for start, end, is_word in outside:
                span = position + start, position + end
                if is_word and not _amid_lower_case(text, span[0]):
                    continue
                if not is_numeral(text, span):
                    yield span

    def _find_in_chunk(self, chunk: str) -> tuple[list[tuple[int, int, bool]], ...]:
        """The acronyms between two spaces, inside parentheses and outside them.

        Each has its offsets, and whether it is also an ordinary word with a capital, as Met is.
        """
        if _ADDRESS.search(chunk):
            return [], []
        parts = [part.span() for part in _PART.finditer(chunk)]
        return tuple(list(self._join(chunk, parts, bracketed)) for bracketed in (True, False))

    def _join(
        self, chunk: str, parts: list[Span], bracketed: bool
    ) -> Iterator[tuple[int, int, bool]]:
        """Keeps RT-PCR and IL-6 whole, and takes HIV alone out of HIV-infected."""
        index = 0
        while index < len(parts):
            start = parts[index][0]
            ends = [parts[index][1]]
            for next_start, next_end in parts[index + 1 : index + _MOST_PARTS]:
                if chunk[ends[-1] : next_start] not in _HYPHENS:
                    break
                ends.append(next_end)
            count = self._count_parts(tuple([chunk[start:end] for end in ends]), bracketed)
            if count:
                word = chunk[start : ends[count - 1]]
                yield start, ends[count - 1], word.istitle() and word.lower() in dictionary()
            index += count or 1

    def _parts_of_acronym(self, prefixes: tuple[str, ...], bracketed: bool) -> int:
        """How many hyphenated parts make the acronym that starts here; none if there is none."""
        taught = self._identifier.taught
        for count in range(len(prefixes), 1, -1):
            compound = prefixes[count - 1]
            if taught.get(compound) is False:
                return 0
            if compound in taught or (not compound.islower() and self._knows(compound)):
                return count
        word = prefixes[0]
        if word.islower() or word.isdigit() or word in SECTION_HEADINGS:
            return 0
        known = len(word) > 1 and taught.get(word, True) and self._knows(word)
        if known:
            return int(word.isupper() or word.lower() not in STOP_WORDS)
        if not self._identifier.is_acronym(word, bracketed):
            return 0
        return 2 if prefixes[1:] and _SUFFIX.fullmatch(prefixes[1], len(word) + 1) else 1

    @staticmethod
    def _without_prose(text: str, spans: list[Span], defined: Collection[str]) -> list[Span]:
        runs = runs_in_capitals(text)
        if not runs:
            return spans
        in_run = bytearray(len(text))
        for start, end in runs:
            in_run[start:end] = b"\1" * (end - start)
        elsewhere = {text[start:end] for start, end in spans if not in_run[start]}.union(defined)
        return [
            (start, end)
            for start, end in spans
            if not in_run[start]
            or not is_prose(word := text[start:end])
            or (word in elsewhere and word.lower() not in STOP_WORDS)
        ]


def _amid_lower_case(text: str, position: int) -> bool:
    before = text[max(0, position - 30) : position].split()
    return bool(before) and not before[-1].istitle() and not starts_sentence(text, position)


@cache
def _shipped_finder() -> Finder:
    return Finder(Identifier.shipped())


def acronym_spans(text: str) -> list[Span]:
    """The acronym-like tokens of a text, in order, by their looks alone."""
    return _shipped_finder().spans(text)


def labelled_words(text: str, acronyms: Iterable[Span]) -> Iterator[tuple[Features, bool]]:
    """Every word of a text as an example for the identifier."""
    marked = bytearray(len(text))
    for start, end in acronyms:
        marked[start:end] = b"\1" * (end - start)
    for word in WORD.finditer(text):
        if not word[0].isdigit() and word[0] not in SECTION_HEADINGS:
            yield features(word[0], in_parentheses(text, word.start())), bool(marked[word.start()])


def refit(documents: Iterable[Document]) -> Identifier:
    """The shipped identifier, refitted on documents that hold undisputed decisions on mentions.

    Words with no decision count as they are read now: decided ones alone would be a skewed sample.
    """
    examples: list[tuple[Features, bool]] = []
    verdicts: list[tuple[str, bool]] = []
    for document in documents:
        decided = {
            mention.text: mention.status != "rejected"
            for mention in document.mentions
            if mention.status != "suggested"
        }
        if decided:
            text = document.text
            spans = _shipped_finder().spans(text, [word for word in decided if decided[word]])
            kept = [(start, end) for start, end in spans if decided.get(text[start:end], True)]
            examples += labelled_words(text, kept)
            verdicts += decided.items()
    return Identifier.shipped().fitted(examples, verdicts)
