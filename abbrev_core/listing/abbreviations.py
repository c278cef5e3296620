"""A document's abbreviations in alphabetical order, each with its remarks."""

import re
import string
from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass
from itertools import accumulate

from abbrev_core.expansion.language.spellings import (
    base_form,
    glossary_key,
    same_meaning,
    spelling_key,
)
from abbrev_core.listing.regions import Region, Regions
from abbrev_core.listing.undefined import undefined_acronyms
from abbrev_core.progress import Progress, silent
from abbrev_core.records import Document, Pair, Span

NEVER_DEFINED = "never defined"
USED_BEFORE = "used before its definition"
DEFINED_TWICE = "defined twice"
TWO_WAYS = "defined in two ways"
NEVER_USED = "never used again"
NOT_IN_TEXT = "in the authors' list but not in the text"
NOT_IN_LIST = "not in the authors' list"

_RUNNING_TEXT = ("abstract", "body")
_HYPHEN = "[-‐‑–−]"
_NESTED = re.compile(r"[A-Z]\W?[A-Z]")
# A suggestion that is less sure than this is listed, but is no ground for calling a paper at odds.
_SURE = 0.8
_LONGEST_TITLE = 300
# A term with more words than this belongs to a glossary of concepts.
_MOST_WORDS = 3


@dataclass(frozen=True, slots=True)
class Abbreviation:
    short_form: str
    # Empty if it is never defined.
    long_form: str
    # How often it stands in the text, apart from its definitions.
    uses: int
    remarks: tuple[str, ...]
    # Where to look: the place of the first remark, or else of the definition.
    span: Span


@dataclass(frozen=True, slots=True)
class Listing:
    id: str
    title: str
    abbreviations: tuple[Abbreviation, ...]


def listing_of(document: Document, progress: Progress = silent) -> Listing:
    """From the document's pairs as they stand: all but the rejected ones count."""
    paper = _Paper(document)
    found, groups = paper.undefined(), paper.groups()
    for done, pairs in enumerate(groups):
        progress("Listing abbreviations", done / len(groups))
        found.append(paper.defined(pairs))
    found.sort(key=lambda each: (glossary_key(each.short_form), each.short_form))
    title = " ".join(document.text[: _LONGEST_TITLE + 1].partition("\n")[0].split())
    return Listing(document.id, title if len(title) < _LONGEST_TITLE else "", tuple(found))


def _key(short_form: str) -> str:
    """Equal for "IL-6" and "IL6", and for a plural. Case counts: it tells a gene from a protein."""
    return re.sub(rf"{_HYPHEN}|[\s.]|['’](?=s$)", "", base_form(short_form)) or short_form


def _one_line(text: str) -> str:
    return " ".join(text.split())


