"""The files of a release, and the lines of its data files, with or without the text."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct

from abbrev_core.formats.annotations import jsonl
from abbrev_core.formats.fields.citation import probable_pmid
from abbrev_core.formats.streams.output import whole_file
from abbrev_core.hashes import text_sha256
from abbrev_core.json_text import encode
from abbrev_core.records import (
    Block,
    Concept,
    Document,
    DocumentStatus,
    Mention,
    Pair,
    PairStatus,
    Span,
)

CARD, CHANGES, CITATION, CHECKSUMS = "README.md", "CHANGES.md", "CITATION.cff", "SHA256SUMS"
SPLITS = ("train", "dev", "test")
# The documents that were not read are in no split, but in a part of their own.
SCREENED = "screened"
PARTS = (*SPLITS, SCREENED)
# The folder with a file for each curator's own layer.
LAYERS = "curators"
LAYER_FILE = re.compile(rf"{LAYERS}/[\w-]+\.jsonl")

_STRING, _NUMBER, _SPAN = {"dtype": "string"}, {"dtype": "int64"}, {"sequence": "int64"}
_META = ("pmid", "doi", "year", "journal")
_CONCEPT = {
    "struct": [
        {"name": "id", **_STRING},
        {"name": "name", **_STRING},
        {"name": "chosen", "dtype": "bool"},
    ]
}
_PAIR: dict[str, Any] = {
    "short_form": _STRING,
    "long_form": _STRING,
    "short_span": _SPAN,
    "long_spans": {"sequence": _SPAN},
    "status": _STRING,
    "by_sample": {"dtype": "bool"},
    "concept": _CONCEPT,
}
_MENTION = {
    "text": _STRING,
    "span": _SPAN,
    "expansion": _STRING,
    "cannot_tell": {"dtype": "bool"},
    "readers": _NUMBER,
    "status": _STRING,
    "concept": _CONCEPT,
}
_BLOCK = {"span": _SPAN, "kind": _STRING, "page": _NUMBER, "level": _NUMBER}
_QUOTING_THE_TEXT = ("text", "short_form", "long_form")


class Reading(Struct):
    """What a line of a curator's layer says beside the document."""

    curator: str
    # None where the document is in no split, as when its readers still disagree.
    split: str | None
    # The curator had not seen a colleague's decisions on it.
    independent: bool


def layer_files(curators: Iterable[str]) -> dict[str, str]:
    """By curator. They are numbered, since two names can give one file name."""
    plain = {name: re.sub(r"\W+", "_", name)[:40] for name in sorted(curators)}
    return {name: f"{LAYERS}/{n}-{plain[name]}.jsonl" for n, name in enumerate(plain, 1)}


def pmid_to_ask_for(id_: str, meta: Mapping[str, Any]) -> str:
    """An id that only looks like a PMID is worth a try, since the hash decides."""
    return str(meta.get("pmid") or probable_pmid(id_))


def _shown(fields: Mapping[str, Any], with_text: bool) -> dict[str, Any]:
    return {name: x for name, x in fields.items() if with_text or name not in _QUOTING_THE_TEXT}


def features(with_text: bool) -> list[dict[str, Any]]:
    """The type of each field, as Hugging Face's `datasets` declares it."""

    def listed(fields: Mapping[str, Any]) -> list[dict[str, Any]]:
        return [{"name": name, **kind} for name, kind in _shown(fields, with_text).items()]

    return listed(
        {
            "format": _NUMBER,
            "id": _STRING,
            "text" if with_text else "text_sha256": _STRING,
            "meta": {"struct": listed(dict.fromkeys(_META, _STRING))},
            "status": _STRING,
            "pairs": {"list": listed(_PAIR)},
            "mentions": {"list": listed(_MENTION)},
            "blocks": {"list": listed(_BLOCK)},
        }
    )


def line_of(document: Document, with_text: bool, reading: Reading | None = None) -> bytes:
    """The product's JSONL, cut down to fields that have one type in every line."""

    def cut(item: object, fields: Mapping[str, Any]) -> dict[str, Any]:
        return {name: getattr(item, name) for name in _shown(fields, with_text)}

    meta = {name: document.meta.get(name) for name in _META}
    record: dict[str, Any] = {
        "format": jsonl.VERSION,
        "id": document.id,
        **({"text": document.text} if with_text else {"text_sha256": text_sha256(document.text)}),
        "meta": {name: None if value is None else str(value) for name, value in meta.items()},
        "status": document.status,
        "pairs": [cut(pair, _PAIR) for pair in document.pairs],
        "mentions": [cut(m, _MENTION) for m in document.mentions if m.status != "rejected"],
        "blocks": [cut(block, _BLOCK) for block in document.blocks],
    }
    if reading:
        for decision in (*record["pairs"], *record["mentions"]):
            decision["curator"] = reading.curator
        help = [] if reading.independent else ["colleagues"]
        record["reviews"] = [{"curator": reading.curator, "complete": True, "help": help}]
        record["reading"] = reading
    return encode(record) + b"\n"


class _BarePair(Struct):
    short_span: Span
    long_spans: tuple[Span, ...]
    status: PairStatus
    by_sample: bool = False
    concept: Concept | None = None


class _BareMention(Struct):
    span: Span
    expansion: str | None
    status: PairStatus
    concept: Concept | None = None
    cannot_tell: bool = False
    readers: int | None = None


class TextFreeLine(Struct):
    id: str
    text_sha256: str
    meta: dict[str, str | None]
    status: DocumentStatus
    pairs: list[_BarePair]
    mentions: list[_BareMention]
    blocks: tuple[Block, ...]
    reading: Reading | None = None

    def with_text(self, text: str) -> Document:
        pairs = (
            Pair.at(
                text,
                p.short_span,
                p.long_spans,
                status=p.status,
                by_sample=p.by_sample,
                concept=p.concept,
            )
            for p in self.pairs
        )
        mentions = (
            Mention(
                text[slice(*m.span)],
                m.span,
                m.expansion,
                status=m.status,
                concept=m.concept,
                cannot_tell=m.cannot_tell,
                readers=m.readers,
            )
            for m in self.mentions
        )
        return Document(
            self.id, text, self.meta, self.status, (*pairs,), (*mentions,), blocks=self.blocks
        )


def data_files(lines: Mapping[str, list[bytes]]) -> dict[str, bytes]:
    """A file for each split, be it empty, and one for screened documents if there are any."""
    parts = (part for part in PARTS if part in SPLITS or lines.get(part))
    return {f"{part}.jsonl": b"".join(lines.get(part, ())) for part in parts}


def write(folder: Path, files: Mapping[str, bytes]) -> None:
    sums = (f"{hashlib.sha256(files[name]).hexdigest()}  {name}\n" for name in sorted(files))
    for name, data in {**files, CHECKSUMS: "".join(sums).encode()}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        with whole_file(folder / name) as stream:
            stream.write(data)
