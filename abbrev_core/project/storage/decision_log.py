"""A copy of each decision, kept beside the backups, so that a restore need lose none.

It is JSON Lines, only ever appended to. A project has one once the window has opened it.
"""

import hashlib
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
from msgspec import Struct

from abbrev_core.json_text import encode
from abbrev_core.project.storage import backups


class Text(Struct, tag=True):
    id: str
    digest: str
    text: str
    meta: str
    blocks: str


class Name(Struct, tag=True):
    curator: str
    name: str


class Standing(Struct, tag=True):
    """What stood in a slot after a transaction. An undone merge can leave no revision there."""

    logged_at: float
    # The document's id and the hash of its text; the slot's owner, kind and item.
    document: tuple[str, str]
    slot: tuple[str, str, str]
    # Number, time, uid, value and author.
    revision: tuple[int, float, str, str | None, str] | None


# Triggers of this connection alone, so that no way of deciding can forget the log.
_NOTE_CHANGES = (
    "CREATE TEMP TABLE changed (document, owner, kind, item)",
    *(
        f"CREATE TEMP TRIGGER note_{event} AFTER {event} ON standing BEGIN INSERT INTO changed "
        f"VALUES ({row}.document, {row}.owner, {row}.kind, {row}.item); END"
        for event, row in (("insert", "new"), ("update", "new"), ("delete", "old"))
    ),
    # The decisions of an import count only once it has finished.
    "CREATE TEMP TRIGGER note_import AFTER UPDATE OF finished ON imports BEGIN INSERT INTO changed "
    "SELECT document, owner, kind, item FROM documents JOIN standing ON document = key "
    "WHERE import_key = new.key; END",
)
_TAIL_BYTES = 2**20
_HOLDS_REVISION = (
    "SELECT 1 FROM documents d JOIN revisions ON document = d.key WHERE id = ? AND uid = ?"
)
_CHANGED = """
SELECT d.key, d.id, d.digest, c.owner, c.kind, c.item, r.number, r.at, r.uid, r.value, r.author
FROM (SELECT DISTINCT * FROM changed) c CROSS JOIN imported d ON d.key = c.document
LEFT JOIN standing s USING (document, owner, kind, item) LEFT JOIN revisions r ON r.key = s.revision
"""


def path_of(project: Path, conn: sqlite3.Connection) -> Path:
    """Named after the project's moment of creation: a new one may take an old one's place."""
    created = backups.creation(conn)
    return (
        backups.folder(project) / f"{hashlib.sha256(repr(created).encode()).hexdigest()[:10]}.log"
    )


class Writer:
    def __init__(self, project: Path, conn: sqlite3.Connection) -> None:
        self._conn, self._path = conn, path_of(project, conn)
        self._logged: set[tuple[str, str]] = set()
        self._names: dict[str, str] = {}
        for statement in _NOTE_CHANGES:
            conn.execute(statement)

    def take_changes(self) -> list[Text | Name | Standing]:
        """What the open transaction has decided, with the texts and names that it needs."""
        conn, now = self._conn, time.time()
        lines: list[Text | Name | Standing] = []
        texts = {}
        for key, id_, digest, owner, kind, item, *revision in conn.execute(_CHANGED).fetchall():
            texts[id_, digest] = key
            stands = tuple(revision) if revision[0] is not None else None
            lines.append(Standing(now, (id_, digest), (owner, kind, item), stands))
        conn.execute("DELETE FROM changed")
        for document in texts.keys() - self._logged:
            query = "SELECT text, meta, blocks FROM texts WHERE document = ?"
            lines.append(Text(*document, *conn.execute(query, [texts[document]]).fetchone()))
        names = set(conn.execute("SELECT id, name FROM curators")) - self._names.items()
        return [*(Name(*row) for row in names), *lines]

    def append(self, lines: list[Text | Name | Standing]) -> None:
        """The project has the decisions already, so a failure here stops no work."""
        if not lines:
            return
        with suppress(OSError), self._path.open("ab", buffering=0) as log:
            # The first line feed ends a line that a crash may have cut short.
            data = b"\n".join([b"", *map(encode, lines), b""])
            if log.write(data) == len(data):
                self._logged |= {(x.id, x.digest) for x in lines if isinstance(x, Text)}
                self._names |= {x.curator: x.name for x in lines if isinstance(x, Name)}


@dataclass
class Logged:
    texts: dict[tuple[str, str], Text] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    # The last state of each slot.
    standing: dict[tuple[str, ...], Standing] = field(default_factory=dict)
    unreadable: int = 0


def read(path: Path) -> Logged:
    logged, decoder = Logged(), msgspec.json.Decoder(Text | Name | Standing)
    for raw in filter(bytes.strip, _lines(path)):
        try:
            line = decoder.decode(raw)
        except (msgspec.DecodeError, UnicodeDecodeError):
            logged.unreadable += 1
            continue
        if isinstance(line, Text):
            # Taken out first, so that the texts are in the order in which they were last logged.
            logged.texts.pop((line.id, line.digest), None)
            logged.texts[line.id, line.digest] = line
        elif isinstance(line, Name):
            logged.names[line.curator] = line.name
        else:
            logged.standing[*line.document, *line.slot] = line
    return logged


def is_ahead_of(project: Path, conn: sqlite3.Connection) -> bool:
    """Whether the file lacks the last decision that was logged, as an older copy of it does."""
    with suppress(OSError), path_of(project, conn).open("rb") as log:
        log.seek(max(0, log.seek(0, os.SEEK_END) - _TAIL_BYTES))
        for raw in reversed(log.read().splitlines()):
            with suppress(msgspec.DecodeError, UnicodeDecodeError):
                line = msgspec.json.decode(raw, type=Standing)
                if line.revision:
                    asked = line.document[0], line.revision[2]
                    return not conn.execute(_HOLDS_REVISION, asked).fetchone()
    return False


def _lines(path: Path) -> Iterator[bytes]:
    with suppress(FileNotFoundError), path.open("rb") as log:
        yield from log
