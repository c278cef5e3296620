"""A text, and what the methods work out about it once."""

from functools import cached_property

from abbrev_core.expansion.choosing.wordnet import Clusters, top_words, wordnet
from abbrev_core.expansion.language.surroundings import Floats, Topic


class Passage:
    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def topic(self) -> Topic:
        return Topic(self.text)

    @cached_property
    def direction(self) -> Floats:
        return self.topic.direction()

    @cached_property
    def _plain(self) -> str:
        return _plain(self.text)

    def has(self, phrase: str) -> bool:
        return _plain(phrase) in self._plain

    @cached_property
    def clusters(self) -> Clusters:
        return Clusters(wordnet(), top_words(self.text))


def _plain(text: str) -> str:
    return text.lower().replace("-", " ")
