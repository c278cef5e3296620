"""What a project's abstracts say that a short form means, read from its suggestions and decisions.

Nothing is stored for this, so an import costs nothing more and the answer is never stale.
"""

import re
from collections.abc import Collection
from typing import NamedTuple

from abbrev_core.expansion.glossary.mining import Use
from abbrev_core.expansion.language.words import mid_sentence
from abbrev_core.json_text import as_json, decode
from abbrev_core.project.documents.entries import AMONG
from abbrev_core.project.storage.store import Store
from abbrev_core.records import Span, fold

_OF_FORMS = f"short_form {AMONG}"
_LETTER_THEN_DIGIT = re.compile(r"(?<=[^\W\d])(?=\d)")
ALL = -1


class Place(NamedTuple):
    document: int
    # Of the short form; and of the whole definition, where there is one.
    span: Span
    extent: Span
    decided: bool


def written_forms(form: str) -> set[str]:
    """The usual other ways to write a short form: its plural, case and hyphens."""
    joined = form.replace("-", "")
    forms = {form, form.upper(), joined, _LETTER_THEN_DIGIT.sub("-", joined, 1)}
    return forms | {written + "s" for written in forms if written[-1:].isupper()}


def uses_of(
    store: Store, forms: Collection[str], *, latest: int = ALL, reserved: bool = True
) -> list[Use[Place]]:
    """One use an abstract and meaning: what curators kept, then the suggestions still open.

    `latest` limits how many decisions, and how many suggestions, are read.
    """
    counted = "NOT excluded" if reserved else "NOT excluded AND NOT reserved"
    kept: dict[tuple[int, str], Use[Place]] = {}
    answered, rejected = set(), set()
    for document, value in store.rows(
        "SELECT r.document, value FROM "
        f"(SELECT key FROM revisions WHERE {_OF_FORMS} ORDER BY key DESC LIMIT ?) AS chosen "
        "CROSS JOIN standing ON revision = chosen.key CROSS JOIN revisions r ON r.key = chosen.key "
        f"CROSS JOIN listed ON listed.key = r.document WHERE {counted} ORDER BY r.document, r.key",
        *(as_json(list(forms)), latest),
    ):
        use, status = _use(document, value)
        answered.add(document)
        if status == "rejected":
            rejected.add((document, use.source.span, use.long_form))
        elif use.long_form:
            kept.setdefault((document, fold(use.long_form)), use)
    kept = {
        key: use
        for key, use in kept.items()
        if (use.source.document, use.source.span, use.long_form) not in rejected
    }
    for document, value in store.rows(
        "SELECT document, value FROM (SELECT rowid AS row FROM suggestions "
        f"WHERE {_OF_FORMS} ORDER BY document DESC LIMIT ?) "
        "CROSS JOIN suggestions ON suggestions.rowid = row CROSS JOIN listed ON key = document "
        f"WHERE open AND {counted} ORDER BY document, row",
        *(as_json(list(forms)), latest),
    ):
        if document not in answered:
            use, _ = _use(document, value)
            kept.setdefault((document, fold(use.long_form)), use)
    return list(kept.values())


def abstracts_by_form(store: Store, *, suggested: bool) -> list[tuple[str, int, str]]:
    """Each short form in use, the number of its abstracts, and its meanings run together."""
    rows = store.rows(
        """WITH decided AS (
            SELECT document, state AS status, short_form AS form, long_form AS meaning
            FROM decisions WHERE short_form IS NOT NULL
        )
        SELECT form, count(DISTINCT document), group_concat(DISTINCT meaning) FROM (
            SELECT document, form, meaning FROM decided WHERE status != 'rejected' AND meaning != ''
            UNION ALL
            SELECT document, short_form, folded_long_form FROM suggestions
            JOIN documents ON key = document
            WHERE ? AND open
              AND document || ' ' || short_form NOT IN (SELECT document || ' ' || form FROM decided)
        ) JOIN listed ON key = document WHERE NOT excluded GROUP BY form""",
        suggested,
    )
    return sorted(rows, key=lambda row: -row[1])


def _use(document: int, value: str) -> tuple[Use[Place], str]:
    fields = decode(value)
    if "spans" in fields:
        form, meaning = fields["short_form"], mid_sentence(fields["long_form"])
        spans = fields["spans"]
    else:
        form, meaning, spans = fields["text"], fields["expansion"] or "", [fields["span"]]
    extent = min(spans)[0], max(spans)[1]
    place = Place(document, tuple(spans[0]), extent, fields["status"] != "suggested")
    return Use(form, meaning, place), fields["status"]
