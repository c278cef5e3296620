"""The glossary layer that a project's own documents make."""

from collections.abc import Container

from abbrev_core.expansion.glossary.library import Attestation, InText, group_by_sense, learn_senses
from abbrev_core.expansion.glossary.senses import Sense
from abbrev_core.project.glossary import uses
from abbrev_core.project.glossary.uses import Evidence
from abbrev_core.project.store import Store

# A sense's context is learnt while the curator waits, so from a sample.
_LATEST_USES = 300
_USES_TO_COUNT = 8


class ProjectLayer:
    """Reads about `texts` documents for a short form, and never those with the keys `without`."""

    def __init__(self, store: Store, texts: int, without: Container[int] = ()) -> None:
        self._store = store
        self._texts = texts
        self._without = without

    def times_defined(self, form: str) -> float:
        return len(self._uses({form, form + "s"}, _USES_TO_COUNT))

    def senses(self, form: str) -> list[Sense]:
        found = self._uses(uses.written_forms(form), max(_LATEST_USES, self._texts))
        return learn_senses(group_by_sense(found), self._in_text, self._texts)

    def _uses(self, forms: set[str], latest: int) -> list[Attestation[Evidence]]:
        found = uses.uses_of(self._store, forms, latest=latest, reserved=False)
        return [use for use in found if use.source.document not in self._without]

    def _in_text(self, place: Evidence) -> InText:
        text = self._store.value("SELECT text FROM texts WHERE document = ?", place.document)
        return InText(text, place.extent)
