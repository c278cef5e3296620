"""The built-in glossary: senses that were mined, and the standard ones that were written down.

The mined file has a line with the counts of the short forms, then a line for each glossary key:
the key, a tab and the senses as JSON. A line is parsed only when it is asked for.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

from abbrev_core.expansion.acronyms.finder import OFTEN
from abbrev_core.expansion.glossary.contexts import heaviest
from abbrev_core.expansion.glossary.senses import SHIPPED, Sense
from abbrev_core.expansion.language.spellings import glossary_key, same_meaning, same_wording
from abbrev_core.expansion.language.standard import is_standard, standard_meanings
from abbrev_core.expansion.language.surroundings import Vector
from abbrev_core.expansion.language.words import read_resource
from abbrev_core.json_text import decode, encode

_SCALE = 50


class ShippedLayer:
    def __init__(self, data: bytes) -> None:
        forms, *lines = data.split(b"\n")
        self._forms: dict[str, int] = decode(forms)
        self._lines = {key.decode(): rest for key, rest in (line.split(b"\t") for line in lines)}

    def times_defined(self, form: str) -> float:
        return self._forms.get(form, 0) + OFTEN * is_standard(form)

    def contents(self) -> Iterator[tuple[str, str, int]]:
        """For each sense: its short form, its name, and how many documents define it."""
        for line in self._lines.values():
            for spellings, forms, *_ in decode(line):
                yield max(forms, key=forms.get), next(iter(spellings)), sum(forms.values())
        for meanings in standard_meanings().values():
            yield from ((meaning.form, meaning.name, 0) for meaning in meanings)

    def senses(self, form: str) -> list[Sense]:
        key = glossary_key(form)
        senses = [
            Sense(
                next(iter(spellings)),
                Counter(spellings),
                Counter(forms),
                Counter({SHIPPED: sum(forms.values())}),
                _unpack(words),
                _unpack(neighbours),
            )
            for spellings, forms, words, neighbours in decode(self._lines.get(key, b"[]"))
        ]
        for meaning in standard_meanings().get(key, ()):
            same = [s for s in senses if same_meaning(s.name, meaning.name)]
            if not same:
                senses.append(Sense(meaning.name, layers=Counter({SHIPPED: 1})))
            sense = same[0] if same else senses[-1]
            if not same_wording(sense.name, meaning.name) or sense.count < 3:
                sense.name = meaning.name
            sense.spellings[meaning.name] += 1
            sense.forms[meaning.form] = max(1, sense.forms[meaning.form])
            sense.standard |= meaning.form in (form, form.replace(".", ""))
        return senses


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


def pack_layer(entries: Iterable[tuple[str, list[Sense]]]) -> bytes:
    """The file that `ShippedLayer` reads, from the senses under each glossary key."""
    forms, lines = Counter[str](), []
    for key, senses in entries:
        packed = []
        for sense in senses:
            forms.update(sense.forms)
            words = _pack(sense.words, min(10 + 25 * sense.count, 800))
            packed.append((sense.spellings, sense.forms, words, _pack(sense.neighbours, 80)))
        lines.append(key.encode() + b"\t" + encode(packed))
    return b"\n".join([encode(forms), *lines])
