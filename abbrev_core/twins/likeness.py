"""Whether two documents are texts of one paper.

Databases add to a text, such as a heading or a copyright line, and spell it in their own ways.
Papers that follow one template put other names and numbers in the same places.
"""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import cached_property
from itertools import pairwise
from typing import Literal

from abbrev_core.hashes import text_key, text_number
from abbrev_core.records import Document

# A copy says nothing that the other lacks. A relative is of the same paper, but worth having too:
# a full text beside its abstract, or one abstract that two journals have printed.
Likeness = Literal["copy", "relative"]

LONGEST_TITLE = 400
# Shorter texts can be much alike by chance.
_FEWEST_WORDS = 30
_FEWEST_WORDS_OF_AN_ABSTRACT = 10
# From so many characters on it is a full text, which a PDF and XML never give word for word.
_FULL_TEXT = 6000
_COMPARED_CHARACTERS = 60_000
# Shares of the shorter text's pairs of neighbouring words that the other has too.
_ALL_BUT_MISPRINTS, _NEARLY_ALL, _MOST = 0.9, 0.8, 0.5
# A text that adds more than this share to another is worth having too.
_MOST_ADDED = 0.2
_WORDS_FOR_ONE_MISPRINT = 60
_LONGEST_NOTICE = 500

_NOTICE = re.compile(
    r"(?:(?<=[.!?)\]\n])\s*(?:(?:Crown )?Copyright\b(?=\W*(?:©|\([cC]\)|\d{4}|by |The ))"
    r"|\([cC]\) ?(?:19|20)\d\d|\(Psyc\w+ Database Record|Published by |All rights reserved"
    r"|This article is protected by copyright)|\s*©).*",
    re.DOTALL,
)
_SIGNS_OF_A_NOTICE = ("©", "opyright", "(c)", "(C)", "ights reserved", "Published by")
_HEADING = re.compile(r"(?:^|(?<=[.?!] ))[A-Z][A-Za-z ,/&]{2,40}:(?= )", re.MULTILINE)
_PMID = re.compile(r"[1-9][0-9]{6,7}")
_NUMBER = re.compile("[0-9]+")
_WORD = re.compile(r"[^\W\d_]+|\d+")
_ACCENT_OR_GREEK = re.compile("[\u0300-\u036fα-ω]")


def without_notice(text: str) -> str:
    """Less the copyright line at its end."""
    start = max(len(text) - _LONGEST_NOTICE, text.find("\n") + 1, 1)
    end = text[start:]
    for sign in _SIGNS_OF_A_NOTICE:
        if sign in end:
            found = _NOTICE.search(text, start)
            return text[: found.start()] if found else text
    return text


def _spelled_out(found: re.Match[str]) -> str:
    name = unicodedata.name(found[0]).lower()
    return f" {name.split()[-1]} " if name.startswith("greek") else ""


def words_of(text: str) -> list[str]:
    if not text.isascii():
        text = _ACCENT_OR_GREEK.sub(_spelled_out, unicodedata.normalize("NFKD", text).casefold())
    return _WORD.findall(text.lower())


def outside_id(document: Document, name: Literal["pmid", "doi"]) -> str:
    return str(document.meta.get(name) or "").strip().lower()


class Wording:
    """What is compared of a document."""

    def __init__(self, document: Document) -> None:
        self.pmid, self.doi = outside_id(document, "pmid"), outside_id(document, "doi")
        # A file may give a PMID as a plain id. That can tell two records apart, but not join them.
        self.likely_pmid = self.pmid or (document.id if _PMID.fullmatch(document.id) else "")
        self.text = without_notice(document.text)
        first, _, rest = self.text.strip().partition("\n")
        self._title, self._body = (first, rest) if len(first) <= LONGEST_TITLE else ("", self.text)
        self.is_one_line = not self._body

    @property
    def has_abstract(self) -> bool:
        fewest = _FEWEST_WORDS_OF_AN_ABSTRACT
        return len(self._body.split(maxsplit=fewest)) >= fewest

    @cached_property
    def title(self) -> list[str]:
        return words_of(self._title)

    @cached_property
    def words(self) -> list[str]:
        return self.title + words_of(_HEADING.sub("", self._body[:_COMPARED_CHARACTERS]))

    @cached_property
    def numbers(self) -> list[str]:
        return _NUMBER.findall(unicodedata.normalize("NFKD", self.text[:_COMPARED_CHARACTERS]))

    @cached_property
    def letters(self) -> str:
        return "".join(self.words)


def paper_keys(document: Document) -> set[int]:
    """What a model keeps of a document, so as to know its twins where the text is not at hand."""
    own = Wording(document)
    names = [f"words {own.letters}"] if len(own.words) >= _FEWEST_WORDS else []
    if own.pmid:
        names.append(f"pmid {own.pmid}")
    if own.doi:
        names.append(f"doi {own.doi} {''.join(own.title)}")
    return {text_key(document.text), text_key(own.text), *map(text_number, names)}


