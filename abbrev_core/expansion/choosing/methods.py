"""The three ways to choose among the senses of an acronym."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from abbrev_core.expansion.choosing import context
from abbrev_core.expansion.choosing.passage import Passage
from abbrev_core.expansion.glossary.profiles import Profiles
from abbrev_core.expansion.glossary.senses import PROJECT, Sense
from abbrev_core.records import Span


def _by_wordnet(passage: Passage, spans: Sequence[Span], profiles: Profiles) -> list[float]:
    return _shares([passage.clusters.score(sense.name)[0] for sense in profiles.senses])


def _wordnet_words(passage: Passage, profiles: Profiles, sense: int, _: int | None) -> list[str]:
    return passage.clusters.score(profiles.senses[sense].name)[1]


def _by_frequency(passage: Passage, spans: Sequence[Span], profiles: Profiles) -> list[float]:
    form, senses = profiles.form, profiles.senses
    # The user's own documents outvote the other layers, however large those are.
    own = [sense.layers[PROJECT] * sense.forms[form] / sense.count for sense in senses]
    return _shares(own if any(own) else [s.forms[form] + s.listed + 0.01 for s in senses])


def _shares(scores: Sequence[float]) -> list[float]:
    total = sum(scores)
    return [score / total if total else 1 / len(scores) for score in scores]


@dataclass(frozen=True, slots=True)
class Method:
    # One for each sense of the acronym at these spans.
    confidences: Callable[[Passage, Sequence[Span], Profiles], list[float]]
    # For a sense and against its rival, both given by their place; the most telling first.
    deciding_words: Callable[[Passage, Profiles, int, int | None], list[str]]
    # Below this confidence the best sense is not given as the expansion.
    floor: float = 0.0
    # The same, for a sense that the user's own documents have.
    own_floor: float = 0.0

    def floor_for(self, sense: Sense) -> float:
        return self.own_floor if sense.decided or sense.layers[PROJECT] else self.floor


METHODS = {
    "context": Method(context.confidences, context.deciding_words, floor=0.7, own_floor=0.2),
    "wordnet": Method(_by_wordnet, _wordnet_words),
    "frequent": Method(_by_frequency, lambda passage, profiles, sense, rival: []),
}
