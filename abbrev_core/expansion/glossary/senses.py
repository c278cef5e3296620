"""A meaning of a short form, and how several accounts of it become one."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from abbrev_core.expansion.language.spellings import (
    name_weight,
    same_meaning,
    same_wording,
    spelling_key,
)
from abbrev_core.expansion.language.surroundings import Vector

SHIPPED, PROJECT, DICTIONARY, MINED = "shipped", "project", "dictionary", "mined"


@dataclass
class Sense:
    """Counts are of documents; all dictionaries together count as one."""

    name: str
    spellings: Counter[str] = field(default_factory=Counter)
    # The short forms as they are written, in the singular.
    forms: Counter[str] = field(default_factory=Counter)
    layers: Counter[str] = field(default_factory=Counter)
    # Sums over the documents that use the sense.
    words: Vector = field(default_factory=dict)
    neighbours: Vector = field(default_factory=dict)
    # Its share among the senses that dictionaries list for the short form.
    listed: float = 0.0
    # Whether it is in the built-in list of standard acronyms.
    standard: bool = False
    # Whether its name is in a curator's own words.
    decided: bool = False

    @property
    def count(self) -> int:
        return self.layers.total()

    def absorb(self, other: "Sense") -> None:
        self.spellings.update(other.spellings)
        self.forms.update(other.forms)
        self.layers.update(other.layers)
        self.listed += other.listed
        self.standard |= other.standard
        add_to(self.words, other.words)
        add_to(self.neighbours, other.neighbours)


def add_to(total: Vector, vector: Vector, times: float = 1.0) -> None:
    for word, weight in vector.items():
        total[word] = total.get(word, 0.0) + weight * times


def combine(senses: Iterable[Sense], names: Mapping[str, str]) -> list[Sense]:
    """One sense a meaning, the commonest first. `names` are curators' names, by spelling key."""
    named: dict[str, Sense] = {}
    unnamed = []
    for sense in senses:
        keys = (spelling_key(spelling) for spelling, _ in sense.spellings.most_common())
        name = next((names[key] for key in keys if key in names), None) if names else None
        if name is None:
            unnamed.append(sense)
        elif name in named:
            named[name].absorb(sense)
        else:
            named[name], sense.name, sense.decided = sense, name, True
    combined = list(named.values())
    # The commonest go first, so that a rare and sloppy spelling neither names nor joins meanings.
    for sense in sorted(unnamed, key=lambda s: -name_weight(s.name, s.count)):
        same = same_wording if sense.decided else same_meaning
        if target := next((s for s in combined if same(s.name, sense.name)), None):
            if sense.decided and not target.decided:
                target.name, target.decided = sense.name, True
            target.absorb(sense)
        else:
            combined.append(sense)
    return sorted(combined, key=lambda sense: -sense.count)
