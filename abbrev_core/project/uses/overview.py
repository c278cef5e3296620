"""Which short forms a curator is asked about, in which documents, and how far that has come."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from abbrev_core.expansion.language.spellings import base_form
from abbrev_core.json_text import as_json, decode
from abbrev_core.project import gold
from abbrev_core.project.ledger import entries, state
from abbrev_core.project.ledger.queries import activity
from abbrev_core.project.ledger.queries import uses as decided
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.storage.database import AMONG
from abbrev_core.project.store import Store
from abbrev_core.project.uses import finding, limit
from abbrev_core.wording import counted


@dataclass
class ShortForm:
    """The documents that use it undefined, and those of them where the curator has an answer."""

    text: str
    documents: set[int] = field(default_factory=set)
    answered: set[int] = field(default_factory=set)

    @property
    def open(self) -> set[int]:
        return self.documents - self.answered


def short_forms(curation: Curation, among: Collection[int] | None = None) -> list[ShortForm]:
    """Those within the project's limit, the commonest first. `among` narrows the documents."""
    store, keys = curation.store, [] if among is None else [as_json([*among])]
    found = {
        form: ShortForm(form, set(decode(documents)))
        for form, documents in store.rows(
            "SELECT short_form, json_group_array(document) FROM uses JOIN listed ON key = document "
            f"WHERE NOT excluded {f'AND document {AMONG}' if keys else ''} GROUP BY short_form",
            *keys,
        )
    }
    for key, word, is_answered in decided.decided_by(store, curation.curator.id, among):
        form = found.setdefault(base_form(word), ShortForm(base_form(word)))
        form.documents.add(key)
        if is_answered:
            form.answered.add(key)
    wanted = (found[form] for form in limit.read(store).among(found))
    return sorted(wanted, key=lambda form: (-len(form.documents), form.text.casefold(), form.text))


def with_nothing_open(
    curation: Curation, forms: Iterable[ShortForm], keys: Collection[int]
) -> dict[int, set[str]]:
    """Those of these documents whose uses can be finished, each with the short forms to record.

    There are none to record unless the work is limited. Then a document with none is no part of it.
    """
    asked, ready = defaultdict(set), {*keys} - finding.stale(curation, keys).keys()
    for form in forms:
        ready -= form.open
        for key in form.documents:
            asked[key].add(form.text)
    if limit.read(curation.store).is_set:
        return {key: asked[key] for key in ready if key in asked}
    return {key: set() for key in ready}


class UseCounts(NamedTuple):
    """A use is a short form in one document."""

    # Documents whose uses some curator has finished.
    finished: int
    # Uses that some curator has answered, and those on which curators differ.
    answered: int
    disputed: int
    # Uses within the limit that nobody has answered. None until all documents are indexed.
    open: int | None

    def __str__(self) -> str:
        return f"finished in {counted(self.finished, 'document')}; {self.in_words}"

    @property
    def in_words(self) -> str:
        parts = [counted(self.answered, "answer")]
        if self.open is not None:
            parts.append(f"{self.open:,} open")
        if self.disputed:
            parts.append(f"{self.disputed:,} in dispute")
        return ", ".join(parts)


def count_disputes(store: Store) -> int:
    shared = activity.shared(store, "mention", "uses finished")
    keys = shared.intersection(entries.listed_keys(store, "NOT excluded")) if shared else shared
    disputed = {
        (entry.key, base_form(entry.document.text[slice(*found.site)]))
        for entry in entries.load(store, keys, suggestions=False)
        for found in gold.settle(entry.document).disagreements
        if found.mentions and not found.ruling
    }
    return len(disputed)


def counts(store: Store) -> UseCounts:
    curation, counted_keys = Curation(store), set(entries.listed_keys(store, "NOT excluded"))
    answered = {(key, base_form(word)) for key, word in decided.answered(store)}
    unanswered = None
    if not finding.stale(curation):
        asked = ((key, form.text) for form in short_forms(curation) for key in form.open)
        unanswered = sum(use not in answered for use in asked)
    finished = state.owners(store, "uses finished").keys() & counted_keys
    return UseCounts(len(finished), len(answered), count_disputes(store), unanswered)
