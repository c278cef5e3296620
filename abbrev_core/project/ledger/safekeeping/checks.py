"""Finding events that this program would never have written."""

import sqlite3
from typing import Any, get_args

from abbrev_core.project.ledger import shapes, slots
from abbrev_core.project.storage.values import MalformedValue, read_stored
from abbrev_core.records import Event, Mention, Remark, Span

# The year 3000. Later times overflow dates, and later clocks leave no successor.
LATEST = 32_503_680_000
_UNSOUND = {
    "a decision has no curator": "events WHERE owner NOT IN (SELECT id FROM curators UNION "
    "SELECT '') OR author NOT IN (SELECT id FROM curators UNION SELECT '')",
    "a decision has no document": "events WHERE document NOT IN "
    "(SELECT key FROM documents UNION SELECT 0)",
    "a decision stands in the wrong place": "standing s LEFT JOIN events e ON e.key = event WHERE "
    "(s.document, s.owner, s.kind, s.item) IS NOT (e.document, e.owner, e.kind, e.item)",
    "a step has an impossible time": f"batches WHERE at NOT BETWEEN 0 AND {LATEST}",
}


def fault(conn: sqlite3.Connection) -> str | None:
    for what, rows in _UNSOUND.items():
        if conn.execute(f"SELECT 1 FROM {rows} LIMIT 1").fetchone():
            return what
    fields = ", ".join(f"e.{name}" for name in Event.__struct_fields__)
    for id_, text, *event in conn.execute(
        f"SELECT d.id, ifnull(text, ''), {fields} FROM current_events e "
        "LEFT JOIN documents d ON d.key = e.document LEFT JOIN texts ON texts.document = d.key"
    ):
        if found := fault_of_event(Event(*event), text):
            return f"document {id_}: {found}" if id_ else found
    return None


def fault_of_event(event: Event, text: str) -> str | None:
    if event.kind not in get_args(slots.Kind):
        return "a decision is of an unknown kind"
    if not (0 <= event.at <= LATEST and 0 <= event.clock <= LATEST * 10**6):
        return "a decision has an impossible time"
    may_be_a_ruling = event.kind in ("adjudication", *slots.LINKS)
    if event.kind in slots.ON_THE_TEXT and not (event.owner or may_be_a_ruling):
        return "a decision has no curator"
    if not slots.is_item(event.kind, event.item):
        return "a decision stands in the wrong place"
    if event.value is None:
        return None
    if event.kind == "choice":
        try:
            read_stored(
                event.value, shapes.CHOICES.get(event.item, Any), f"the choice {event.item!r}"
            )
        except MalformedValue as error:
            return str(error)
    return fault_of_value(event.kind, event.value, text)


def fault_of_value(kind: str, value: str, text: str) -> str | None:
    try:
        spans = _spans(shapes.read_value(kind, value))
    except MalformedValue as error:
        return str(error)
    is_inside = all(0 <= start <= end <= len(text) for start, end in spans)
    return None if is_inside else f"a stored {kind} lies outside the text"


def _spans(decision: object) -> list[Span]:
    match decision:
        case shapes.StoredPair():
            steps = [span for *_, a, b, c, d in decision.alignment for span in ((a, b), (c, d))]
            return [*decision.spans, *decision.replaces, *steps]
        case shapes.StoredAdjudication():
            parts = (*decision.pairs, decision.mention)
            return [decision.site, *(span for part in parts for span in _spans(part))]
        case shapes.StoredOutput():
            return [span for pair in decision.pairs for span in _spans(pair)]
        case Mention():
            return [decision.span]
        case Remark():
            return list(decision.spans)
    return []
