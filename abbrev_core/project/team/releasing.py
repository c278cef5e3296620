"""Writing the gold as a data set: three splits, a data card and checksums."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from abbrev_core.errors import AbbrevError
from abbrev_core.formats.annotations import jsonl
from abbrev_core.formats.streams.output import whole_file, whole_folder
from abbrev_core.json_text import encode
from abbrev_core.progress import Progress, silent
from abbrev_core.project import gold, guidelines
from abbrev_core.project.documents import entries
from abbrev_core.project.models import versions
from abbrev_core.project.storage.store import Store
from abbrev_core.project.team import agreement, data_card
from abbrev_core.project.team.data_card import META, SPLITS, Contents
from abbrev_core.records import Document, Pair, fold

CHECKSUMS = "SHA256SUMS"


@dataclass(frozen=True)
class Splitter:
    seed: int = 1
    dev: float = 0.1
    test: float = 0.1
    # The folded texts of the reserved test set.
    reserved: frozenset[str] = field(default=frozenset(), repr=False)

    def __post_init__(self) -> None:
        if min(self.dev, self.test) < 0 or not self.dev + self.test <= 1:
            raise AbbrevError("The dev and test shares must lie between none and all, together too")

    def split_of(self, text: str) -> str:
        """It follows from the text alone, so equal texts share it and new ones never move it."""
        text = fold(text)
        if text in self.reserved:
            return "test"
        place = int.from_bytes(hashlib.sha256(f"{self.seed}\n{text}".encode()).digest()[:8]) / 2**64
        if place < self.dev:
            return "dev"
        return "test" if place >= 1 - self.test and not self.reserved else "train"


def _record(document: Document) -> dict[str, Any]:
    """The product's JSONL, cut down to fields that have one type in every line."""
    meta = {name: document.meta.get(name) for name in META}
    return {
        "format": jsonl.VERSION,
        "id": document.id,
        "text": document.text,
        "meta": {name: None if value is None else str(value) for name, value in meta.items()},
        "status": "complete",
        "pairs": [
            {name: getattr(pair, name) for name in data_card.PAIR_FIELDS} for pair in document.pairs
        ],
        "mentions": [
            {name: getattr(mention, name) for name in data_card.MENTION_FIELDS}
            for mention in document.mentions
            if mention.status != "rejected"
        ],
    }


def _origins(document: Document, pair: Pair, ruled: bool) -> Counter[str]:
    """How a gold pair came about, going by the decisions of all who completed its document."""
    voters = gold.completers(document)
    votes = [
        vote
        for vote in document.pairs
        if vote.spans == pair.spans and vote.curator in voters and vote.status != "rejected"
    ]
    return Counter(
        suggested=any(v.status == "accepted" and v.confidence is not None for v in votes),
        bulk=any(vote.bulk for vote in votes),
        blind=any(vote.blind for vote in votes),
        adjudicated=ruled,
    )


def _count(contents: Contents, split: str, document: Document, settled: Document) -> None:
    contents.documents[split] += 1
    contents.pairs[split] += len(settled.pairs)
    contents.read_twice += len(gold.completers(document)) > 1
    rulings = [found.ruling for found in gold.settle(document).disagreements if found.ruling]
    ruled = {pair.spans for ruling in rulings for pair in ruling.pairs}
    for pair in settled.pairs:
        contents.origins.update(_origins(document, pair, pair.spans in ruled))


def _gather(
    store: Store, splitter: Splitter, progress: Progress
) -> tuple[Contents, dict[str, list[bytes]]]:
    contents = Contents()
    lines: dict[str, list[bytes]] = {split: [] for split in SPLITS}
    keys = store.column("SELECT key FROM listed WHERE status = 'complete' OR excluded ORDER BY id")
    contents.left_out["not complete"] = store.value("SELECT count(*) FROM listed") - len(keys)
    for done, entry in enumerate(entries.load(store, keys, suggestions=False)):
        progress("Gathering the gold", done / len(keys))
        settled = gold.gold_of(entry.document)
        if isinstance(settled, str):
            contents.left_out[settled] += 1
            continue
        split = splitter.split_of(settled.text)
        lines[split].append(encode(_record(settled)) + b"\n")
        _count(contents, split, entry.document, settled)
    return contents, lines


def _method(splitter: Splitter) -> str:
    hashed = f"a hash of the text with seed {splitter.seed} sends {splitter.dev * 100:g}% to dev"
    if splitter.reserved:
        return f"The test split is the project's reserved test set. Of the rest, {hashed}."
    return f"Of all documents, {hashed} and {splitter.test * 100:g}% to test."


def release(
    store: Store,
    folder: str | Path,
    splitter: Splitter | None = None,
    title: str = data_card.TITLE,
    progress: Progress = silent,
) -> Contents:
    """Write a new folder, whole or not at all. The same state gives the same bytes."""
    splitter = splitter or Splitter()
    with whole_folder(folder) as draft, store.snapshot():
        query = "SELECT text FROM listed JOIN texts ON document = key WHERE reserved"
        splitter = replace(splitter, reserved=frozenset(map(fold, store.column(query))))
        contents, lines = _gather(store, splitter, progress)
        if not contents.documents:
            raise AbbrevError(f"{store.path}: has no gold to release ({contents})")
        card = data_card.write(
            title,
            contents,
            _method(splitter),
            agreement.measure(store, progress).pairs,
            guidelines.read(store),
            versions.active_version(store),
        )
        files = {f"{split}.jsonl": b"".join(lines[split]) for split in SPLITS}
        files["README.md"] = card.encode(errors="replace")
        sums = (f"{hashlib.sha256(files[name]).hexdigest()}  {name}\n" for name in sorted(files))
        files[CHECKSUMS] = "".join(sums).encode()
        for name, data in files.items():
            with whole_file(draft / name) as stream:
                stream.write(data)
    return contents
