"""Long forms read off the words beside an acronym, by the longest common subsequence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import LCSseq

from abbrev_core.expansion.language.spellings import letters_of
from abbrev_core.expansion.language.words import LINKING_WORDS, STOP_WORDS
from abbrev_core.records import Span

_WORD = re.compile(r"[^\W_]+(?:['’]s\b)?")
# A window is one phrase, set off from the acronym by a space and at most one mark.
_BESIDE = re.compile(r"(?: ?[,:=(\[–—] ?| )((?:[^\W_]|[ '’‐-])+)")
_CHARACTERS_A_WORD = 22
_MOST_OCCURRENCES = 20


@dataclass(frozen=True, slots=True)
class Window:
    """A stretch of text that may spell an acronym out."""

    span: Span
    # The occurrence that it stands beside.
    acronym: Span
    # The share of the acronym's letters that the subsequence covers.
    score: float
    is_beyond_chance: bool


def lcs_score(letters: str, candidate: str) -> float:
    return LCSseq.similarity(letters, candidate) / len(letters)


def _windows(text: str, spans: Sequence[Span], letters: str) -> Iterator[tuple[Span, list[Span]]]:
    """The words on either side of each occurrence, as many as the acronym has letters.

    Stop words and numbers do not count. A window starts at a word with the acronym's first letter.
    """
    size, reach = len(letters), _CHARACTERS_A_WORD * len(letters)
    acronym = text[spans[0][0] : spans[0][1]]

    def counted(start: int, end: int) -> list[Span]:
        return [
            word.span()
            for word in _WORD.finditer(text, start, end)
            if word[0].lower() not in LINKING_WORDS and not word[0].isdigit()
        ]

    def usable(words: list[Span]) -> bool:
        return all(
            (word := text[start:end]) != acronym and (word.lower() not in STOP_WORDS or word == "A")
            for start, end in words
        )

    for span in spans[:_MOST_OCCURRENCES]:
        start, end = span
        left = _BESIDE.match(text[max(0, start - reach) : start][::-1])
        if left and letters[0] in left[1].lower():
            words = counted(start - left.end(), start - left.start(1))[-size:]
            if words and words[-1][1] == start - left.start(1):
                for first, (position, _) in enumerate(words):
                    if text[position].lower() == letters[0] and usable(words[first:]):
                        yield span, words[first:]
        right = _BESIDE.match(text, end, end + reach)
        if right and right[1][0].lower() == letters[0]:
            words = counted(*right.span(1))[:size]
            if words and words[0][0] == right.start(1):
                yield from ((span, words[:n]) for n in range(1, size + 1) if usable(words[:n]))


def find_window(text: str, spans: Sequence[Span]) -> Window | None:
    """The best window by the paper's restrictive LCS: initials give over half of the acronym."""
    form = text[spans[0][0] : spans[0][1]]
    letters = letters_of(form)
    best: Window | None = None
    # Initials do not spell a number: VP16 is more than a "viral protein".
    if len(letters) < 2 or any(map(str.isdigit, form)):
        return None
    for acronym, words in _windows(text, spans, letters):
        span = words[0][0], words[-1][1]
        phrase = text[span[0] : span[1]].lower()
        if lcs_score(letters, phrase) < 1 or phrase == letters:
            continue
        score = lcs_score(letters, "".join(text[start] for start, _ in words).lower())
        # A word that gives no letter shows that the phrase is about something else.
        all_give_a_letter = round(score * len(letters)) == len(words)
        if all_give_a_letter and score > (best.score if best else 0.5):
            # Two initials match by chance, and so do the words after a comma in a list.
            is_listed = text.startswith(",", acronym[1]) and span > acronym
            best = Window(span, acronym, score, score == 1 and len(letters) > 2 and not is_listed)
    return best
