"""The few words with a role in finding candidates, and the hashes that kernels know words by."""

import tomllib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate

import numpy as np

from abbrev_core.extraction.candidates.encoding import encode
from abbrev_core.extraction.kernels import compiled
from abbrev_core.extraction.tables import arrays
from abbrev_core.paths import resource_path

# By the name of their role in `arrays`.
WORDS = tomllib.loads(resource_path("extraction/english.toml").read_text("utf-8"))
STOP_WORDS = frozenset(WORDS["stop_word"].split())


def string_bounds(strings: Iterable[str]) -> np.ndarray:
    return np.fromiter(accumulate(map(len, strings), initial=0), np.int64)


def hash_strings(strings: Sequence[str], as_long_forms: bool = False) -> np.ndarray:
    """Only letters and digits count, and not their case, nor a long form's plural or spelling."""
    hashes, edges = np.empty(len(strings), np.int64), string_bounds(strings)
    edges += np.arange(1, len(edges) + 1)
    spans = np.column_stack([edges[:-1], edges[1:] - 1])
    compiled().hash_strings(*encode(" ".join(["", *strings, ""])), spans, as_long_forms, hashes)
    return hashes


@lru_cache(16)
def vocabulary(function_words: tuple[str, ...] = ()) -> np.ndarray:
    """A hash table whose rows are a word's hash and its roles."""
    slots = 2 << (1000 + len(function_words)).bit_length()
    table = np.zeros((slots, 2), np.int64)
    for name, words in (*WORDS.items(), ("stop_word", " ".join(function_words))):
        role = getattr(arrays, name.upper())
        for value in hash_strings(words.split()).tolist():
            slot = (value >> 32) % slots
            while table[slot, 1] and table[slot, 0] != value:
                slot = (slot + 1) % slots
            table[slot] = value, table[slot, 1] | role
    return table
