"""A text with its acronyms spelled out."""

import re

from abbrev_core.expansion.expander import Expanded
from abbrev_core.expansion.language.standard import unit_at
from abbrev_core.expansion.language.words import mid_sentence, starts_sentence
from abbrev_core.records import Document

_ARTICLE = re.compile(r"(?:(?<=\s)|^)([Aa])n? $")
_VOWEL_SOUND = re.compile(
    r"(?!uni(?![nm])|u[rst][aeiou]|eu|one\b|ubiq)[aeiouα]|hour|hon[eo]|heir|[fhlmnrsx]-|8|1[18]\b",
    re.IGNORECASE,
)


def rewrite(document: Document, expanded: Expanded) -> str:
    """Definitions and units stay as they are written."""
    text = document.text
    pairs = [pair for pair in document.pairs if pair.status != "rejected"]
    kept = bytearray(len(text))
    for start, end in (*(span for pair in pairs for span in pair.spans), *expanded.spelled_out):
        kept[start:end] = b"\1" * (end - start)
    pieces, cursor = [], 0
    for mention in expanded.mentions:
        start, end = mention.span
        usable = (
            mention.status != "rejected" and start >= cursor and not unit_at(text, mention.span)
        )
        if not (usable and mention.expansion) or kept.find(1, start, end) >= 0:
            continue
        phrase = mention.expansion
        before = text[cursor:start]
        if _repeats(text, start, end, phrase):
            continue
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


def _repeats(text: str, start: int, end: int, phrase: str) -> bool:
    """Whether the phrase already stands beside the acronym, as in a definition that was missed."""
    reach, phrase = len(phrase) + 4, phrase.lower()
    return any(
        phrase in side.lower()
        for side in (text[max(0, start - reach) : start], text[end : end + reach])
    )
