"""What a project's abstracts say that a short form means, read from its suggestions and decisions.

Nothing is stored for this, so an import costs nothing more and the answer is never stale.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from abbrev_core.expansion.glossary.library import Attestation
from abbrev_core.expansion.language.spellings import base_form
from abbrev_core.expansion.language.words import mid_sentence
from abbrev_core.json_text import as_json, decode
from abbrev_core.project import gold
from abbrev_core.project.ledger import entries, papers
from abbrev_core.project.ledger.queries import activity
from abbrev_core.project.ledger.queries import forms as decided_forms
from abbrev_core.project.ledger.queries import uses as decided_uses
from abbrev_core.project.storage.database import AMONG
from abbrev_core.project.store import Store
from abbrev_core.records import GOLD_STATUSES, Span, fold

_OF_FORMS = f"short_form {AMONG}"
_LETTER_THEN_DIGIT = re.compile(r"(?<=[^\W\d])(?=\d)")
ALL = -1


class Evidence(NamedTuple):
    document: int
    # Of the short form; and of the whole definition, where there is one.
    span: Span
    extent: Span
    # The long form exactly as the pair or the mention has it.
    wording: str


def written_forms(form: str) -> set[str]:
    """The usual other ways to write a short form: its plural, case and hyphens."""
    joined = form.replace("-", "")
    forms = {form, form.upper(), joined, _LETTER_THEN_DIGIT.sub("-", joined, 1)}
    return forms | {written + "s" for written in forms if written[-1:].isupper()}


def uses_of(
    store: Store, forms: Collection[str], *, latest: int = ALL, reserved: bool = True
) -> list[Attestation[Evidence]]:
    """One use a document and meaning: what is settled, then the suggestions still open.

    `latest` limits how many decisions, and how many suggestions, are read.
    """
    counted = "NOT excluded" if reserved else f"NOT excluded AND NOT {papers.OF_A_TEST_PAPER}"
    kept: dict[tuple[int, str, str], Attestation[Evidence]] = {}

    def keep(use: Attestation[Evidence]) -> None:
        kept.setdefault((use.source.document, use.short_form, fold(use.long_form)), use)

    decisions = decided_forms.latest(store, forms, latest, counted)
    answered = {document for document, _, _ in decisions}
    shared = {document for document, _, has_colleague in decisions if has_colleague}
    for document, value, _ in decisions:
        if document not in shared and (use := _stored_use(document, value)):
            keep(use)
    for use in settled_uses(store, sorted(shared)):
        if use.short_form in forms:
            keep(use)
    for document, value in store.rows(
        "SELECT document, value FROM (SELECT rowid AS row FROM suggestions "
        f"WHERE {_OF_FORMS} ORDER BY document DESC LIMIT ?) "
        "CROSS JOIN suggestions ON suggestions.rowid = row CROSS JOIN listed ON key = document "
        f"WHERE open AND {counted} ORDER BY document, row",
        *(as_json(list(forms)), latest),
    ):
        if document not in answered and (use := _stored_use(document, value)):
            keep(use)
    return list(kept.values())


def settled_uses(
    store: Store, keys: Iterable[int], *, mentions: bool = True
) -> Iterator[Attestation[Evidence]]:
    """What curators kept in these documents: nothing that is disputed or was ruled out."""
    for entry in entries.load(store, keys, suggestions=False):
        document = gold.settle(entry.document).document
        for pair in document.pairs:
            if pair.status in GOLD_STATUSES:
                yield _use(entry.key, pair.short_form, pair.long_form, pair.spans, decided=True)
        for m in document.mentions if mentions else ():
            if m.status in GOLD_STATUSES and m.expansion:
                yield _use(entry.key, m.text, m.expansion, [m.span], decided=True)


class Usage(NamedTuple):
    short_form: str
    long_form: str
    documents: list[int]
    decided: bool


def usages(store: Store, *, suggested: bool) -> Iterator[Usage]:
    """Every short form and long form in use, with its documents."""
    shared = activity.shared(store, "pair", "mention", "complete", "uses finished")
    shared &= set(entries.listed_keys(store, "NOT excluded")) if shared else set()
    for use in settled_uses(store, sorted(shared)):
        yield Usage(use.short_form, use.long_form, [use.source.document], True)
    undecided = decided_forms.undecided_suggestions(store) if suggested else []
    for decided, rows in ((True, decided_forms.kept(store, shared)), (False, undecided)):
        for short_form, long_form, documents in rows:
            yield Usage(short_form, mid_sentence(long_form), decode(documents), decided)


def undefined_uses(store: Store) -> dict[str, set[int]]:
    """The documents that use each short form undefined, as far as they have been indexed."""
    found = store.rows(
        "SELECT short_form, json_group_array(document) FROM uses JOIN listed ON key = document "
        "WHERE NOT excluded GROUP BY short_form"
    )
    documents = {form: set(decode(keys)) for form, keys in found}
    for key, word, is_acronym in decided_uses.verdicts(store):
        if is_acronym:
            documents.setdefault(base_form(word), set()).add(key)
        else:
            documents.get(base_form(word), set()).discard(key)
    return {form: keys for form, keys in documents.items() if keys}


def _stored_use(document: int, value: str) -> Attestation[Evidence] | None:
    """From the JSON of a pair or a mention, unless it is rejected or has no meaning."""
    fields = decode(value)
    if "spans" in fields:
        form, wording, spans = fields["short_form"], fields["long_form"], fields["spans"]
    else:
        form, wording, spans = fields["text"], fields["expansion"], [fields["span"]]
    if fields["status"] == "rejected" or not wording:
        return None
    spans = [(start, end) for start, end in spans]
    return _use(document, form, wording, spans, decided=fields["status"] != "suggested")


def _use(
    document: int, form: str, wording: str, spans: Sequence[Span], *, decided: bool
) -> Attestation[Evidence]:
    place = Evidence(document, spans[0], (min(spans)[0], max(spans)[1]), wording)
    # A mention's expansion was typed, so a capital in it is not that of a sentence's start.
    return Attestation(form, mid_sentence(wording) if len(spans) > 1 else wording, place, decided)
