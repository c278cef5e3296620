"""Turning the decisions of project format 2 into events.

The ids of the events are those that every other copy of the project gets, so that copies that are
upgraded apart still merge.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import astuple

from abbrev_core.json_text import as_json, decode
from abbrev_core.paths import resource_path
from abbrev_core.project.ledger import indexes
from abbrev_core.project.ledger.entries import text_hash
from abbrev_core.project.ledger.shapes import Split, StoredSplit
from abbrev_core.project.ledger.slots import PROJECT, SET, WHOLE_PROJECT, Slot
from abbrev_core.project.storage.database import Database
from abbrev_core.records import Event

# The batch of the revisions of undone merges that can no longer be redone.
_LOST_MERGES = 0
_CHOICES = (
    "banned kinds",
    "citation",
    "deleted rules",
    "release splits",
    "sample",
    "spot check size",
    "stop at misses of",
)
# Those that refer to others come first.
_OLD_TABLES = (
    "old_merges",
    "merge_moves",
    "old_standing",
    "revisions",
    "sense_names",
    "edits",
    "curator_aliases",
    "former_texts",
    "practised",
)
_RANK = "({0}.number, {0}.at, {0}.uid)"
_SAME_SLOT = "({0}.document, {0}.owner, {0}.kind, {0}.item) = (r.document, r.owner, r.kind, r.item)"
# The window used to show colleagues' decisions unasked.
_AFTER_COLLEAGUES = """SELECT DISTINCT own.document, own.owner FROM revisions own
    JOIN edits ON edits.key = edit AND edits.state = 'done'
    WHERE own.kind IN ('pair', 'mention', 'complete') AND EXISTS (SELECT 1 FROM revisions other
        WHERE other.document = own.document AND other.owner != own.owner
        AND other.kind IN ('pair', 'mention', 'complete') AND other.key < own.key)"""

_STATEMENTS = (
    """INSERT INTO batches SELECT key, curator, label, at,
    iif(key IN (SELECT edit FROM merge_moves), 'merge', 'edit'), state FROM edits""",
    "INSERT INTO merges SELECT * FROM old_merges",
    # A merge brought the revisions between those that stood before it and after it.
    f"""CREATE TEMP TABLE merged AS SELECT r.key, max(move.edit) AS batch
    FROM merge_moves move CROSS JOIN revisions last ON last.key = move.revision
    LEFT JOIN revisions earlier ON earlier.key = move.previous
    CROSS JOIN revisions r ON {_SAME_SLOT.format("last")}
    WHERE r.edit IS NULL AND iif(r.number, {_RANK.format("r")} <= {_RANK.format("last")}
        AND (earlier.key IS NULL OR {_RANK.format("r")} > {_RANK.format("earlier")}),
        r.key = last.key)
    GROUP BY r.key""",
    "CREATE INDEX temp.merged_by_key ON merged (key)",
    # What outranks the revision that stands came with a merge that was undone.
    f"""CREATE TEMP TABLE undone AS SELECT r.key FROM revisions r
    LEFT JOIN old_standing s ON {_SAME_SLOT.format("s")}
    LEFT JOIN revisions stands ON stands.key = s.revision
    WHERE stands.key IS NULL OR iif(r.number, {_RANK.format("r")} > {_RANK.format("stands")},
        r.value IS NULL AND stands.value IS NOT NULL AND NOT stands.number)""",
    "CREATE INDEX temp.undone_by_key ON undone (key)",
    # The number 0 marked the removal that hides a merged document, 1 an imported decision and 2
    # an imported screening. A screening vouches for what stood below it and was there by then.
    f"""INSERT INTO events
    SELECT r.key, r.document, 0,
        CASE WHEN merged.key THEN 'merge' WHEN r.number IN (1, 2) THEN 'import' ELSE 'edit' END,
        CASE WHEN r.key IN undone THEN iif(step.state = 'undone', step.key, {_LOST_MERGES})
            WHEN step.state = 'undone' THEN NULL ELSE ifnull(r.edit, merged.batch) END,
        r.uid,
        iif(r.kind = 'removed' AND r.number AND :assignee NOTNULL, r.author, r.owner),
        iif(r.number, r.kind, 'absent'),
        r.item,
        CASE WHEN r.kind != 'screened' OR r.value IS NULL THEN r.value
            WHEN r.number = 2 AND EXISTS (SELECT 1 FROM revisions WHERE document = r.document
                AND item = '' AND kind = 'complete' AND number = 1 AND at <= r.at) THEN '{SET}'
            ELSE (SELECT json_object('vouched', json_group_array(uid)) FROM (
                SELECT uid, value, max(number) FROM revisions v
                WHERE document = r.document AND kind IN ('pair', 'adjudication')
                AND number < r.number AND (number > 2 OR at <= r.at) AND v.key NOT IN undone
                AND NOT (r.edit NOTNULL AND EXISTS (
                    SELECT 1 FROM merged WHERE key = v.key AND batch > r.edit))
                GROUP BY owner, kind, item) WHERE value NOTNULL) END,
        r.author,
        r.at,
        CASE WHEN NOT r.number THEN r.value IS NULL
            WHEN r.number = 1 OR r.number = 2 AND r.kind = 'screened' THEN 0 ELSE r.number END,
        (SELECT uid FROM revisions WHERE key = r.previous)
    FROM revisions r LEFT JOIN merged USING (key) LEFT JOIN edits step ON step.key = merged.batch
    WHERE r.number OR EXISTS (SELECT 1 FROM old_standing s JOIN revisions ON key = revision
        WHERE {_SAME_SLOT.format("s")} AND NOT number)""",
    "DROP TABLE merged",
    "DROP TABLE undone",
)


def _event(slot: Slot, value: str, at: float = 0, author: str = PROJECT) -> Event:
    id_ = text_hash(as_json([*slot[1:], value, at]))
    return Event(id_, *slot[1:], value, author, at, int(at * 1e6))


def _released_splits(conn: sqlite3.Connection) -> Iterator[tuple[int, str]]:
    """Each released document with its last split. People train on the screened ones."""
    splits = defaultdict[int, list[Split]](list)
    for key, part in conn.execute(
        "SELECT d.key, json_extract(held.value, '$[0]') "
        "FROM releases r, json_each(iif(json_valid(r.documents), r.documents, '{}')) held "
        "JOIN documents d ON d.id = held.key WHERE held.type = 'array' ORDER BY r.key"
    ):
        splits[key].append(part if part in ("dev", "test") else "train")
    for key, (*earlier, last) in splits.items():
        yield key, as_json(StoredSplit(last, tuple(sorted({*earlier} - {last}))))


def _other_events(conn: sqlite3.Connection) -> Iterator[tuple[int, int | None, Event]]:
    """What format 2 kept beside its revisions, each with its document and batch."""
    settings = dict(conn.execute("SELECT name, value FROM settings"))
    found: list[tuple[Slot, str, float]] = []
    for id_, name in conn.execute("SELECT id, name FROM curators"):
        renamed = decode(settings.get(f"renamed {id_}", "0"))
        found.append((Slot(WHOLE_PROJECT, id_, "name"), as_json(name), renamed))
    for alias, id_ in conn.execute("SELECT alias, curator FROM curator_aliases"):
        found.append((Slot(WHOLE_PROJECT, id_, "alias", alias), SET, 0))
    for key, digest in conn.execute("SELECT document, digest FROM former_texts"):
        found.append((Slot(key, PROJECT, "former text", digest), SET, 0))
    for id_, key in conn.execute("SELECT curator, document FROM practised"):
        found.append((Slot(key, id_, "practised"), SET, 0))
    if not decode(settings.get("blind", "false")):
        found += [(Slot(key, id_, "shown"), SET, 0) for key, id_ in conn.execute(_AFTER_COLLEAGUES)]
    found += [(Slot(key, PROJECT, "split"), value, 0) for key, value in _released_splits(conn)]
    for name in sorted(settings.keys() & _CHOICES):
        found.append((Slot(WHOLE_PROJECT, PROJECT, "choice", name), settings[name], 0))
    default = resource_path("guidelines.txt").read_text("utf-8")
    if decode(settings.get("guidelines", '""')) not in ("", default):
        found.append((Slot(WHOLE_PROJECT, PROJECT, "guidelines"), settings["guidelines"], 0))
    for (batch,) in conn.execute(
        "SELECT key FROM batches WHERE origin = 'merge' AND state = 'undone' "
        f"UNION SELECT batch FROM events WHERE batch = {_LOST_MERGES}"
    ).fetchall():
        found.append((Slot(WHOLE_PROJECT, PROJECT, "reverted", str(batch)), SET, 0))
    yield from ((slot.document, None, _event(slot, value, at)) for slot, value, at in found)
    for key, spelling, name, batch, at, author in conn.execute(
        "SELECT sense_names.key, spelling, name, edit, ifnull(at, 0), ifnull(curator, '') "
        "FROM sense_names LEFT JOIN edits ON edits.key = edit WHERE ifnull(state, 'done') = 'done'"
    ):
        slot = Slot(WHOLE_PROJECT, PROJECT, "sense name", as_json([key, spelling]))
        yield WHOLE_PROJECT, batch, _event(slot, as_json(name), at, author)


def convert(conn: sqlite3.Connection) -> None:
    """Within the migration's transaction, once the tables of format 3 are there."""
    assignee = conn.execute("SELECT max(value) FROM settings WHERE name = 'assignee'").fetchone()[0]
    for statement in _STATEMENTS:
        conn.execute(statement, {"assignee": assignee})
    conn.executemany(
        f"INSERT INTO events VALUES (NULL, ?, 0, 'edit', ?, {', '.join('?' * 9)})",
        [(key, batch, *astuple(event)) for key, batch, event in _other_events(conn)],
    )
    conn.execute(
        "UPDATE batches SET state = 'dropped' "
        "WHERE key NOT IN (SELECT batch FROM events WHERE batch NOTNULL)"
    )
    moved = f"name IN {(*_CHOICES, 'guidelines')} OR name LIKE 'renamed %'"
    conn.execute(f"DELETE FROM settings WHERE {moved}")
    for table in _OLD_TABLES:
        conn.execute(f"DROP TABLE {table}")


def make_indexes(store: Database) -> None:
    """A document without events keeps the summary that it had."""
    indexes.rebuild(store, store.column("SELECT DISTINCT document FROM events WHERE document"))