def likeness(first: Wording, second: Wording) -> Likeness | None:
    short, long = sorted((first, second), key=lambda each: len(each.text))
    same_pmid = bool(short.pmid) and short.pmid == long.pmid
    other_pmid = bool(short.pmid and long.pmid) and not same_pmid
    same_doi = bool(short.doi) and short.doi == long.doi and not other_pmid
    # All the abstracts of a conference can have one DOI, and all passages of a paper one PMID.
    if same_pmid or same_doi:
        if short.text == long.text or _is_alike(short, long):
            return "relative" if _is_part_of(short, long) else "copy"
        if same_pmid or _same_title(short, long):
            return "relative"
    found = _by_text(short, long)
    ids = ((short.likely_pmid, long.likely_pmid), (short.doi, long.doi))
    is_cited_apart = any(one and other and one != other for one, other in ids)
    return "relative" if found and is_cited_apart else found


def _is_alike(short: Wording, long: Wording) -> bool:
    """Enough for two records with one PMID or DOI. One title may be a translation."""
    if _same_title(short, long):
        return _shared(short, long) >= _MOST
    is_long = len(short.words) >= 2 * _FEWEST_WORDS
    return is_long and _shared(short, long) >= _NEARLY_ALL and not _other_numbers(short, long)


def _by_text(short: Wording, long: Wording) -> Likeness | None:
    if short.text == long.text:
        return _of_equal_texts(short)
    if not _titles_allow(short, long):
        return None
    # Most texts of one template end here, before their words are split.
    if len(long.text) < _FULL_TEXT and not _is_part_of(short, long) and _other_numbers(short, long):
        return None
    if short.letters == long.letters and len(long.text) <= _COMPARED_CHARACTERS:
        return _of_equal_texts(short)
    if len(short.words) < _FEWEST_WORDS:
        return None
    shared = _shared(short, long)
    if shared >= _NEARLY_ALL and (_is_part_of(short, long) or not _fill_one_template(short, long)):
        # What lies past the compared part may be anything.
        is_compared = len(long.text) <= _COMPARED_CHARACTERS
        adds_little = is_compared and len(long.words) <= (1 + _MOST_ADDED) * len(short.words)
        return "copy" if adds_little and shared >= _ALL_BUT_MISPRINTS else "relative"
    return "relative" if shared >= _MOST and len(short.text) >= _FULL_TEXT else None


def _of_equal_texts(own: Wording) -> Likeness:
    """Letters that have one title and no abstract are equal texts, yet each is a record."""
    return "copy" if own.has_abstract else "relative"


def _titles_allow(short: Wording, long: Wording) -> bool:
    if any(own.is_one_line or not own.title for own in (short, long)):
        return True
    if _same_title(short, long) or _is_misprinted_title(short, long):
        return True
    # A PDF can have the journal's name above the title.
    is_full_text = len(long.text) > 4 * len(short.text) or len(short.text) >= _FULL_TEXT
    return is_full_text and (_has_title_of(short, long) or _has_title_of(long, short))


def _same_title(first: Wording, second: Wording) -> bool:
    """Some databases add a subtitle, or the title in another language."""
    short, long = sorted((first.title, second.title), key=len)
    begins_alike = len(short) >= 5 and long[: len(short)] == short and not long[-1].isdigit()
    return bool(short) and (begins_alike or "".join(short) == "".join(long))


def _is_misprinted_title(first: Wording, second: Wording) -> bool:
    one, other = ("".join(set_apart) for set_apart in _differences(first.title, second.title))
    is_word = min(len(one), len(other)) >= 5 and (one + other).isalpha()
    return is_word and SequenceMatcher(None, one, other).ratio() >= 0.85


def _has_title_of(first: Wording, second: Wording) -> bool:
    opening = "".join(words_of(second.text[: 5 * LONGEST_TITLE]))
    return len(first.title) >= 3 and "".join(first.title) in opening


def _is_part_of(short: Wording, long: Wording) -> bool:
    return 2 * len(short.text) <= len(long.text)


def _shared(short: Wording, long: Wording) -> float:
    own = set(pairwise(short.words))
    return len(own.intersection(pairwise(long.words))) / max(len(own), 1)


def _differences(first: list[str], second: list[str]) -> tuple[list[str], list[str]]:
    """The words of each that the other lacks."""
    one, other = set(first), set(second)
    return [w for w in first if w not in other], [w for w in second if w not in one]


def _other_numbers(first: Wording, second: Wording) -> bool:
    """Whether the numbers of neither text are all in the other, in their order."""
    # One database writes 1,000 where another has 1000.
    if "".join(first.numbers) == "".join(second.numbers):
        return False
    fewer, more = sorted((first.numbers, second.numbers), key=len)
    remaining = iter(more)
    return not all(number in remaining for number in fewer)


def _fill_one_template(first: Wording, second: Wording) -> bool:
    """Whether each has numbers, or more words than misprints explain, that the other lacks."""
    if _other_numbers(first, second):
        return True
    one, other = _differences(first.words, second.words)
    # "Non-small" and "nonsmall" are the same letters.
    replaced = min(
        sum(word not in second.letters for word in one),
        sum(word not in first.letters for word in other),
    )
    return replaced > len(first.words) // _WORDS_FOR_ONE_MISPRINT
