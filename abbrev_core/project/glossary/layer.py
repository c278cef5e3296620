"""The glossary layer that a project's own abstracts make."""

from abbrev_core.expansion.glossary.library import WELL_ATTESTED, group_uses, learn_context
from abbrev_core.expansion.glossary.senses import Sense
from abbrev_core.project.glossary import uses
from abbrev_core.project.glossary.uses import Place
from abbrev_core.project.storage.store import Store

# A sense's context is learnt while the curator waits, so from a sample.
_LATEST_USES = 300


class ProjectLayer:
    """Reads about `texts` abstracts to learn the senses of one short form."""

    def __init__(self, store: Store, texts: int) -> None:
        self._store = store
        self._texts = texts

    def knows(self, form: str) -> bool:
        enough = 4 * WELL_ATTESTED
        found = uses.uses_of(self._store, {form, form + "s"}, latest=enough, reserved=False)
        return len(found) >= WELL_ATTESTED

    def senses(self, form: str) -> list[Sense]:
        forms = uses.written_forms(form)
        latest = max(_LATEST_USES, self._texts)
        found = uses.uses_of(self._store, forms, latest=latest, reserved=False)
        grouped = group_uses(found)
        shares = [len(members) ** 0.5 for _, members in grouped]
        for (sense, members), share in zip(grouped, shares, strict=True):
            learn_context(
                sense, members, self._text, max(1, int(self._texts * share / sum(shares)))
            )
        return [sense for sense, _ in grouped]

    def _text(self, place: Place) -> str:
        return str(self._store.value("SELECT text FROM texts WHERE document = ?", place.document))
