"""The glossary layer that comes with the product.

Its file has a line with the well-attested short forms, then a line a glossary key: the key, a tab
and the senses as JSON. A line is parsed only when it is asked for.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from abbrev_core.expansion.glossary.library import Library, heaviest
from abbrev_core.expansion.glossary.senses import SHIPPED, Sense
from abbrev_core.expansion.language.spellings import glossary_key
from abbrev_core.expansion.language.surroundings import Vector
from abbrev_core.expansion.language.words import read_resource
from abbrev_core.json_text import decode, encode

_SCALE = 50


class ShippedLayer:
    def __init__(self, data: bytes) -> None:
        forms, *lines = data.split(b"\n")
        self._forms = frozenset(decode(forms))
        self._lines = {key.decode(): rest for key, rest in (line.split(b"\t") for line in lines)}

    def knows(self, form: str) -> bool:
        return form in self._forms

    def contents(self) -> Iterator[tuple[str, str]]:
        """Each short form with the name of each of its senses, the commonest first."""
        for line in self._lines.values():
            for spellings, forms, *_ in decode(line):
                yield max(forms, key=forms.get), next(iter(spellings))

    def senses(self, form: str) -> list[Sense]:
        line = self._lines.get(glossary_key(form), b"[]")
        return [
            Sense(
                next(iter(spellings)),
                Counter(spellings),
                Counter(forms),
                Counter({SHIPPED: sum(forms.values())}),
                _unpack(words),
                _unpack(neighbours),
            )
            for spellings, forms, words, neighbours in decode(line)
        ]


@cache
def shipped_layer() -> ShippedLayer:
    return ShippedLayer(read_resource("glossary.tsv"))


def _pack(vector: Vector, most: int) -> dict[int, str]:
    """Words by rounded weight and in alphabetical order, so that no wording survives."""
    by_weight: dict[int, list[str]] = {}
    for word, weight in sorted(heaviest(vector, most).items()):
        by_weight.setdefault(max(1, round(weight * _SCALE)), []).append(word)
    return {weight: " ".join(words) for weight, words in by_weight.items()}


def _unpack(packed: dict[str, str]) -> Vector:
    vector: Vector = {}
    for weight, words in packed.items():
        vector.update(dict.fromkeys(words.split(" "), int(weight) / _SCALE))
    return vector


def pack_layer(library: Library) -> bytes:
    """The file that `ShippedLayer` reads."""
    attested = sorted(filter(library.knows, library.forms))
    lines = [encode(attested)]
    for key in sorted({glossary_key(form) for form in library.forms} - {""}):
        senses = [
            (
                sense.spellings,
                sense.forms,
                _pack(sense.words, min(15 + 25 * sense.count, 800)),
                _pack(sense.neighbours, 80),
            )
            for sense in library.senses(key)
        ]
        lines.append(key.encode() + b"\t" + encode(senses))
    return b"\n".join(lines)
