"""Where the acronyms of a text are."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, lru_cache
from itertools import filterfalse, pairwise, takewhile
from string import digits

from abbrev_core.expansion.acronyms.identifier import Features, Identifier, features
from abbrev_core.expansion.acronyms.lookalikes import (
    NUMERAL,
    SECTION_HEADINGS,
    is_lookalike,
    is_prose,
    runs_in_capitals,
)
from abbrev_core.expansion.language.spellings import base_form
from abbrev_core.expansion.language.surroundings import vocabulary
from abbrev_core.expansion.language.units import follows_amount, units_in
from abbrev_core.expansion.language.words import STOP_WORDS, dictionary, is_name, with_plain_marks
from abbrev_core.records import Document, Span

WORD = re.compile(r"[^\W_]+")
_PART = re.compile(r"(?:[A-Z]\.){2,}|[A-Z]&[A-Z]\b|(?<=-)[\d.]+%|[^\W_]+")
_GREEK = "(?:alpha|beta|gamma|delta|epsilon|kappa|[α-ω])"
# What a hyphen joins to an acronym: after it, as in IL-1β and SP-C; before it, as in 5-HT and t-PA.
_SUFFIX = re.compile(rf"\d{{1,3}}(?:{_GREEK}|[a-zA-Z]\d?)?|{_GREEK}\d?|[A-Z]\d?|[IV]{{2,3}}")
_PREFIX = re.compile(rf"{_GREEK}|[a-zA-Z]|\d")
# Short forms only if the glossary has them: i.v., PGE(2), CL/P, Ang II, 2,4-D, "hpi".
_IF_KNOWN = re.compile(
    r"(?<![\w.-])(?:(?:[a-z]\.){2,}|\d(?:,\d)+-[A-Z]\w*|[a-z]{2,5}(?![\w'’-])|[a-z]{0,2}[A-Z][\w-]*+"
    rf"(?:\([\w+-]{{1,6}}\)\w*|/[\w-]+| (?:[IV]{{1,3}}|[A-Z]|{_GREEK})(?![\w-])))"
)
# The symbol of a gene or a protein: Cx43, Th2.
_SYMBOL = re.compile(r"[A-Z][a-z]{1,3}\d{1,2}[a-z]?")
# A word in lower case that more abstracts use is an ordinary one, such as "min".
_RARE_SHARE = 0.002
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
    """Applies an identifier to running text. `times_defined` asks a glossary about a form."""

    def __init__(
        self, identifier: Identifier, times_defined: Callable[[str], float] = lambda form: 0
    ) -> None:
        self._identifier = identifier
        self._times_defined = lru_cache(maxsize=100_000)(times_defined)
        self._is_known_shape = lru_cache(maxsize=100_000)(self._knows_shape)
        self._lower_case_acronyms = [
            word for word, verdict in identifier.rules.items() if verdict and word.islower()
        ]
        self._in_chunk = lru_cache(maxsize=100_000)(self._find_in_chunk)
        self._count_parts = lru_cache(maxsize=100_000)(self._parts_of_acronym)

    def spans(
        self, text: str, defined: Collection[str] = (), settled: Iterable[Span] = ()
    ) -> list[Span]:
        """In text order, and apart. The `defined` forms count whatever they look like.

        The `settled` spans are among the result, the earlier winning where they overlap.
        """
        text = with_plain_marks(text)
        shapes = (*self._identified(text), *self._known_shapes(text))
        found = [*units_in(text), *(span for span in shapes if not self._is_other(text, span))]
        for form in (*defined, *self._lower_case_acronyms):
            # Every "P" of a text that defines one is more often a P value than not.
            if len(form) > 1 and (form.isupper() or form.lower() not in STOP_WORDS):
                found += (
                    span
                    for variant in {form, base_form(form), form + "s"}
                    for span in occurrences(text, variant)
                    if not is_lookalike(text, span, is_defined=True)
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

    def _is_other(self, text: str, span: Span) -> bool:
        is_ruled_in = self._identifier.rules.get(text[span[0] : span[1]], False)
        return is_lookalike(text, span, is_defined=is_ruled_in)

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
            for start, end in outside:
                yield position + start, position + end

    def _known_shapes(self, text: str) -> Iterator[Span]:
        for shape in _IF_KNOWN.finditer(text):
            if self._is_known_shape(shape[0]):
                is_unit = shape[0].islower() and follows_amount(text, shape.start())
                if not is_unit:
                    yield shape.span()

    def _knows_shape(self, form: str) -> bool:
        first = form.partition(" ")[0].lower()
        if first in dictionary() or first in STOP_WORDS or not self._identifier.rules.get(form, 1):
            return False
        is_common = form.isalpha() and vocabulary().share_of_passages(form) > _RARE_SHARE
        return not is_common and self._times_defined(form) >= 1

    def _find_in_chunk(self, chunk: str) -> tuple[list[Span], ...]:
        """The acronyms between two spaces, inside parentheses and outside them."""
        if _ADDRESS.search(chunk):
            return [], []
        parts = [part.span() for part in _PART.finditer(chunk)]
        return tuple(list(self._join(chunk, parts, bracketed)) for bracketed in (True, False))

    def _join(self, chunk: str, parts: list[Span], bracketed: bool) -> Iterator[Span]:
        """Keeps RT-PCR and IL-6 whole, and takes HIV alone out of HIV-infected."""
        index = 0
        while index < len(parts):
            start = parts[index][0]
            ends = [parts[index][1]]
            for next_start, next_end in parts[index + 1 : index + _MOST_PARTS]:
                if chunk[ends[-1] : next_start] != "-":
                    break
                ends.append(next_end)
            count = self._count_parts(tuple([chunk[start:end] for end in ends]), bracketed)
            if count:
                yield start, ends[count - 1]
            index += count or 1

    def _parts_of_acronym(self, prefixes: tuple[str, ...], bracketed: bool) -> int:
        """How many hyphenated parts make the acronym that starts here; none if there is none."""
        rules = self._identifier.rules
        parts = [later[len(earlier) + 1 :] for earlier, later in pairwise(prefixes)]
        for count in range(len(prefixes), 1, -1):
            compound, last = prefixes[count - 1], parts[count - 2]
            if rules.get(compound) is False:
                return 0
            # One definition of "HIV-infected" may be a slip.
            enough = OFTEN if last in dictionary() and len(last) > 3 else 1
            if compound in rules or (
                not compound.islower() and self._times_defined(compound) >= enough
            ):
                return count
        return self._parts_by_looks([prefixes[0], *parts], bracketed)

    def _parts_by_looks(self, parts: list[str], bracketed: bool) -> int:
        """Parts join unless one is a well-known acronym, which is better expanded alone."""

        def joins(part: str) -> bool:
            is_well_known = len(part) > 2 and self._times_defined(part) >= OFTEN
            return self._is_acronym(part, bracketed) and not is_well_known

        first, *rest = parts
        if _PREFIX.fullmatch(first):
            # The letter of G-CSF changes what CSF means, however well known that is.
            if not (rest and self._is_acronym(rest[0], bracketed)):
                return 0
            return 2 + len([*takewhile(_SUFFIX.fullmatch, rest[1:])])
        if not self._is_acronym(first, bracketed):
            return 0
        if NUMERAL.fullmatch(first):
            return 1
        if not joins(first):
            return 2 if rest and _SUFFIX.fullmatch(rest[0]) else 1
        return 1 + len([*takewhile(lambda part: _SUFFIX.fullmatch(part) or joins(part), rest)])

    def _is_acronym(self, word: str, bracketed: bool) -> bool:
        if word.islower() or word.isdigit() or word in SECTION_HEADINGS:
            return False
        if word in self._identifier.rules or len(word) < 2:
            return self._identifier.is_acronym(word, bracketed)
        if word.istitle() and word.lower() in dictionary():
            return False
        if self._times_defined(word) >= (OFTEN if is_name(word) else 1):
            return word.isupper() or word.lower() not in STOP_WORDS
        is_symbol = _SYMBOL.fullmatch(word) and word.rstrip(digits).lower() not in dictionary()
        return self._identifier.is_acronym(word, bracketed) or bool(is_symbol)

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


def train_identifier(documents: Iterable[Document]) -> Identifier:
    """The shipped identifier, trained further on undisputed decisions on mentions.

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
    return Identifier.shipped().trained(examples, verdicts)
