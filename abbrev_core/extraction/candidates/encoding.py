"""Text as the kernels see it: a folded code and a kind for each code point."""

import unicodedata
from functools import cache

import numpy as np

from abbrev_core.extraction.kernels import compiled
from abbrev_core.extraction.tables.characters import (
    CLOSER,
    CLOSERS,
    DIGIT,
    LOWER,
    MARK,
    OPENER,
    OPENERS,
    SPACE,
    UPPER,
)
from abbrev_core.records import BLOCK_BREAK

_LOOKALIKES = dict(zip("ßς−\u00ad‘’′“”„«»（", 'βσ--\'\'\'"""""（', strict=True))


def _describe(character: str) -> tuple[int, int]:
    if character.isspace() or character in "\u200b\ufeff":
        return ord(character if character in ("\n", "\t", BLOCK_BREAK) else " "), SPACE
    category = unicodedata.category(character)
    plain = (
        "-"
        if category == "Pd" and character != "—"
        else unicodedata.normalize("NFKD", character)[0].lower()[0]
    )
    code = min(ord(_LOOKALIKES.get(character, plain)), 0xFFFF)
    if character in OPENERS or character in CLOSERS:
        return code, OPENER if character in OPENERS else CLOSER
    if character.isdigit():
        return code, DIGIT
    if category[0] in "LM":
        return code, UPPER if character.isupper() else LOWER
    return code, MARK


@cache
def _tables() -> tuple[np.ndarray, np.ndarray]:
    codes = np.arange(0x10000, dtype=np.uint16)
    kinds = np.full(0x10000, MARK, np.uint8)
    # Between these ranges lie ideographs and syllables, which have no case and need no folding.
    kinds[0x3400:0xD800] = LOWER
    for point in (*range(0x3400), *range(0xFB00, 0x10000)):
        codes[point], kinds[point] = _describe(chr(point))
    return codes, kinds


def code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def encode(text: str, points: np.ndarray | None = None) -> tuple[np.ndarray, np.ndarray]:
    """Codes without case, accents or typographic variants, and the kind of each character."""
    codes, kinds = np.empty(len(text), np.uint16), np.empty(len(text), np.uint8)
    compiled().look_up(code_points(text) if points is None else points, *_tables(), codes, kinds)
    return codes, kinds
