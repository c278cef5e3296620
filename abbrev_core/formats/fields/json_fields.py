"""The text, id and citation of a JSON record, under whatever names its tool gives them."""

from abbrev_core.formats.fields import columns
from abbrev_core.formats.fields.citation import (
    CITATION_FIELDS,
    OWN_ID,
    REVIEW,
    cited,
    describe,
    identified,
    note_review,
)
from abbrev_core.formats.fields.markup import without_markup
from abbrev_core.formats.streams.json_records import Record, check_nesting
from abbrev_core.formats.streams.report import BadRecord
from abbrev_core.formats.streams.source import Source
from abbrev_core.records import Document


def bare_document(source: Source, record: Record, *, annotated: bool) -> Document:
    """The document without its annotations. If it has some, its text must not move."""
    found = columns.by_role(record, record.values())
    meta = columns.meta_of(found) | _own_meta(record)
    own_id = meta.pop(OWN_ID, None) or record.get(OWN_ID)
    note_review(source, meta.pop(REVIEW, None) or record.get(REVIEW))
    key = found.get("key", "")
    for name in ("text", "title", "abstract"):
        if not isinstance(record.get(name), str | None):
            raise BadRecord(f"'{name}' is not a string")
    if source.text_column:
        wanted = columns.plain(source.text_column)
        chosen = [value for name, value in record.items() if columns.plain(name) == wanted]
        if chosen and wanted not in ("text", "title"):
            found |= {"text": "", "abstract": columns.as_text(chosen[0])}
    title, text = found.get("title", ""), found.get("text", "")
    if text and (not title or title in text or annotated):
        document = identified(text, meta, key)
    elif found.keys() & {"title", "abstract", "text"}:
        abstract = found.get("abstract", "")
        if not (annotated or record.get("mentions") or record.get("blocks")):
            title, abstract = without_markup(title), without_markup(abstract)
        if not (text or abstract):
            _note_other_prose(source, record)
        document = cited(source, title, text or abstract, meta, key)
    else:
        keys = ", ".join(list(record)[:12])[:200] or "none"
        if "text_sha256" in record:
            raise BadRecord("is from a release without texts; abbrev rebuild puts them back")
        if columns.holds_pairs(record):
            raise BadRecord("has no text; import it as a system's suggestions (--suggestions NAME)")
        raise BadRecord(f"has no 'text', 'title' or 'abstract'; give --text-column one of: {keys}")
    return Document(own_id, document.text, meta) if own_id and isinstance(own_id, str) else document


def _note_other_prose(source: Source, record: Record) -> None:
    """Say so if a record that seems to have only a title may have its abstract elsewhere."""
    for name, value in record.items():
        is_prose = (
            isinstance(value, str) and len(value.split()) > 25 and not columns.is_apparatus(name)
        )
        inner = [*value] if isinstance(value, dict) else []
        is_nested = isinstance(value, dict | list) and "abstract" in str([name, *inner]).lower()
        if is_prose or (value and is_nested):
            advice = "--text-column" if is_prose else "only a string is read"
            source.counts[f"title-only records whose {name[:40]!r} may be one ({advice})"] += 1


def _own_meta(record: Record) -> Record:
    """With one type for each citation field, as data frames need of an export."""
    meta = record.get("meta") or {}
    if not isinstance(meta, dict):
        raise BadRecord("'meta' is not an object")
    if not meta:
        return {}
    check_nesting(meta)
    typed = describe(*(columns.as_text(meta.get(name)) for name in CITATION_FIELDS))
    rest = {name: value for name, value in meta.items() if name not in CITATION_FIELDS}
    misfits = (name for name in CITATION_FIELDS if meta.get(name) and name not in typed)
    return typed | rest | {f"{name}_as_given": str(meta[name]) for name in misfits}
