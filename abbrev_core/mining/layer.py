"""The glossary layer that a mined file makes."""

from collections import Counter

from abbrev_core.expansion.glossary.contexts import Context, learn_context, sample_sizes
from abbrev_core.expansion.glossary.library import LEAST_CONFIDENCE
from abbrev_core.expansion.glossary.senses import PROJECT, Sense
from abbrev_core.expansion.language.spellings import glossary_key
from abbrev_core.mining.mined_file import MinedFile, MinedSense

_MOST_SENSES = 50


def as_sense(mined: MinedSense, layer: str) -> Sense:
    """As yet without context."""
    counts = mined.spellings, mined.forms, {layer: mined.documents}
    return Sense(mined.name, *map(Counter, counts))  # type: ignore[arg-type]


class MinedLayer:
    """Reads about `passages` passages to learn the senses of one short form."""

    def __init__(self, file: MinedFile, passages: int = 1000, layer: str = PROJECT) -> None:
        self.file, self._passages, self._layer = file, passages, layer

    def times_defined(self, form: str) -> float:
        return self.file.times_defined({form, form + "s"})

    def senses(self, form: str) -> list[Sense]:
        found = self.file.senses(glossary_key(form), _MOST_SENSES)
        found = [mined for mined in found if mined.confidence >= LEAST_CONFIDENCE]
        senses = [as_sense(mined, self._layer) for mined in found]
        for sense, mined, size in zip(
            senses, found, sample_sizes(senses, self._passages), strict=True
        ):
            learn_context(sense, [Context(*row) for row in self.file.contexts(mined.sample[:size])])
        return senses
