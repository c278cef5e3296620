"""A copy of each event and each new text, kept beside the backups, so that a restore loses none.

It is JSON Lines, only ever appended to. A project has one once the window has opened it.
"""

import hashlib
import mmap
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

import msgspec
from msgspec import Struct

from abbrev_core.json_text import as_json, encode
from abbrev_core.project.ledger import entries, events, exchange, slots, state
from abbrev_core.project.ledger.slots import PROJECT, WHOLE_PROJECT
from abbrev_core.project.storage import backups
from abbrev_core.project.storage.database import AMONG, Database
from abbrev_core.records import Document, Event

# A document's id and the hash of its text; both are empty for the project as a whole.
TextName = tuple[str, str]
_PROJECT: TextName = ("", "")
_EVENTS_CHECKED = 50
# These may concern every document of a project at once.
_IN_BULK = ("screened", "output")


class Text(Struct, tag=True):
    id: str
    digest: str
    text: str
    meta: str
    blocks: str
    # While an import is under way, the time at which it began. Its lines count once it finishes.
    pending: int = 0


class Events(Struct, tag=True):
    pending: int
    document: TextName
    # Each with its batch.
    events: list[tuple[int | None, Event]]


class Finished(Struct, tag=True):
    pending: int


class Name(Struct, tag=True):
    """A line of version 0.2: a curator's name."""

    curator: str
    name: str


class Standing(Struct, tag=True):
    """A line of version 0.2: what stood in a slot, as clock, time, id, value and author."""

    logged_at: float
    document: TextName
    slot: state.SlotName
    revision: tuple[int, float, str, str | None, str] | None

    def as_events(self) -> list[Event]:
        # With the clock 0 it was no decision, but the hiding of a merged document.
        if not self.revision or not self.revision[0]:
            return []
        clock, at, id_, value, author = self.revision
        return [Event(id_, *self.slot, value, author, at, clock if clock > 2 else events.UNDATED)]


Line = Text | Events | Finished | Name | Standing
_PENDING = "iif(finished, 0, CAST(imports.at * 1e6 AS INTEGER))"
_DOCUMENTS = "FROM documents JOIN imports ON imports.key = import_key"


def path_of(project: Path, created: object) -> Path:
    """Named after the project's moment of creation: a new one may take an old one's place."""
    name = hashlib.sha256(repr(created).encode()).hexdigest()[:10]
    return backups.folder(project) / f"{name}.log"


class LogWriter:
    """Logs each transaction of one connection, so that no way of deciding can forget the log."""

    def __init__(self, store: Database) -> None:
        self._store, self._path = store, path_of(store.path, store.created)
        self._logged: set[TextName] = set()
        self._lines: list[Line] = []

    def _pending_imports(self) -> dict[int, int]:
        return dict(self._store.rows(f"SELECT key, {_PENDING} FROM imports WHERE NOT finished"))

    def begin(self) -> None:
        self._event = events.last_key(self._store)
        self._document = self._store.value("SELECT ifnull(max(key), 0) FROM documents")
        self._imports = self._pending_imports()

    def gather(self) -> None:
        """Before the commit: note what the transaction has added, with the texts that it needs."""
        store, added = self._store, defaultdict[int, list[tuple[int | None, Event]]](list)
        rows = events.since(store, self._event)
        if rows and _PROJECT not in self._logged:
            names = exchange.project_history(store, lambda event: event.kind in slots.OF_A_CURATOR)
            added[WHOLE_PROJECT] += [(None, event) for event in names]
        for row in rows:
            added[row.document].append((row.batch, row.event))
        new = set(store.column("SELECT key FROM documents WHERE key > ?", self._document))
        # Texts that came before the log are in a backup, but a decision does not rely on that.
        with_text = new | {row.document for row in rows if row.event.kind not in _IN_BULK}
        lines: list[Line] = []
        if WHOLE_PROJECT in added:
            lines.append(Events(0, _PROJECT, added[WHOLE_PROJECT]))
        for key, id_, digest, pending in store.rows(
            f"SELECT documents.key, id, digest, {_PENDING} {_DOCUMENTS} "
            f"WHERE documents.key {AMONG}",
            as_json([*new, *added]),
        ):
            is_corrected = any(event.kind == "former text" for _, event in added[key])
            if is_corrected or (key in with_text and (id_, digest) not in self._logged):
                [stored] = store.rows(
                    "SELECT text, meta, blocks FROM texts WHERE document = ?", key
                )
                lines.append(Text(id_, digest, *stored, pending=pending))  # type: ignore[misc]
            if added[key]:
                lines.append(Events(pending, (id_, digest), added[key]))
        for key in self._imports.keys() - self._pending_imports().keys():
            if store.value("SELECT 1 FROM imports WHERE key = ?", key):
                lines.append(Finished(self._imports[key]))
        self._lines = lines

    def append(self) -> None:
        """After the commit. The project has the work already, so a failure here stops nothing."""
        lines, self._lines = self._lines, []
        if not lines:
            return
        with suppress(OSError), self._path.open("ab", buffering=0) as log:
            # The first line feed ends a line that a crash may have cut short.
            data = b"\n".join([b"", *map(encode, lines), b""])
            if log.write(data) == len(data):
                texts = (line for line in lines if isinstance(line, Text) and not line.pending)
                self._logged |= {(text.id, text.digest) for text in texts}
                self._logged |= {_PROJECT} & {x.document for x in lines if isinstance(x, Events)}


