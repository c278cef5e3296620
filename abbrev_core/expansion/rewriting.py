"""A text with its acronyms spelled out."""

import re
from collections.abc import Iterator

from abbrev_core.expansion.expander import Expanded
from abbrev_core.expansion.language.units import unit_at
from abbrev_core.expansion.language.words import mid_sentence, starts_sentence, with_plain_marks
from abbrev_core.records import Document, Mention

# A wrong word in a text misleads more than an acronym that is left, so doubt leaves it.
_LEAST_OF_A_DEFINITION, _LEAST_OF_A_SENSE = 0.8, 0.95
_JOINED = re.compile(r"[A-Z\d]-\0|\0-(?![a-z]{2}|[\s,])")
_ARTICLE = re.compile(r"(?:(?<=\s)|^)([Aa])n? $")
_VOWEL_SOUND = re.compile(
    r"(?!uni(?![nm])|u[rst][aeiou]|eu|one\b|ubiq)[aeiouα]|hour|hon[eo]|heir|[fhlmnrsx]-|8|1[18]\b",
    re.IGNORECASE,
)


def replaced(document: Document, expanded: Expanded) -> Iterator[Mention]:
    """The mentions to spell out. Definitions, units and doubtful uses stay as they are written."""
    text = document.text
    pairs = [pair for pair in document.pairs if pair.status != "rejected"]
    kept = bytearray(len(text))
    for start, end in (*(span for pair in pairs for span in pair.spans), *expanded.spelled_out):
        kept[start:end] = b"\1" * (end - start)
    cursor = 0
    for mention in expanded.mentions:
        start, end = mention.span
        if start < cursor or kept.find(1, start, end) >= 0 or unit_at(text, mention.span):
            continue
        phrase = mention.expansion
        if phrase and _is_sure(text, mention) and not _repeats(text, start, end, phrase):
            cursor = end
            yield mention


def rewrite(document: Document, expanded: Expanded) -> str:
    text, pieces, cursor = document.text, [], 0
    for mention in replaced(document, expanded):
        start, end = mention.span
        phrase, before = mention.expansion or "", text[cursor:start]
        if starts_sentence(text, start):
            phrase = (
                phrase[0].upper() + phrase[1:]
                if phrase[:2].isalpha() and phrase[:2].islower()
                else phrase
            )
        elif mention.status == "suggested" and mention.source != "global":
            phrase = mid_sentence(phrase)
        article = _ARTICLE.search(before, max(0, len(before) - 3))
        # A capital A amid a sentence is a name, as in "vitamin A".
        if article and (article[1] == "a" or starts_sentence(text, cursor + article.start())):
            before = before[: article.end(1)] + ("n " if _VOWEL_SOUND.match(phrase) else " ")
        pieces += [before, phrase]
        cursor = end
    return "".join(pieces) + text[cursor:]


def _is_sure(text: str, mention: Mention) -> bool:
    if mention.status != "suggested":
        return mention.status != "rejected"
    if mention.source == "global" and _is_part_of_a_name(text, *mention.span):
        return False
    least = _LEAST_OF_A_SENSE if mention.source == "global" else _LEAST_OF_A_DEFINITION
    return mention.confidence is None or mention.confidence >= least


def _is_part_of_a_name(text: str, start: int, end: int) -> bool:
    """As in Bcl-xL and NCI-H1975, but not in "HIV-infected" or "anti-TNF"."""
    before, after = text[max(0, start - 3) : start], text[end : end + 4]
    return bool(_JOINED.search(with_plain_marks(f"{before}\0{after}")))


def _repeats(text: str, start: int, end: int, phrase: str) -> bool:
    """Whether the phrase already stands beside the acronym, as in a definition that was missed."""
    reach, phrase = len(phrase) + 4, phrase.lower()
    return any(
        phrase in side.lower()
        for side in (text[max(0, start - reach) : start], text[end : end + reach])
    )
