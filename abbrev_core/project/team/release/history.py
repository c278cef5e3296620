"""The releases that a project has made, and what has changed from one to the next."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from abbrev_core.hashes import text_sha256
from abbrev_core.json_text import as_json
from abbrev_core.project.storage.values import read_stored
from abbrev_core.project.store import Store
from abbrev_core.project.team.release import markdown
from abbrev_core.records import Document, Pair, Span
from abbrev_core.wording import counted

FIRST_VERSION = "1.0"


class Held(NamedTuple):
    """What a release holds of one document."""

    part: str
    text_sha256: str
    pairs: tuple[tuple[Span, ...], ...]
    senses: tuple[tuple[Span, str], ...]
    # The short form's span and the concept's id, which is empty where none fits.
    links: tuple[tuple[Span, str], ...] = ()

    @classmethod
    def of(cls, part: str, document: Document) -> "Held":
        mentions = (m for m in document.mentions if m.status != "rejected")
        senses = tuple((mention.span, mention.expansion or "") for mention in mentions)
        concepts = [(pair.short_span, pair.concept) for pair in document.pairs]
        concepts += [(mention.span, mention.concept) for mention in document.mentions]
        links = tuple((span, concept.id or "") for span, concept in concepts if concept)
        pairs = tuple(pair.spans for pair in document.pairs)
        return cls(part, text_sha256(document.text), pairs, senses, links)


@dataclass(frozen=True)
class Release:
    version: str
    day: str
    # By the document's id.
    documents: Mapping[str, Held]


def released_versions(store: Store) -> list[str]:
    return store.column("SELECT version FROM releases ORDER BY key")


def next_version(store: Store) -> str:
    """The last version with its last number raised."""
    taken = released_versions(store)
    version = taken[-1] if taken else FIRST_VERSION
    while version in taken:
        raised, found = re.subn(r"\d{1,9}(?=\D*$)", lambda n: str(int(n[0]) + 1), version)
        version = raised if found else f"{version}-2"
    return version


def load(store: Store, version: str) -> Release | None:
    for day, documents in store.rows(
        "SELECT day, documents FROM releases WHERE version = ?", version
    ):
        return Release(version, day, read_stored(documents, dict[str, Held], "a release"))
    return None


def place(
    store: Store, version: str, documents: Mapping[str, Held]
) -> tuple[Release, Release | None]:
    """This release and the one before it. With nothing changed, it is the last one over again."""
    taken = released_versions(store)
    same = load(store, version or taken[-1]) if version or taken else None
    if same and same.documents == documents:
        release, earlier = same, taken[: taken.index(same.version)]
    else:
        release = Release(version or next_version(store), date.today().isoformat(), documents)
        earlier = [other for other in taken if other != release.version]
    return release, load(store, earlier[-1]) if earlier else None


def record(store: Store, release: Release) -> None:
    if load(store, release.version) != release:
        store.write(
            "INSERT OR REPLACE INTO releases (version, day, documents) VALUES (?, ?, ?)",
            *(release.version, release.day, as_json(release.documents)),
        )


class Change(NamedTuple):
    id: str
    noun: str
    what: str
    detail: str = ""


def changes(before: Release, now: Release, texts: Mapping[str, str]) -> Iterator[Change]:
    """A pair is given by its offsets, and in words too where `texts` has its document."""

    def described(id_: str, spans: tuple[Span, ...]) -> str:
        offsets = ", ".join(f"{start}–{end}" for start, end in spans)
        if id_ not in texts:
            return offsets
        pair = Pair.at(texts[id_], spans[0], spans[1:])
        return f"{pair.short_form} = {pair.long_form} ({offsets})"

    for id_ in sorted(before.documents.keys() | now.documents.keys()):
        old, new = before.documents.get(id_), now.documents.get(id_)
        if not (old and new):
            held = old or now.documents[id_]
            detail = f"{held.part}, {counted(len(held.pairs), 'pair')}"
            yield Change(id_, "document", "added" if new else "dropped", detail)
            continue
        if old.part != new.part:
            yield Change(id_, "document", "moved", f"from {old.part} to {new.part}")
        if old.text_sha256 != new.text_sha256:
            detail = f"{counted(len(old.pairs), 'pair')} before, {len(new.pairs):,} now"
            yield Change(id_, "text", "corrected", detail)
            continue
        for what, first, second in (("withdrawn", old, new), ("added", new, old)):
            for spans in sorted(set(first.pairs) - set(second.pairs)):
                yield Change(id_, "pair", what, described(id_, spans))
        for noun, was, is_ in (("sense", old.senses, new.senses), ("link", old.links, new.links)):
            for start, end in sorted({span for span, _ in set(was) ^ set(is_)}):
                yield Change(id_, noun, "changed", f"{start}–{end}")


def summary(before: Release | None, found: list[Change]) -> str:
    if not before:
        return "The project records no earlier release."
    counts = Counter((change.noun, change.what) for change in found)
    parts = (f"{counted(count, noun)} {what}" for (noun, what), count in sorted(counts.items()))
    listed = ", ".join(parts) or "no document or pair has changed"
    return f"Since version {before.version} of {before.day}: {listed}."


def as_markdown(before: Release, now: Release, found: list[Change]) -> str:
    rows = [(change.id, f"{change.noun} {change.what}", change.detail) for change in found]
    parts = [f"# Changes in version {markdown.plain(now.version)}"]
    parts.append(markdown.plain(summary(before, found)))
    parts += [markdown.table(("Document", "Change", "Detail"), rows)] if rows else []
    return "\n\n".join(parts) + "\n"
