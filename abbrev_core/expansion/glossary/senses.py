"""A meaning of a short form, and how several accounts of it become one."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from abbrev_core.expansion.language.spellings import (
    name_weight,
    same_meaning,
    same_wording,
    spelling_key,
)
from abbrev_core.expansion.language.surroundings import Weights

# Layers that count the documents which define a sense.
SHIPPED, PROJECT, MINED = "shipped", "project", "mined"
# Layers that only list it, and count one. A short list is a dictionary of the user's own making.
DICTIONARY, SHORT_LIST, VOCABULARY, WRITTEN = "dictionary", "short list", "vocabulary", "written"
# The sense is worded from that of another short form, as "human …" is for hMSC.
VARIANT = "variant"


@dataclass
class Sense:
    name: str
    spellings: Counter[str] = field(default_factory=Counter)
    # The short forms as they are written, in the singular.
    forms: Counter[str] = field(default_factory=Counter)
    layers: Counter[str] = field(default_factory=Counter)
    # Sums over the documents that use the sense.
    words: Weights = field(default_factory=Weights)
    neighbours: Weights = field(default_factory=Weights)
    # Its share among the senses that dictionaries list for the short form.
    listed: float = 0.0
    # For a variant: how many documents define the base in this sense.
    base_count: int = 0
    # Of the passages behind the built-in glossary: how many hold its name,
    # and how many of those use the short form without defining it.
    times_named: int = 0
    times_implied: int = 0
    # "everyday" or "statistic" if it is what the short form nearly always means, as for DNA or SD.
    kind: str = ""
    # Whether its name is in a curator's own words.
    decided: bool = False

    @property
    def count(self) -> int:
        return self.layers.total()

    @property
    def is_own(self) -> bool:
        """Whether the user's own documents or list have it."""
        return self.decided or PROJECT in self.layers or SHORT_LIST in self.layers

    @property
    def is_attested(self) -> bool:
        """Whether any layer gives it for this short form, and it is not only worded from a base."""
        return self.count > self.layers[VARIANT]

    @property
    def is_model_written(self) -> bool:
        """Whether no document, vocabulary or dictionary gives it, but only a language model."""
        return self.layers.keys() - {VARIANT} == {WRITTEN} and not self.decided

    def absorb(self, other: "Sense") -> None:
        self.spellings.update(other.spellings)
        self.forms.update(other.forms)
        self.layers.update(other.layers)
        self.words = Weights.joined([self.words, other.words])
        self.neighbours = Weights.joined([self.neighbours, other.neighbours])
        self.listed += other.listed
        self.base_count += other.base_count
        self.times_named = max(self.times_named, other.times_named)
        self.times_implied = max(self.times_implied, other.times_implied)
        self.kind = self.kind or other.kind


def combine(layers: Iterable[Sequence[Sense]], names: Mapping[str, str]) -> list[Sense]:
    """One sense a meaning, the commonest first, from the senses that each layer tells apart.

    `names` are curators' names, by spelling key.
    """
    named: dict[str, Sense] = {}
    unnamed = []
    for layer, senses in enumerate(layers):
        for sense in senses:
            keys = (spelling_key(spelling) for spelling, _ in sense.spellings.most_common())
            name = next((names[key] for key in keys if key in names), None) if names else None
            if name is None:
                unnamed.append((layer, sense))
            elif name in named:
                named[name].absorb(sense)
            else:
                named[name], sense.name, sense.decided = sense, name, True
    combined = [(-1, sense) for sense in named.values()]
    # The commonest go first, so that a rare and sloppy spelling neither names nor joins meanings.
    for layer, sense in sorted(unnamed, key=lambda each: -name_weight(each[1].name, each[1].count)):
        same = same_wording if sense.decided else same_meaning
        others = (other for its_layer, other in combined if its_layer != layer)
        if target := next((other for other in others if same(other.name, sense.name)), None):
            if sense.decided and not target.decided:
                target.name, target.decided = sense.name, True
            target.absorb(sense)
        else:
            combined.append((layer, sense))
    return sorted((sense for _, sense in combined), key=lambda sense: -sense.count)
