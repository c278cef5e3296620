"""The files in a folder, a zip or a tar archive. Nothing is unpacked to disk."""

import io
import re
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import BinaryIO, Self, cast
from zipfile import ZipInfo

from abbrev_core.errors import AbbrevError
from abbrev_core.formats.streams import limits, zips
from abbrev_core.formats.streams.source import (
    BlockStream,
    Opener,
    Source,
    brat_stem,
    opener_of,
    printable,
)

# Files that programs keep beside the data. Nobody expects them to be read.
_HOUSEKEEPING = re.compile(
    r"(\.(md5|sha\d+|conf|dtd|xsd|xsl|key|ini|db|abbrev(-\w+)?)|-journal)$|(^|/)(\.(?!\.?/)|~\$)",
    re.I,
)
_NO_DOCUMENT = re.compile(
    r"\.(jpe?g|png|gif|tiff?|bmp|webp|svg|eps|ico|mp[34]|mov|avi|wmv|woff2?|ttf|css|js|download)$"
    r"|(^|/)(readme|licen[cs]e)(\.\w+)?$",
    re.I,
)
# PubMed Central packs an article with its PDF, figures and supplements in a folder of this name.
_ARTICLE_FOLDER = re.compile(r"PMC\d+(\.\d+)?")


def _beside_page(name: str) -> str | None:
    """The folder in which a browser saves the pictures and scripts of the page `name`."""
    stem, _, suffix = name.rpartition(".")
    return f"{stem}_files" if suffix in ("html", "htm") else None


@dataclass(frozen=True)
class Member:
    # Within its folder or archive, with slashes.
    name: str
    size: int
    open: Opener
    path: Path | None = None
    # The share of the whole that has been read before and after it, if that is known.
    shares: tuple[float, float] | None = None

    @property
    def folder(self) -> PurePosixPath:
        return PurePosixPath(self.name).parent


@dataclass
class Group:
    """Members that can be opened in any order, so that each can find its neighbours."""

    members: dict[str, Member] = field(default_factory=dict)

    def beside(self, member: Member, name: str) -> Opener | None:
        neighbour = self.members.get(str(member.folder / name))
        return neighbour.open if neighbour else None

    def wanted(self, passed_over: list[str]) -> Iterator[Member]:
        """The members that may hold documents. Pictures and the like go to `passed_over`."""
        articles = {m.folder for m in self.members.values() if m.name.endswith(".nxml")}
        pages = {_beside_page(name) for name in self.members}
        for name, member in self.members.items():
            if _HOUSEKEEPING.search(name):
                continue
            folder = member.folder
            is_supplement = folder in articles and _ARTICLE_FOLDER.fullmatch(folder.name)
            is_aside = str(folder) in pages or (is_supplement and not name.endswith(".nxml"))
            if is_aside or _NO_DOCUMENT.search(name):
                passed_over.append(name)
            elif not self._is_read_with_its_text(name):
                yield member

    def _is_read_with_its_text(self, name: str) -> bool:
        texts = {f"{brat_stem(name)}{end}" for end in (".txt", ".txt.gz")}
        return name.endswith((".ann", ".ann.gz")) and not self.members.keys().isdisjoint(texts)

    def add(self, member: Member) -> Self:
        name = str(PurePosixPath(member.name))
        # An archive can hold two files of one name, and neither is to be lost.
        while name in self.members:
            name = f"again/{name}"
        self.members[name] = member
        return self


def _in_order(found: list[Member], start: float = 0.0, width: float = 1.0) -> Group:
    group = Group()
    for done, member in enumerate(found):
        step = width / len(found)
        group.add(replace(member, shares=(start + done * step, start + (done + 1) * step)))
    return group


def of_folder(
    root: Path, folder: Path | None = None, start: float = 0.0, width: float = 1.0
) -> Iterator[Group]:
    """A folder's files and then its subfolders, one at a time: a tree may hold millions."""
    folder = folder or root
    try:
        entries = sorted(folder.iterdir())
    except OSError as error:
        raise AbbrevError(f"{printable(folder)}: cannot be read: {error.strerror}") from None
    files = [entry for entry in entries if entry.is_file()]
    pages = {_beside_page(file.name) for file in files}
    inner = [
        e
        for e in entries
        if e.is_dir() and not (e.is_symlink() or e.name.startswith(".") or e.name in pages)
    ]
    step = width / max(len(files) + len(inner), 1)
    found = [
        Member(file.relative_to(root).as_posix(), file.stat().st_size, opener_of(file), file)
        for file in files
    ]
    yield _in_order(found, start, step * len(files))
    for done, subfolder in enumerate(inner, len(files)):
        yield from of_folder(root, subfolder, start + done * step, step)


def of_zip(source: Source) -> Iterator[Group]:
    with zips.directory(source) as archive:

        def unpacked(part: ZipInfo) -> BinaryIO:
            if part.flag_bits & 1:
                raise OSError("it has a password; unpack it first")
            if part.file_size > limits.most_unpacked(part.compress_size):
                raise OSError(f"it unpacks to over {limits.EXPANSION} times its size")
            try:
                return cast(BinaryIO, archive.open(part))
            except zips.FAULTS as error:
                raise OSError(f"it is damaged or packed in an unknown way ({error})") from None

        parts = [part for part in archive.infolist() if not part.filename.endswith(("/", "\\"))]
        yield _in_order(
            [
                Member(p.filename.replace("\\", "/"), p.file_size, partial(unpacked, p))
                for p in parts
            ]
        )


class _CheckedHeader(tarfile.TarInfo):
    """The library would take a damaged or missing header for the end of the archive."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
        try:
            return super().fromtarfile(archive)
        except tarfile.HeaderError as error:
            if type(error).__name__ == "EOFHeaderError":
                raise
            raise tarfile.ReadError(error) from None


def _needs_neighbours(member: Member) -> bool:
    return brat_stem(member.name) != member.name or bool(
        _ARTICLE_FOLDER.fullmatch(member.folder.name)
    )


def of_tar(source: Source) -> Iterator[Group]:
    """A tar can only be read from start to end, so members wait in memory for their neighbours."""
    stream, waiting, held = BlockStream(source.blocks()), Group(), 0
    try:
        with tarfile.open(fileobj=stream, mode="r|", tarinfo=_CheckedHeader) as archive:
            while part := archive.next():
                # The library remembers every header, and a package has half a million.
                archive.members.clear()  # type: ignore[attr-defined]
                if not part.isfile():
                    continue
                member = Member(
                    part.name, part.size, cast(Opener, partial(archive.extractfile, part))
                )
                if part.size > limits.HELD_BACK or not _needs_neighbours(member):
                    yield Group().add(member)
                    continue
                content = b"" if _NO_DOCUMENT.search(part.name) else member.open().read()
                waiting.add(Member(part.name, part.size, partial(io.BytesIO, content)))
                if (held := held + len(content) + tarfile.BLOCKSIZE) > limits.HELD_BACK:
                    yield waiting
                    waiting, held = Group(), 0
    except tarfile.TarError as error:
        raise source.error(f"is a damaged or truncated tar archive ({error})") from None
    while stream.read(limits.MEGABYTE):
        pass  # The checksum of a gzip comes last.
    yield waiting