@dataclass
class Logged:
    """The documents in their latest texts. One whose text was not logged has an empty one."""

    documents: list[Document] = field(default_factory=list)
    # The hash of each one's text, by id.
    digests: dict[str, str] = field(default_factory=dict)
    project_history: list[Event] = field(default_factory=list)
    unreadable: int = 0


def read(path: Path) -> Logged:
    """Each document comes with the events that are not reverted."""
    logged, texts = Logged(), {}
    digests = logged.digests
    histories: defaultdict[TextName, list[tuple[int | None, Event]]] = defaultdict(list)
    old: dict[tuple[TextName, state.SlotName], list[Event]] = {}
    for line in _finished(_lines(path, logged)):
        if isinstance(line, Text):
            texts[line.id, line.digest], digests[line.id] = line, line.digest
        elif isinstance(line, Events):
            histories[line.document] += line.events
            digests.setdefault(*line.document)
        elif isinstance(line, Standing):
            old[line.document, line.slot] = line.as_events()
        elif isinstance(line, Name):
            name = (line.curator, "name", "")
            named = Event(f"name {line.name}", *name, as_json(line.name), PROJECT, 1, 0)
            old[_PROJECT, name] = [named]
    for (document, _), found in old.items():
        histories[document] += [(None, event) for event in found]
    marks = state.standing(event for _, event in histories[_PROJECT]).values()
    reverted = {int(event.item) for event in marks if event.kind == "reverted" and event.value}

    def live(name: TextName) -> tuple[Event, ...]:
        return tuple({e.id: e for batch, e in histories[name] if batch not in reverted}.values())

    logged.project_history = [*live(_PROJECT)]
    for id_, digest in digests.items():
        if text := texts.get((id_, digest)):
            bare = entries.bare_document(id_, text.text, text.meta, text.blocks)
            logged.documents.append(replace(bare, history=live((id_, digest))))
        elif id_:
            logged.documents.append(Document(id_, "", history=live((id_, digest))))
    return logged


def _lines(path: Path, logged: Logged) -> Iterator[Line]:
    decoder = msgspec.json.Decoder(Line)
    with suppress(FileNotFoundError), path.open("rb") as log:
        for raw in filter(bytes.strip, log):
            try:
                yield decoder.decode(raw)
            except (msgspec.DecodeError, UnicodeDecodeError):
                logged.unreadable += 1


def _finished(lines: Iterator[Line]) -> Iterator[Line]:
    waiting: defaultdict[int, list[Line]] = defaultdict(list)
    for line in lines:
        if isinstance(line, Finished):
            yield from waiting.pop(line.pending, [])
        elif isinstance(line, Text | Events) and line.pending:
            waiting[line.pending].append(line)
        else:
            yield line


def ahead_of(store: Database) -> list[Path]:
    """The logs kept for this place whose last decisions the file lacks.

    Those of an earlier file count if the curator of this one made them: a new batch may have been
    saved over their work.
    """
    own, assignee = path_of(store.path, store.created), store.setting("assignee")
    return [
        path
        for path in sorted(own.parent.glob("*.log"))
        if any(
            (path == own or event.author == assignee) and not events.is_held(store, id_, event)
            for id_, event in islice(_last_events(path), _EVENTS_CHECKED)
        )
    ]


def _last_events(path: Path) -> Iterator[tuple[str, Event]]:
    """The decisions of a log with their documents' ids, the latest first. It reads no more than
    it is asked for."""
    with (
        suppress(OSError, ValueError),
        path.open("rb") as log,
        mmap.mmap(log.fileno(), 0, access=mmap.ACCESS_READ) as data,
    ):
        end = len(data)
        for opening in (b'\n{"type":"Events","pending":0,', b'\n{"type":"Standing"'):
            while (start := data.rfind(opening, 0, end)) >= 0:
                raw, end = data[start : data.find(b"\n", start + 1)], start
                with suppress(msgspec.DecodeError, UnicodeDecodeError):
                    line = msgspec.json.decode(raw, type=Events | Standing)
                    found = (
                        line.as_events()
                        if isinstance(line, Standing)
                        else [e for _, e in line.events]
                    )
                    for event in reversed(found):
                        if event.kind not in (*slots.OF_THIS_FILE, *slots.OF_A_CURATOR):
                            yield line.document[0], event
