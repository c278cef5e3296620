"""What a model keeps from curators word for word: pairs to suggest or leave out, and bans."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, product
from typing import Literal, NamedTuple, Self

from abbrev_core.extraction.tables.characters import CLOSERS, OPENERS
from abbrev_core.extraction.tables.layouts import REACH
from abbrev_core.records import Pair, Span, fold, overlap

Forms = tuple[str, str]

# Kinds of pair that a project may ban. The names are stored in models, and shown to curators.
KINDS_OF_PAIR: dict[str, Callable[[Pair], bool]] = {
    "all-lower-case short forms": lambda pair: pair.short_form.islower(),
    "one-character short forms": lambda pair: len(pair.short_form) == 1,
    "short forms with full stops": lambda pair: "." in pair.short_form,
    "short forms of several words": lambda pair: len(pair.short_form.split()) > 1,
    "plural short forms": lambda pair: bool(re.search(r"[A-Z\d]s$", pair.short_form)),
    "short forms with Greek letters": lambda pair: bool(re.search("[Α-ω]", pair.short_form)),
    "short forms that start with a digit": lambda pair: pair.short_form[:1].isdigit(),
    "short forms with digits": lambda pair: any(map(str.isdigit, pair.short_form)),
    "short forms with a hyphen or slash": lambda pair: bool(re.search("[-‐‑–/]", pair.short_form)),
    "capitalised words as short forms": lambda pair: bool(
        re.fullmatch("[A-Z][a-z]+", pair.short_form)
    ),
    "short forms that start in lower case": lambda pair: pair.short_form[:1].islower(),
    "long forms in several fragments": lambda pair: len(pair.long_spans) > 1,
    "long forms that follow their short form": lambda pair: pair.long_spans[0] > pair.short_span,
    "capitalised names as long forms": lambda pair: bool(
        re.fullmatch(r"[A-Z]\S*(\s+([A-Z]\S*|of|for|and|the|on|in))+", pair.long_form)
    ),
    "one-word long forms": lambda pair: pair.long_form.isalpha(),
    "two-character short forms": lambda pair: len(pair.short_form) == 2,
    "short forms of six characters or more": lambda pair: len(pair.short_form) > 5,
}


class Rule(NamedTuple):
    """One rule, as curators see it in a list. A ban and a function word have no `long` side."""

    sort: Literal["ban", "substitution", "function word", "suggest", "leave out"]
    short: str
    long: str = ""


_WORD = re.compile(r"[^\W_]+")
_CAPITALS = re.compile(r"\b[A-Z]{2,}\b")
_SHORT_TOKEN = re.compile(r"(?<![\w-])[a-z]?[A-Z]{2}[\w-]+")
_OPEN = rf"\s*[{re.escape(OPENERS)}]\s*[\"“‘']?"
_CLOSE = rf"(?=[\"”’']?\s*(?:[{re.escape(CLOSERS)};]|[,:]\s))"


@dataclass(frozen=True, order=True)
class KnownPair:
    """A pair as a curator marked it: its pieces in text order, and what stood between them."""

    pieces: tuple[str, ...]
    short_position: int
    between: tuple[str, ...]
    # A curator moved its edges. They then hold for its twins too: those of LVH for RVH.
    corrected: bool = False

    @classmethod
    def of(cls, text: str, pair: Pair) -> Self:
        spans = sorted(pair.spans)
        pieces = (text[slice(*span)] for span in spans)
        between = (text[left[1] : right[0]] for left, right in pairwise(spans))
        # Forms that are far apart, or one inside the other, have no layout worth looking for.
        usable = all(0 <= right[0] - left[1] <= REACH for left, right in pairwise(spans))
        gaps = tuple(between) if usable else ()
        return cls((*pieces,), spans.index(pair.short_span), gaps, pair.status == "corrected")

    @property
    def short_form(self) -> str:
        return self.pieces[self.short_position]

    @property
    def forms(self) -> Forms:
        rest = self.pieces[: self.short_position] + self.pieces[self.short_position + 1 :]
        return self.short_form, fold(" ".join(rest))

    @cached_property
    def _patterns(self) -> list[re.Pattern[str]]:
        short = f"(?P<short>{re.escape(self.short_form)})"
        long = _loosely(self.forms[1], group=True)
        layouts = [long + _OPEN + short + _CLOSE, short + _OPEN + long + _CLOSE]
        if self.between:
            groups = [_loosely(piece, group=True) for piece in self.pieces]
            groups[self.short_position] = short
            gaps = [rf"\s*{_loosely(gap)}\s*" if gap.strip() else r"\s*" for gap in self.between]
            seen = "".join(group + gap for group, gap in zip(groups, [*gaps, ""], strict=True))
            opens = any(mark in self.between[-1] for mark in OPENERS)
            # A rule for "(E2)" must not match "(E2-beta)".
            layouts.append(seen + (r"(?![\w+/-])" if opens else r"(?!\w)"))
        return [re.compile(rf"(?<!\w){layout}") for layout in layouts]

    def twins(self, short: str, words: set[str], text: str) -> Iterator["KnownPair"]:
        """This pair for a short form that differs in one letter, with another word for it.

        `text` is folded, and has these `words`.
        """
        [(old, new)] = ((a, b) for a, b in zip(self.short_form, short, strict=True) if a != b)
        own_words = set(_WORD.findall(self.forms[1]))
        replaced = [word for word in own_words if word[0] == old.lower() and len(word) > 2]
        kept = [word for word in own_words if word[0] != old.lower() and len(word) > 2]
        if not (kept and words.issuperset(kept)):
            return
        for word, other in product(
            sorted(replaced), sorted(w for w in words if w[0] == new.lower())
        ):

            def changed(part: str, word: str = word, other: str = other) -> str:
                # A nested short form, as in "(LV)", changes its letter too.
                part = _CAPITALS.sub(lambda capitals: capitals[0].replace(old, new), part)
                return re.sub(rf"(?i)\b{word}\b", other, part)

            pieces = [*map(changed, self.pieces)]
            pieces[self.short_position] = short
            if all(fold(piece) in text for piece in pieces):
                yield KnownPair((*pieces,), self.short_position, (*map(changed, self.between),))

    def find(self, text: str) -> Iterator[Pair]:
        for pattern in self._patterns:
            for match in pattern.finditer(text):
                short = match.span("short")
                spans = (match.span(group + 1) for group in range(pattern.groups))
                yield Pair.at(text, short, (span for span in spans if span != short))


def _masks(short: str) -> list[str]:
    """The short form with each of its capitals hidden in turn."""
    return [f"{short[:at]}\0{short[at + 1 :]}" for at, mark in enumerate(short) if mark.isupper()]


def _loosely(phrase: str, group: bool = False) -> str:
    words = r"\s+".join(map(re.escape, phrase.split()))
    return f"((?i:{words}))" if group else f"(?i:{words})"


@dataclass(frozen=True)
class Rules:
    # Pairs that curators added or corrected, or that the model would miss.
    known: tuple[KnownPair, ...] = ()
    # Rejected and never accepted.
    blocked: frozenset[Forms] = frozenset()
    # Suggestions in whose place a curator put a known pair.
    overruled: frozenset[Forms] = frozenset()
    # Names from KINDS_OF_PAIR.
    banned_kinds: tuple[str, ...] = ()
    # What stands in the short form, and for which word.
    substitutions: tuple[tuple[str, str], ...] = ()

    def listed(self) -> list[Rule]:
        return [
            *(Rule("ban", kind) for kind in self.banned_kinds),
            *(Rule("substitution", *sides) for sides in self.substitutions),
            *(Rule("suggest", *forms) for forms in sorted({pair.forms for pair in self.known})),
            *(Rule("leave out", *forms) for forms in sorted(self.blocked)),
        ]

    def without(self, deleted: Collection[Rule]) -> Self:
        return replace(
            self,
            known=tuple(p for p in self.known if ("suggest", *p.forms) not in deleted),
            blocked=frozenset(f for f in self.blocked if ("leave out", *f) not in deleted),
            banned_kinds=tuple(k for k in self.banned_kinds if ("ban", k, "") not in deleted),
            substitutions=tuple(
                s for s in self.substitutions if ("substitution", *s) not in deleted
            ),
        )

    def objection(self, pair: Pair) -> str:
        """Why curators would not want this suggestion, if they would not."""
        if self.blocked and pair.forms in self.blocked:
            return "This pair was rejected elsewhere."
        if self.banned_kinds and (kind := self.ban(pair)):
            return f"This project leaves out {kind}."
        return ""

    def ban(self, pair: Pair) -> str:
        """The banned kind that the pair is of, if any."""
        return next((kind for kind in self.banned_kinds if KINDS_OF_PAIR[kind](pair)), "")

    @cached_property
    def _known_by_word(self) -> dict[str, list[KnownPair]]:
        index = defaultdict(list)
        for known in self.known:
            index[max(_WORD.findall(known.short_form), key=len, default="")].append(known)
        return index

    @cached_property
    def _corrected_by_mask(self) -> dict[str, list[KnownPair]]:
        index = defaultdict(list)
        for known in self.known:
            for mask in _masks(known.short_form) if known.corrected else ():
                index[mask].append(known)
        return index

    def twins_in(self, text: str) -> Iterator[Pair]:
        index = self._corrected_by_mask
        shorts = sorted(set(_SHORT_TOKEN.findall(text))) if index else []
        near = [(s, k) for s in shorts for mask in _masks(s) for k in index.get(mask, ())]
        if near := [(short, known) for short, known in near if known.short_form != short]:
            words = set(_WORD.findall(folded := fold(text)))
            for short, known in near:
                for twin in known.twins(short, words, folded):
                    yield from (pair for pair in twin.find(text) if self._allows(pair))

    def _allows(self, twin: Pair) -> bool:
        return not self.objection(twin) and twin.forms not in self.overruled

    def known_in(self, text: str) -> list[Pair]:
        """Where the text defines a known pair; of those for one short form, the longest."""
        if not self.known:
            return []
        found: dict[Span, Pair] = {}
        for word in sorted(self._known_by_word.keys() & {"", *_WORD.findall(text)}):
            for known in self._known_by_word[word]:
                for pair in known.find(text):
                    rival = found.get(pair.short_span)
                    if rival is None or len(pair.long_form) > len(rival.long_form):
                        found[pair.short_span] = pair
        for pair in self.twins_in(text):
            found.setdefault(pair.short_span, pair)
        return list(found.values())

    def prefers(self, suggestion: Pair, known: Pair) -> bool:
        """Whether a suggestion is kept rather than a known pair for the same short form.

        A rule for "embryo fibroblasts (MEFs)" must not displace "mouse embryo fibroblasts".
        """
        initials = "".join(word[0] for word in _WORD.findall(suggestion.long_form.lower()))
        letters = "".join(_WORD.findall(suggestion.short_form.removesuffix("s").lower()))
        return suggestion.spans == known.spans or (
            len(suggestion.long_form) > len(known.long_form)
            and overlap(suggestion.long_spans[-1], known.long_spans[-1])
            and initials == letters
            and suggestion.forms not in self.overruled
        )