class _Paper:
    def __init__(self, document: Document) -> None:
        self._document, self._text = document, document.text
        self._regions = Regions(document)
        standing = {pair.spans: pair for pair in document.pairs if pair.status != "rejected"}
        pairs = [*standing.values(), *self._unanswered_entries()]
        self._pairs = sorted(filter(self._is_abbreviation, pairs), key=lambda pair: pair.spans)
        self._listed = {glossary_key(p.short_form) for p in pairs if self._region(p) == "list"}
        self._keys = {_key(pair.short_form) for pair in pairs}
        spans = sorted(span for pair in pairs for span in pair.spans)
        self._starts = [start for start, _ in spans]
        self._furthest = list(accumulate((end for _, end in spans), max))

    def _region(self, pair: Pair) -> Region:
        return self._regions.at(pair.short_span[0])

    def _unanswered_entries(self) -> list[Pair]:
        """The authors' list says what it holds, even where the model suggests nothing."""
        answered = sorted(pair.short_span[0] for pair in self._document.pairs)
        entries = []
        for block in self._regions.list_entries():
            start, end = block.span
            tab = self._text.find("\t", start, end)
            is_open = bisect_right(answered, start - 1) == bisect_right(answered, end)
            term = self._text[start:tab]
            is_short_form = len(term) < 6 or not term[1:].islower()
            if is_open and tab > start and is_short_form and len(term.split()) <= _MOST_WORDS:
                entries.append(Pair.at(self._text, (start, tab), [(tab + 1, end)]))
        return entries

    def _is_abbreviation(self, pair: Pair) -> bool:
        """A legend's single letters are only labels of its picture, until they are accepted."""
        is_label = len(pair.short_form) == 1 and self._region(pair) == "legend"
        return not is_label or pair.status != "suggested"

    def _is_in_definition(self, offset: int) -> bool:
        number = bisect_right(self._starts, offset)
        return number > 0 and self._furthest[number - 1] > offset

    def groups(self) -> list[list[Pair]]:
        """The definitions of each short form, in text order."""
        groups: dict[str, list[Pair]] = defaultdict(list)
        # "Treg" and "Tregs", or the list's "Shh" and the text's "SHH", where they mean the same.
        alike: dict[str, list[Pair]] = defaultdict(list)
        for pair in self._pairs:
            key = _key(pair.short_form)
            others = alike[key.casefold().removesuffix("s")]
            if key not in groups:
                same = (other for other in others if same_meaning(other.long_form, pair.long_form))
                groups[key] = groups[_key(twin.short_form)] if (twin := next(same, None)) else []
                others.append(pair)
            groups[key].append(pair)
        return list({id(group): group for group in groups.values()}.values())

    def _occurrences(self, form: str, flags: int = 0) -> list[re.Match[str]]:
        """With its plural, and within compounds such as "anti-TNF", "IL6" and "pSTAT"."""
        pieces = re.findall(r"[^\W\d_]+|\d+|[^\s\-‐‑–−]", base_form(form)) or [form]
        letters = rf"(?:{_HYPHEN}|\s)?".join(map(re.escape, pieces))
        found = re.finditer(rf"{letters}(?:['’]?s)?", self._text, flags)
        return [each for each in found if self._stands_out(each.start(), each.end())]

    def _stands_out(self, start: int, end: int) -> bool:
        """Whether the letters on either side are of another case, and so no part of the word."""
        text = self._text
        edges = (text[start - 1 : start], text[start]), (text[end : end + 1], text[end - 1])
        is_word = text[start + 1 : end].islower() or end - start == 1
        return not any(
            outer.isascii() and outer.isalpha() and (is_word or outer.isupper() == inner.isupper())
            for outer, inner in edges
        )

    def _is_plain_use(self, found: re.Match[str]) -> bool:
        """Not a part of another abbreviation, nor a letter that may be anything."""
        start, end = found.span()
        before, after = self._text[max(start - 12, 0) : start], self._text[end : end + 12]
        is_joined = re.search(rf"(?:\w|[A-Z\d]{_HYPHEN}|/)$", before) or re.match(
            rf"\w|{_HYPHEN}[A-Z\d]", after
        )
        is_word = found[0].istitle() and len(found[0]) < 3
        return len(found[0]) > 1 and not is_joined and not is_word

    def defined(self, pairs: list[Pair]) -> Abbreviation:
        in_text = [pair for pair in pairs if self._region(pair) != "list"]
        running = [pair for pair in in_text if self._region(pair) in _RUNNING_TEXT]
        first = min([*running, *in_text, *pairs], key=lambda pair: not _is_sure(pair))
        own = {pair.short_span[0] for pair in pairs}
        forms = {base_form(pair.short_form) for pair in pairs}
        forms |= {form[:-1] for form in forms if len(form) > 3 and form.endswith("s")}
        found = {each.start(): each for form in sorted(forms) for each in self._occurrences(form)}
        uses = [found[at] for at in sorted(found.keys() - own) if self._regions.at(at) != "list"]

        remarks: dict[str, Span] = {}
        early = (use for use in uses if running and use.start() < in_text[0].short_span[0])
        for use in early:
            is_prose = self._regions.at(use.start()) in _RUNNING_TEXT
            if is_prose and self._is_plain_use(use) and not self._is_in_definition(use.start()):
                remarks[USED_BEFORE] = use.span()
                break
        remarks |= self._repeats(first, pairs)
        if running and not uses and len(first.short_form) > 1:
            remarks[NEVER_USED] = first.short_span
        if not (in_text or uses or self._is_used_in_any_case(first)):
            remarks[NOT_IN_TEXT] = first.short_span
        if running:
            remarks |= self._if_unlisted(first.short_form, first.short_span)
        span = next(iter(remarks.values()), first.short_span)
        forms_shown = _one_line(first.short_form), _one_line(first.long_form)
        return Abbreviation(*forms_shown, len(uses), tuple(remarks), span)

    def _is_used_in_any_case(self, pair: Pair) -> bool:
        """An entry may also give several forms, as "Val, V" does, or a pattern: "E[number]"."""
        if re.search(r"#|\[[a-zN]+\]", pair.short_form):
            return True
        forms = [form for form in pair.short_form.split(", ") if len(form) > 2]
        found = (each for form in forms for each in self._occurrences(form, re.I))
        return any(self._regions.at(each.start()) != "list" for each in found)

    def _repeats(self, first: Pair, pairs: list[Pair]) -> dict[str, Span]:
        """The abstract, the body and each legend must stand alone, so each may define it once."""
        pairs = [pair for pair in pairs if pair is first or _is_sure(pair)]
        others: list[Pair] = []
        for pair in pairs:
            if len(others) < 5 and not any(_agree(pair, other) for other in (first, *others)):
                others.append(pair)
        if others:
            ways = " and ".join(f"“{_one_line(pair.long_form)}”" for pair in others)
            name = TWO_WAYS if len(others) == 1 else "defined in several ways"
            return {f"{name}: also {ways}": others[0].short_span}
        places: dict[int | None, set[Span]] = defaultdict(set)
        for pair in pairs:
            if self._region(pair) == "body":
                places[None].add(pair.short_span)
            elif self._region(pair) == "abstract":
                # A paper may have several summaries, so here only a paragraph's repeats count.
                places[self._text.rfind("\n", 0, pair.short_span[0])].add(pair.short_span)
        most: list[Span] = max(map(sorted, places.values()), key=len, default=[])
        if len(most) > 1:
            return {DEFINED_TWICE if len(most) == 2 else f"defined {len(most)} times": most[1]}
        return {}

    def _if_unlisted(self, form: str, span: Span) -> dict[str, Span]:
        keys = {key := glossary_key(form), key + "s", key.removesuffix("s")}
        return {NOT_IN_LIST: span} if self._listed and not keys & self._listed else {}

    def undefined(self) -> list[Abbreviation]:
        meanings = {
            base_form(mention.text): mention.expansion or ""
            for mention in self._document.mentions
            if mention.status not in ("suggested", "rejected")
        }
        known = {key.casefold() for key in self._keys}
        return [
            Abbreviation(
                form,
                _one_line(meanings.get(form, "")),
                len(spans),
                (NEVER_DEFINED, *self._if_unlisted(form, spans[0])),
                spans[0],
            )
            for form, spans in undefined_acronyms(self._document, self._regions).items()
            if not _is_made_of(form, known)
            and not all(self._is_in_definition(start) for start, _ in spans)
        ]


def _is_made_of(form: str, known: set[str]) -> bool:
    """Whether it is a known form, a compound with one, or one with a prefix, as "hMSC" is."""
    pieces = re.split(_HYPHEN, form)
    readings = (form, *pieces, *(piece.lstrip(string.ascii_lowercase) for piece in pieces))
    return any(_key(reading).casefold() in known for reading in readings)


def _is_sure(pair: Pair) -> bool:
    return pair.status != "suggested" or pair.confidence is None or pair.confidence >= _SURE


def _agree(pair: Pair, other: Pair) -> bool:
    """Not two meanings, if one only adds words or spells out a short form that the other holds."""
    shorter, longer = sorted((p.long_form for p in (pair, other)), key=len)
    if spelling_key(shorter) in spelling_key(longer) or same_meaning(shorter, longer):
        return True
    words = [word for word in shorter.split() if not _NESTED.search(word)]
    has_nested = 0 < len(words) < len(shorter.split())
    return has_nested and all(spelling_key(word) in spelling_key(longer) for word in words)
