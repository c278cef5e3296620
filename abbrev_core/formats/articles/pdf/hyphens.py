"""Joining lines. The paper's own words say whether a hyphen at a line's end belongs there."""

import re
from collections import Counter
from itertools import pairwise

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN = re.compile(r"([^\W\d_]+)[-‐]$")
_START = re.compile(r"[^\W\d_]+")
_RUNS_ON = re.compile(r"\S[-‐–—/]$|(?:https?:|www\.|\b10\.\d{4,9}/)\S*[._:]$")


class Joiner:
    def __init__(self, lines: list[str]) -> None:
        self._counts: Counter[str] = Counter()
        breaks = []
        for before, line in pairwise(["", *lines]):
            words = _WORD.findall(line.lower())
            if (head := _BROKEN.search(before[-40:])) and line[:1].islower() and words:
                breaks.append(head[1].lower() + words.pop(0).partition("-")[0])
            for word in words[:-1] if line.endswith(("-", "‐")) else words:
                halves = word.split("-")
                self._counts.update([*halves, *map("-".join, pairwise(halves))])
        # Word processors seldom break words, so there a line's last hyphen is the author's.
        mended = sum(word in self._counts for word in breaks)
        self._breaks_words = len(breaks) < 5 or mended > 0.2 * len(breaks)

    def joined(self, lines: list[str]) -> str:
        pieces = []
        for line, following in pairwise(lines):
            head, tail = _BROKEN.search(line[-40:]), _START.match(following)
            if line.endswith("\xad") or (head and tail and self._is_one_word(head[1], tail[0])):
                pieces.append(line[:-1])
            elif _RUNS_ON.search(line[-80:]) and not re.match(r"(?:and|or|to) ", following):
                pieces.append(line)
            else:
                pieces.append(line + " ")
        return "".join(pieces + lines[-1:])

    def _is_one_word(self, head: str, tail: str) -> bool:
        is_lower = head[1:].islower() and tail.islower()
        head, tail = head.lower(), tail.lower()
        whole, hyphenated = self._counts[head + tail], self._counts[f"{head}-{tail}"]
        if whole or hyphenated or not is_lower:
            return whole > hyphenated
        are_words = all(len(half) > 2 and half in self._counts for half in (head, tail))
        return self._breaks_words and not are_words and tail not in ("and", "or")
