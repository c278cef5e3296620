"""The few words with a role in finding candidates, and the hashes that kernels know words by."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate

import numpy as np

from abbrev_core.extraction.candidates.characters import STOP_WORDS, encode
from abbrev_core.extraction.kernels import compiled, tables

NAMING_WORDS = """here hereafter herein hereinafter hereon henceforth thereafter below also now
    formerly previously commonly collectively so-called referred known called termed named denoted
    designated abbreviated abbreviation dubbed or as to by the for short simply in i.e. abbr. aka
    acronym alias symbol""".split()  # noqa: SIM905

_ROLES = {
    tables.STOP_WORD: " ".join(STOP_WORDS),
    tables.NAMING: " ".join(NAMING_WORDS),
    tables.JOINING: "and or",
    tables.LABEL: "a b c d e f g i ii iii iv v vi vii viii ix x s e.g. i.e.",
    tables.POINTER: "fig figs figure figures table tables ref refs eq see section chapter appendix "
    "e.g. i.e.",
    tables.UNIT: "m l u iu gy hz mhz ghz kda da w v k c",
}


def string_bounds(strings: Iterable[str]) -> np.ndarray:
    return np.fromiter(accumulate(map(len, strings), initial=0), np.int64)


def hash_strings(strings: Sequence[str]) -> np.ndarray:
    """Only letters and digits count, and not their case."""
    hashes = np.empty(len(strings), np.int64)
    compiled().hash_strings(*encode("".join(strings)), string_bounds(strings), hashes)
    return hashes


@lru_cache(16)
def vocabulary(function_words: tuple[str, ...] = ()) -> np.ndarray:
    """A hash table whose rows are a word's hash and its roles."""
    slots = 2 << (1000 + len(function_words)).bit_length()
    table = np.zeros((slots, 2), np.int64)
    for role, words in (*_ROLES.items(), (tables.STOP_WORD, " ".join(function_words))):
        for value in hash_strings(words.split()).tolist():
            slot = (value >> 32) % slots
            while table[slot, 1] and table[slot, 0] != value:
                slot = (slot + 1) % slots
            table[slot] = value, table[slot, 1] | role
    return table
