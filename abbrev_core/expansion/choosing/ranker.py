"""The ranker, which weighs every sense of a use, from whatever layer, against "none of them".

It is a small network, and the same for every short form, so a sense that is new to the glossary
needs no training. resources/build/expansion_ranker.py trains it.
"""

import re
from collections.abc import Sequence
from functools import cache
from math import log, log1p
from typing import NamedTuple

import numpy as np

from abbrev_core.expansion.choosing.passage import Passage
from abbrev_core.expansion.glossary.profiles import Profiles
from abbrev_core.expansion.language.surroundings import (
    MOST_OCCURRENCES,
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
# A word that adds less than this to a sense's resemblance decides nothing.
_LEAST_LEAD = 0.004
# Signs that a use is a statistic, or part of a name. \0 stands for the use.
_SIGNS = [
    re.compile(pattern)
    for pattern in (
        r"(?:[\d%±=]|\+/-|\b[Mm]eans?)[\s,;(\[]*\0|\0[\s=:,)\]]{0,4}[<>.-]?\d",
        r"[a-z,(] ?[A-Z][a-z]+,? \0(?! [A-Z][a-z])",
        r"(?<![a-z] )\0,? [A-Z][a-z]|\b[a-z]{4,} \0 [A-Z][a-z]",
        r"[\w)][-/]\0|\0(?:[-/]?[\dA-Z]|\()",
        r"[(\[]\0[)\]]",
        r"\0[ -](?:cell|strain|mice|rats|line|stud|trial|software|version|system|group|arm)",
        r"\0[ -](?:gene|protein|muta|expression|domain|famil|promoter)",
    )
]


class Network(NamedTuple):
    # A row a hidden unit, a column a feature.
    hidden: Floats
    output: Floats

    def scores(self, features: Floats) -> Floats:
        """One a sense: its log odds against "none of them"."""
        return self.output @ np.maximum(self.hidden @ features, 0)


@cache
def shipped_network() -> Network:
    stored = decode(resource_path("expansion/ranker.json").read_bytes())
    return Network(**{name: np.array(values, np.float32) for name, values in stored.items()})


def features(passage: Passage, spans: Sequence[Span], profiles: Profiles) -> Floats:
    """A column a sense. The first row is a constant 1."""
    arrays = profiles.arrays
    of_use = (1, *_use_features(passage, spans), *arrays.of_form)
    return np.concatenate(
        [
            np.array(of_use, np.float32)[:, None].repeat(len(profiles.senses), 1),
            np.array(_resemblances(passage, spans, profiles), np.float32),
            arrays.of_senses,
        ]
    )


def _use_features(passage: Passage, spans: Sequence[Span]) -> list[float]:
    text = passage.text
    places = [
        f"{text[max(0, start - 16) : start]}\0{text[end : end + 12]}"
        for start, end in spans[: MOST_OCCURRENCES // 2]
    ]
    together = "\1".join(places)
    return [
        log1p(min(len(passage.topic.words), _MOST_WORDS)),
        log(min(len(spans), MOST_OCCURRENCES)),
        *(len(sign.findall(together)) / len(places) for sign in _SIGNS),
    ]


def _resemblances(passage: Passage, spans: Sequence[Span], profiles: Profiles) -> list[Floats]:
    """How far the text is like the passages that define each sense, and holds its name."""
    arrays, (ids, weights) = profiles.arrays, passage.topic.weights
    beside = weighted_neighbours(neighbour_tokens(passage.text, spans))
    topic = weights @ arrays.topics.at(ids)
    of_name = arrays.names.at(ids).sum(0)
    share_of_name = of_name / arrays.name_weights
    is_named = np.zeros(len(profiles.senses), np.float32)
    for column in (share_of_name > 0.5).nonzero()[0]:
        is_named[column] = passage.has(profiles.senses[column].name)
    return [
        topic,
        np.sqrt(topic),
        beside.values @ arrays.neighbours.at(beside.ids),
        arrays.directions @ passage.direction,
        arrays.directions @ (near := direction_near(passage.text, spans)),
        arrays.name_directions @ passage.direction,
        arrays.name_directions @ near,
        np.sqrt(of_name),
        share_of_name,
        is_named,
    ]


def confidences(passage: Passage, spans: Sequence[Span], profiles: Profiles) -> list[float]:
    """They sum to less than one, by the chance that the meaning is none of these."""
    odds = np.exp(np.minimum(shipped_network().scores(features(passage, spans, profiles)), 60))
    return (odds / (1 + odds.sum())).tolist()


def deciding_words(passage: Passage, profiles: Profiles, sense: int, rival: int) -> list[str]:
    """The words of the text that speak most for one sense and against its rival."""
    topic = passage.topic
    weights = profiles.arrays.topics.at(topic.weights.ids)
    lead = topic.weights.values * (weights[:, sense] - weights[:, rival])
    ahead = np.flatnonzero(lead > max(_LEAST_LEAD, lead.max(initial=0) / 5))
    words = (topic.words[row] for row in ahead[np.argsort(-lead[ahead], kind="stable")])
    return [word for word in words if len(word) > 1]
