"""The three ways to choose among the senses of an acronym."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from abbrev_core.expansion.choosing import ranker
from abbrev_core.expansion.choosing.passage import Passage
from abbrev_core.expansion.glossary.profiles import Profiles
from abbrev_core.expansion.glossary.senses import PROJECT, Sense
from abbrev_core.expansion.language.spellings import same_meaning
from abbrev_core.records import Candidate, Span

MOST_CANDIDATES = 9
_DECIDING_WORDS = 5
_RIVALS_SHARE = 0.1


def _by_wordnet(passage: Passage, spans: Sequence[Span], profiles: Profiles) -> list[float]:
    return _shares([passage.clusters.score(sense.name)[0] for sense in profiles.senses])


def _wordnet_words(passage: Passage, profiles: Profiles, sense: int, _: int) -> list[str]:
    return passage.clusters.score(profiles.senses[sense].name)[1]


def _by_frequency(passage: Passage, spans: Sequence[Span], profiles: Profiles) -> list[float]:
    form, senses = profiles.form, profiles.senses
    # The user's own documents outvote the other layers, however large those are.
    own = [sense.layers[PROJECT] * sense.forms[form] / sense.count for sense in senses]
    return _shares(own if any(own) else [s.forms[form] + s.listed + 0.01 for s in senses])


def _shares(scores: Sequence[float]) -> list[float]:
    total = sum(scores)
    return [score / total if total else 1 / len(scores) for score in scores]


def _is_rival(sense: Sense, first: Sense) -> bool:
    """Whether a reader might think of it instead, so that it helps to see what decided."""
    is_likely = first.kind != "everyday" and _RIVALS_SHARE * first.count <= sense.count
    return (is_likely or sense.is_own) and not same_meaning(sense.name, first.name)


class Ranking(NamedTuple):
    # Likeliest first.
    candidates: tuple[Candidate, ...] = ()
    # Whether the first is likely enough to be given as the expansion.
    is_sure: bool = False
    # The words of the text that speak for the first and against a rival, if it has one.
    deciding_words: tuple[str, ...] = ()

    @property
    def best(self) -> Candidate | None:
        return self.candidates[0] if self.is_sure else None


@dataclass(frozen=True, slots=True)
class Method:
    # One for each sense of the acronym at these spans.
    confidences: Callable[[Passage, Sequence[Span], Profiles], list[float]]
    # For a sense and against its rival, both given by their place; the most telling first.
    deciding_words: Callable[[Passage, Profiles, int, int], list[str]]
    # Below this confidence the best sense is not given as the expansion.
    floor: float = 0.0
    # The same, for a sense that the user's own documents or list have.
    own_floor: float = 0.0

    def rank(
        self, passage: Passage, spans: Sequence[Span], profiles: Profiles, explain: bool = False
    ) -> Ranking:
        """The candidates are in the singular. Without `explain`, there are no deciding words."""
        if not (senses := profiles.senses):
            return Ranking()
        confidences = self.confidences(passage, spans, profiles)
        order = sorted(range(len(senses)), key=confidences.__getitem__, reverse=True)
        candidates = [
            Candidate(
                senses[place].name,
                round(confidences[place], 3),
                "model-written" if senses[place].is_model_written else "global",
            )
            for place in order[:MOST_CANDIDATES]
        ]
        first = order[0]
        is_sure = confidences[first] >= (self.own_floor if senses[first].is_own else self.floor)
        rivals = (
            place for place in order[1:] if explain and _is_rival(senses[place], senses[first])
        )
        rival = next(rivals, None)
        words = [] if rival is None else self.deciding_words(passage, profiles, first, rival)
        return Ranking(tuple(candidates), is_sure, tuple(words[:_DECIDING_WORDS]))


METHODS = {
    "context": Method(ranker.confidences, ranker.deciding_words, floor=0.85, own_floor=0.2),
    "wordnet": Method(_by_wordnet, _wordnet_words),
    "frequent": Method(_by_frequency, lambda passage, profiles, sense, rival: []),
}
