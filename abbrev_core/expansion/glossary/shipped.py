"""The built-in glossary, which resources/build/expansion_glossary.py makes.

glossary.tsv has a line with the counts of the short forms, then a line for each glossary key: the
key, a tab and its senses as JSON. A line is parsed only when it is asked for. The senses' words
stand end to end in profiles.npy, each as 24 bits of id and 8 bits of the weight's logarithm.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from msgspec.json import Decoder

from abbrev_core.expansion.acronyms.finder import OFTEN
from abbrev_core.expansion.glossary.senses import SHIPPED, VOCABULARY, WRITTEN, Sense
from abbrev_core.expansion.language.spellings import glossary_key
from abbrev_core.expansion.language.surroundings import Ids, Weights
from abbrev_core.expansion.language.words import read_resource
from abbrev_core.json_text import decode, encode
from abbrev_core.paths import resource_path

_WEIGHTS = np.exp2(np.arange(-100, 156, dtype=np.float32) / 12)


class _Stored(NamedTuple):
    # The first is the name.
    spellings: dict[str, int]
    forms: dict[str, int]
    layers: dict[str, int]
    kind: str
    times_named: int
    times_implied: int
    # Its place among the profiles: the words, and then the neighbours.
    start: int
    words: int
    neighbours: int


_read_line = Decoder(list[_Stored]).decode


class ShippedLayer:
    def __init__(self, table: bytes, profiles: Ids) -> None:
        forms, *lines = table.split(b"\n")
        self._forms: dict[str, int] = decode(forms)
        self._lines = dict(line.split(b"\t") for line in lines)
        self._profiles = profiles

    def times_defined(self, form: str) -> float:
        return self._forms.get(form, 0)

    def contents(self) -> Iterator[tuple[str, str, int]]:
        """For each sense: its short form, its name, and how many documents define it.

        Those that only a vocabulary gives are left out: they are very many, and seldom used.
        """
        for line in self._lines.values():
            for spellings, forms, layers, *_ in _read_line(line):
                if layers.keys() != {VOCABULARY}:
                    yield next(iter(forms)), next(iter(spellings)), layers.get(SHIPPED, 0)

    def senses(self, form: str) -> list[Sense]:
        line = self._lines.get(glossary_key(form).encode())
        return [
            Sense(
                next(iter(stored.spellings)),
                Counter(stored.spellings),
                Counter(stored.forms),
                Counter(stored.layers),
                self._unpack(stored.start, stored.words),
                self._unpack(stored.start + stored.words, stored.neighbours),
                times_named=stored.times_named,
                times_implied=stored.times_implied,
                kind=stored.kind,
            )
            for stored in (_read_line(line) if line else ())
        ]

    def _unpack(self, start: int, length: int) -> Weights:
        packed = self._profiles[start : start + length]
        return Weights(packed >> np.uint32(8), _WEIGHTS.take(packed & 255))


@cache
def shipped_layer() -> ShippedLayer:
    profiles = np.load(resource_path("expansion/profiles.npy"))
    return ShippedLayer(read_resource("glossary.tsv"), profiles)


def pack_layer(entries: Iterable[tuple[str, list[Sense]]]) -> tuple[bytes, Ids]:
    """What `ShippedLayer` reads, from the senses under each glossary key."""
    forms, lines, profiles, start = Counter[str](), [], [], 0
    for key, senses in entries:
        stored = []
        for sense in senses:
            # A vocabulary lists many words that are seldom short forms, and so does not count.
            if sense.layers[SHIPPED]:
                forms.update(sense.forms)
            if sense.layers[WRITTEN]:
                forms[sense.forms.most_common(1)[0][0]] += OFTEN
            spellings = {sense.name: 1, **sense.spellings}
            counts = spellings, dict(sense.forms.most_common()), sense.layers
            evidence = sense.kind, sense.times_named, sense.times_implied
            sizes = len(sense.words.ids), len(sense.neighbours.ids)
            stored.append(_Stored(*counts, *evidence, start, *sizes))
            profiles += [sense.words, sense.neighbours]
            start += sum(sizes)
        lines.append(key.encode() + b"\t" + encode(stored))
    ids, weights = Weights.joined(profiles)
    steps = np.searchsorted(_WEIGHTS, weights).clip(max=255).astype(np.uint32)
    return b"\n".join([encode(forms), *lines]), ids << np.uint32(8) | steps
