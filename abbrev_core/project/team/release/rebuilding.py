"""Putting the texts back into a release that was written without them."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from abbrev_core.errors import AbbrevError
from abbrev_core.formats import ReadReport, read_documents
from abbrev_core.formats.literature import eutils
from abbrev_core.formats.streams.output import whole_folder
from abbrev_core.hashes import text_sha256
from abbrev_core.progress import Progress, silent
from abbrev_core.project.ledger import entries
from abbrev_core.project.store import Store, is_project
from abbrev_core.project.team.release import data_card, files, markdown, senses
from abbrev_core.project.team.release.files import CARD, CHECKSUMS, PARTS, TextFreeLine
from abbrev_core.records import Document
from abbrev_core.wording import counted

LEFT_OUT = "NOT-REBUILT.md"
_COPIED = (files.CITATION, files.CHANGES)


@dataclass
class Rebuilt:
    documents: int = 0
    # The ids of those that are left out.
    changed: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    # What reading the files and asking PubMed had to say.
    report: ReadReport = field(default_factory=ReadReport)

    @property
    def left_out(self) -> list[tuple[str, str]]:
        changed = [(id_, "its text has changed") for id_ in self.changed]
        return changed + [(id_, "its text was not found") for id_ in self.missing]

    def __str__(self) -> str:
        if not self.left_out:
            return f"Rebuilt {counted(self.documents, 'document')}: every text matches its hash."
        total = counted(self.documents + len(self.left_out), "document")
        return (
            f"Rebuilt {self.documents:,} of {total}. Left out: {len(self.changed):,} whose text "
            f"has changed, {len(self.missing):,} not found."
        )


class _Texts:
    """The wanted texts that have turned up, and the names of all documents that have."""

    def __init__(self, wanted: Iterable[TextFreeLine]) -> None:
        self._wanted = {line.text_sha256 for line in wanted}
        self.by_hash: dict[str, str] = {}
        self._met: set[tuple[str, str]] = set()

    def take(self, documents: Iterable[Document]) -> None:
        for document in documents:
            if (digest := text_sha256(document.text)) in self._wanted:
                self.by_hash[digest] = document.text
            self._met |= _names(document)

    def filled(self, lines: Iterable[TextFreeLine]) -> Iterator[bytes]:
        for line in lines:
            if text := self.by_hash.get(line.text_sha256):
                yield files.line_of(line.with_text(text), True, line.reading)

    def documents(self, lines: Iterable[TextFreeLine]) -> list[Document]:
        found = (line for line in lines if line.text_sha256 in self.by_hash)
        return [line.with_text(self.by_hash[line.text_sha256]) for line in found]

    def has_met(self, line: TextFreeLine) -> bool:
        return bool(self._met & _names(line))


def _names(document: Document | TextFreeLine) -> set[tuple[str, str]]:
    named = {name: document.meta.get(name) for name in ("pmid", "doi")} | {"id": document.id}
    return {(name, str(value).casefold()) for name, value in named.items() if value}


def rebuild(
    release: str | Path,
    folder: str | Path,
    sources: Sequence[str | Path] = (),
    pubmed: eutils.Access | None = None,
    progress: Progress = silent,
) -> Rebuilt:
    """Texts are known by their hash alone. PubMed is asked for those that `sources` lack."""
    stored = _checked_files(Path(release))
    names = sorted(name for name in stored if name.endswith(".jsonl") and name != senses.INVENTORY)
    data = {name: _lines(Path(release), name, stored) for name in names}
    # The curators' layers repeat most documents.
    wanted = [*{line.id: line for lines in data.values() for line in lines}.values()]
    texts, rebuilt = _Texts(wanted), Rebuilt()
    with whole_folder(folder) as draft:
        for source in sources:
            texts.take(_documents_in(source, rebuilt.report, progress))
        lacking = (line for line in wanted if line.text_sha256 not in texts.by_hash)
        pmids = list(filter(None, (files.pmid_to_ask_for(line.id, line.meta) for line in lacking)))
        if pubmed and pmids:
            texts.take(eutils.PubMed(pubmed, rebuilt.report, progress).fetch(pmids))
        for line in wanted:
            if line.text_sha256 in texts.by_hash:
                rebuilt.documents += 1
            else:
                (rebuilt.changed if texts.has_met(line) else rebuilt.missing).append(line.id)
        filled = {name: b"".join(texts.filled(lines)) for name, lines in data.items()}
        filled |= _sense_files(Path(release), data, texts, stored.get(senses.INVENTORY, b""))
        parts = [name for name in filled if filled[name]]
        copied = {name: stored[name] for name in _COPIED if name in stored}
        pages = _pages(stored[CARD].decode(errors="replace"), parts, rebuilt)
        files.write(draft, filled | copied | pages)
    return rebuilt


def _sense_files(
    release: Path, data: dict[str, list[TextFreeLine]], texts: _Texts, inventory: bytes
) -> dict[str, bytes]:
    try:
        names = senses.names_in(inventory)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise AbbrevError(f"{release / senses.INVENTORY}: is malformed: {error}") from error
    defining = (d for part in PARTS for d in texts.documents(data.get(f"{part}.jsonl", ())))
    using = {split: texts.documents(data.get(name, ())) for split, name in senses.USES.items()}
    return senses.files_of(defining, using, names, with_text=True)[1]


def _pages(card: str, filled: Iterable[str], rebuilt: Rebuilt) -> dict[str, bytes]:
    pages, note = {}, str(rebuilt)
    if rebuilt.left_out:
        note += f" `{LEFT_OUT}` names them. The counts below are those of the whole release."
        pages[LEFT_OUT] = (
            markdown.table(("Document", "Why it is left out"), rebuilt.left_out) + "\n"
        )
    pages[CARD] = data_card.rebuilt(card, list(filled), note)
    return {name: page.encode() for name, page in pages.items()}


def _checked_files(release: Path) -> dict[str, bytes]:
    """The files by name. Git on Windows may have changed their line ends, which does no harm."""
    known, found = {CARD, *_COPIED, *(f"{part}.jsonl" for part in PARTS)}, {}
    known |= {senses.INVENTORY, *senses.USES.values()}
    if not (release / CHECKSUMS).is_file():
        raise AbbrevError(f"{release}: is not a release's folder: it has no {CHECKSUMS}")
    try:
        for line in (release / CHECKSUMS).read_text("utf-8-sig", "replace").splitlines():
            digest, _, name = line.strip().partition("  ")
            if name in known or files.LAYER_FILE.fullmatch(name):
                data = found[name] = (release / name).read_bytes().replace(b"\r\n", b"\n")
                # People add to the card and the citation when they publish.
                if name.endswith(".jsonl") and hashlib.sha256(data).hexdigest() != digest:
                    raise AbbrevError(f"{release / name}: is damaged: its checksum is wrong")
    except OSError as error:
        raise AbbrevError(f"{error.filename}: {error.strerror}") from error
    if absent := sorted({CARD, *(f"{split}.jsonl" for split in files.SPLITS)} - found.keys()):
        raise AbbrevError(f"{release / CHECKSUMS}: does not list {absent[0]}")
    return found


def _lines(release: Path, name: str, stored: dict[str, bytes]) -> list[TextFreeLine]:
    data = stored[name]
    if data and b'"text_sha256":' not in data.partition(b"\n")[0]:
        raise AbbrevError(f"{release}: has its texts already, and needs no rebuilding")
    try:
        return msgspec.json.Decoder(TextFreeLine).decode_lines(data)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise AbbrevError(f"{release / name}: is malformed: {error}") from error


def _documents_in(source: str | Path, report: ReadReport, progress: Progress) -> Iterator[Document]:
    if not is_project(source):
        yield from read_documents(source, report, progress=progress)
        return
    with Store(source, read_only=True) as store:
        for keys in entries.batches(store.column("SELECT key FROM imported"), 500):
            progress("Reading", None)
            yield from entries.bare_documents(store, keys).values()
