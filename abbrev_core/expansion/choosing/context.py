"""Choosing a sense by how much a text resembles the passages that define it.

A small network weighs the resemblances. It is the same for every short form, so a sense that is
new to the glossary needs no training. resources/build/expansion_context.py trains it.
"""

from collections.abc import Sequence
from functools import cache
from math import exp, log1p
from operator import mul
from typing import NamedTuple

import numpy as np

from abbrev_core.expansion.choosing.passage import Passage
from abbrev_core.expansion.glossary.profiles import Profiles
from abbrev_core.expansion.language.surroundings import (
    Floats,
    direction_near,
    neighbour_tokens,
    weighted_neighbours,
)
from abbrev_core.json_text import decode
from abbrev_core.paths import resource_path
from abbrev_core.records import Span

# The network has seen no text with many more different words than this.
_MOST_WORDS = 250


class Network(NamedTuple):
    # A row a hidden unit, a column a feature.
    hidden: Floats
    output: Floats
    # The weights of the features of a meaning that the glossary lacks.
    novel: Floats

    def scores(self, known: Floats) -> Floats:
        return self.output @ np.maximum(self.hidden @ known, 0)


@cache
def shipped_network() -> Network:
    stored = decode(resource_path("expansion/context.json").read_bytes())
    return Network(**{name: np.array(values, np.float32) for name, values in stored.items()})


def features(
    passage: Passage, spans: Sequence[Span], profiles: Profiles
) -> tuple[Floats, tuple[float, ...]]:
    """A column of features for each sense, and the features of a meaning that is none of them."""
    arrays, topic = profiles.arrays, passage.topic
    beside = weighted_neighbours(neighbour_tokens(passage.text, spans))
    length = log1p(min(len(topic.words), _MOST_WORDS))
    found = np.zeros((10 + len(arrays.priors), len(profiles.senses)), np.float32)
    found[0] = 1
    found[1] = length
    found[2] = topic.weights @ arrays.topics.at(topic.words)
    found[3] = np.sqrt(found[2])
    found[4] = np.fromiter(beside.values(), np.float32) @ arrays.neighbours.at(list(beside))
    found[5] = arrays.directions @ passage.direction
    found[6] = arrays.directions @ direction_near(passage.text, spans)
    found[7] = arrays.name_directions @ passage.direction
    found[8] = named = arrays.share_of_name_in(topic)
    for column, share in enumerate(named.tolist()):
        if share >= 0.5:
            sense = profiles.senses[column]
            common = (sense.name, *(spelling for spelling, _ in sense.spellings.most_common(3)))
            found[9, column] = any(map(passage.has, common))
    found[10:] = arrays.priors
    return found, (1.0, length, *arrays.novelty)


def confidences(passage: Passage, spans: Sequence[Span], profiles: Profiles) -> list[float]:
    """They sum to less than one, by the chance that the meaning is none of these."""
    network = shipped_network()
    known, novel = features(passage, spans, profiles)
    scores = network.scores(known).tolist()
    scores.append(sum(map(mul, network.novel.tolist(), novel)))
    highest = max(scores)
    odds = [exp(score - highest) for score in scores]
    total = sum(odds)
    return [share / total for share in odds[:-1]]


def deciding_words(
    passage: Passage, profiles: Profiles, sense: int, rival: int | None
) -> list[str]:
    """The words of the text that speak most for one sense and against its rival."""
    topic = passage.topic
    weights = profiles.arrays.topics.at(topic.words)
    lead = topic.weights * (weights[:, sense] - (0 if rival is None else weights[:, rival]))
    ahead = np.flatnonzero(lead > 0)
    words = (topic.words[row] for row in ahead[np.argsort(-lead[ahead], kind="stable")])
    return [word for word in words if len(word) > 1]
