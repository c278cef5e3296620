"""A model is data: counts, weights and lists, stored as arrays and JSON."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache, cached_property
from typing import Any

import numpy as np

from abbrev_core.errors import AbbrevError
from abbrev_core.extraction import model_file
from abbrev_core.extraction.alignment.aligner import NO_WORD_PARTS, Aligner
from abbrev_core.extraction.alignment.hmm import Counts
from abbrev_core.extraction.model_examples import Examples
from abbrev_core.extraction.model_file import SHIPPED
from abbrev_core.extraction.ranking.lexicon import Lexicon
from abbrev_core.extraction.ranking.network import Network
from abbrev_core.extraction.ranking.trainer import train_again
from abbrev_core.extraction.rules import Rule, Rules
from abbrev_core.hashes import text_key
from abbrev_core.paths import resource_path
from abbrev_core.records import Document
from abbrev_core.twins.likeness import paper_keys

__all__ = ["SHIPPED", "Model", "text_key"]


@dataclass(frozen=True, eq=False)
class Model:
    # The shipped model that this one is, or descends from.
    name: str
    counts: Counts
    lexicon: Lexicon = field(default_factory=Lexicon)
    # Weights that say where the parts of a word start. Projects do not change them.
    word_parts: np.ndarray = field(default_factory=lambda: NO_WORD_PARTS)
    # Without a network, the paper's rule chooses among readings.
    network: Network | None = None
    # What a project's decisions add to a reading's logit, for each unit of a feature.
    adjustment: Mapping[str, float] = field(default_factory=dict)
    rules: Rules = field(default_factory=Rules)
    # The keys of the texts whose labels it has seen, the shipped gold included. A project's
    # texts have all their `paper_keys` here.
    trained_texts: frozenset[int] = frozenset()
    # The rest comes from projects: the keys of the texts on which it saw curators' decisions,
    # those decisions as the ranker's examples, and what the texts add to the lexicon.
    curated_texts: frozenset[int] = frozenset()
    examples: Examples = field(default_factory=Examples)
    own_lexicon: Lexicon | None = None

    @property
    def extended(self) -> bool:
        """Whether it has the default model's layouts and operations, or only the paper's."""
        return self.name == "default"

    @cached_property
    def whole_lexicon(self) -> Lexicon:
        return self.lexicon + self.own_lexicon if self.own_lexicon else self.lexicon

    @cached_property
    def content_id(self) -> str:
        """The same for equal models, wherever they are kept."""
        return hashlib.sha256(self.to_bytes()).hexdigest()[:32]

    def aligner(self, counts: Counts | None = None) -> Aligner:
        """With this model's counts, unless others are given."""
        words = self.own_lexicon.function_words if self.own_lexicon else ()
        grammar = self.extended, self.rules.substitutions, words, self.word_parts
        return Aligner(counts or self.counts, *grammar)

    def listed_rules(self) -> list[Rule]:
        words = self.own_lexicon.function_words if self.own_lexicon else ()
        return [*self.rules.listed(), *(Rule("function word", word) for word in words)]

    def was_trained_on(self, text: str, meta: Mapping[str, Any] | None = None) -> bool:
        """Whether it has seen labels on this text, or on a twin of it."""
        return not self.trained_texts.isdisjoint(paper_keys(Document("", text, meta or {})))

    def learnt_from(self, text: str, meta: Mapping[str, Any] | None = None) -> bool:
        """Whether curators' decisions on this text, or on a twin of it, went into it."""
        return not self.curated_texts.isdisjoint(paper_keys(Document("", text, meta or {})))

    def unsupervised(self) -> "Model":
        """The shipped model behind this one, less all that it learnt from labels."""
        return replace(Model.shipped(self.name), network=None, trained_texts=frozenset())

    @staticmethod
    def shipped(name: str = "default") -> "Model":
        if name not in SHIPPED:
            raise AbbrevError(f"{name}: no such model; the shipped ones are default and hmm")
        return _shipped(name)

    def to_bytes(self) -> bytes:
        parts = {f.name: getattr(self, f.name) for f in fields(self)}
        if self.own_lexicon is not None and self.lexicon is _shipped(self.name).lexicon:
            parts |= {"lexicon": None, "word_parts": NO_WORD_PARTS}
        return model_file.write(parts)

    @staticmethod
    def from_bytes(data: bytes) -> "Model":
        version, parts = model_file.read(data)
        shipped = _shipped(parts["name"])
        if parts["lexicon"] is None or version < model_file.FORMAT:
            parts |= {"lexicon": shipped.lexicon, "word_parts": shipped.word_parts}
        model = Model(**parts)
        return (
            _brought_up_to_date(model, shipped, version) if version < model_file.FORMAT else model
        )


@cache
def _shipped(name: str) -> Model:
    return Model(**model_file.read(resource_path(f"models/{name}.npz").read_bytes())[1])


def _brought_up_to_date(old: Model, shipped: Model, version: int) -> Model:
    """A model of an earlier release, with today's operations and features and all that it learnt.

    Its own network would misjudge the layouts and features that it has never met.
    """
    if version == 1:
        # Training then left the network and the lexicon alone.
        curated = old.trained_texts - shipped.trained_texts
        old = replace(old, curated_texts=curated, own_lexicon=Lexicon())
    emissions = old.counts.emissions
    added = shipped.counts.emissions * (old.counts.alignments / shipped.counts.alignments)
    counts = Counts(old.counts.transitions, np.where(emissions > 0, emissions, added))
    if not (old.network and shipped.network):
        return replace(old, counts=counts)
    network, adjustment = train_again(
        shipped.network, old.adjustment, old.examples, old.curated_texts
    )
    return replace(
        old,
        counts=counts,
        network=network,
        adjustment=adjustment,
        trained_texts=old.trained_texts | shipped.trained_texts,
    )
