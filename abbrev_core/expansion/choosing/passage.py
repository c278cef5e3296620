"""The part of a text that bears on an acronym, and what the methods work out about it once."""

from collections.abc import Sequence
from functools import cached_property

from abbrev_core.expansion.choosing.wordnet import Clusters, top_words, wordnet
from abbrev_core.expansion.glossary.contexts import LONGEST_PASSAGE, passage_at
from abbrev_core.expansion.language.surroundings import Floats, Topic
from abbrev_core.records import Span

# Of a long text: its opening, which names the subject, and the passages of this many uses.
_OPENING, _MOST_USES = 600, 2


class Passages:
    """Those of one text. A short text is a single passage."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._made: dict[tuple[Span, ...], Passage] = {}

    def around(self, uses: Sequence[Span]) -> "Passage":
        parts = tuple(dict.fromkeys(passage_at(self.text, start) for start, _ in uses))[:_MOST_USES]
        if parts not in self._made:
            opening = [(0, _OPENING)] if len(self.text) > LONGEST_PASSAGE and parts[0][0] else []
            near = "\n".join(self.text[start:end] for start, end in (*opening, *parts))
            self._made[parts] = Passage(self.text, near)
        return self._made[parts]


class Passage:
    def __init__(self, text: str, near: str) -> None:
        """Spans are those of the whole `text`; the topic is that of the part that is `near`."""
        self.text, self._near = text, near

    @cached_property
    def topic(self) -> Topic:
        return Topic(self._near)

    @cached_property
    def direction(self) -> Floats:
        return self.topic.direction()

    @cached_property
    def _plain(self) -> str:
        return _plain(self._near)

    def has(self, phrase: str) -> bool:
        return _plain(phrase) in self._plain

    @cached_property
    def clusters(self) -> Clusters:
        return Clusters(wordnet(), top_words(self._near))


def _plain(text: str) -> str:
    return text.lower().replace("-", " ")
