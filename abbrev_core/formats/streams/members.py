"""The files in a folder, a zip or a tar archive. Nothing is unpacked to disk."""

import io
import re
import tarfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import BinaryIO, Self, cast
from zipfile import ZipInfo

from abbrev_core.errors import AbbrevError
from abbrev_core.formats.streams import limits, pmc_folders, zips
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
    # The names of what lies beside them, and is known not to be wanted.
    left_out: list[str] = field(default_factory=list)

    def beside(self, member: Member, name: str) -> Opener | None:
        neighbour = self.members.get(str(member.folder / name))
        return neighbour.open if neighbour else None

    def wanted(self, passed_over: list[str]) -> Iterator[Member]:
        """The members that may hold documents. Pictures and the like go to `passed_over`."""
        pages, repeats = {_beside_page(name) for name in self.members}, self._beside_articles()
        passed_over += self.left_out
        for name, member in self.members.items():
            if _HOUSEKEEPING.search(name):
                continue
            is_aside = str(member.folder) in pages or name in repeats
            if is_aside or _NO_DOCUMENT.search(name):
                passed_over.append(name)
            elif not self._is_read_with_its_text(name):
                yield member

    def _beside_articles(self) -> set[str]:
        folders = defaultdict[PurePosixPath, dict[str, str]](dict)
        for name, member in self.members.items():
            # On disk, the folder that was asked for may itself be an article's.
            path = PurePosixPath(member.path.absolute().as_posix() if member.path else name)
            folders[path.parent][path.name] = name
        earlier = pmc_folders.earlier_versions(folders)
        return {
            files[file]
            for folder, files in folders.items()
            for file in (files if folder in earlier else pmc_folders.unwanted(folder.name, files))
        }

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
    earlier = pmc_folders.earlier_versions(inner)
    inner = [subfolder for subfolder in inner if subfolder not in earlier]
    step = width / max(len(files) + len(inner), 1)
    found = [
        Member(file.relative_to(root).as_posix(), file.stat().st_size, opener_of(file), file)
        for file in files
    ]
    group = _in_order(found, start, step * len(files))
    yield replace(group, left_out=sorted(subfolder.name for subfolder in earlier))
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


def _in_tar(source: Source) -> Iterator[Member]:
    """Each has to be opened before the next is asked for."""
    stream = BlockStream(source.blocks())
    try:
        with tarfile.open(fileobj=stream, mode="r|", tarinfo=_CheckedHeader) as archive:
            while part := archive.next():
                # The library remembers every header, and a package has half a million.
                archive.members.clear()  # type: ignore[attr-defined]
                if part.isfile():
                    opener = cast(Opener, partial(archive.extractfile, part))
                    yield Member(part.name, part.size, opener)
    except tarfile.TarError as error:
        raise _damaged_tar(source, error) from None
    while stream.read(limits.MEGABYTE):
        pass  # The checksum of a gzip comes last.


def _damaged_tar(source: Source, error: tarfile.TarError) -> AbbrevError:
    return source.error(f"is a damaged or truncated tar archive ({error})")


def _in_memory(source: Source, member: Member) -> Member:
    try:
        content = b"" if _NO_DOCUMENT.search(member.name) else member.open().read()
    except tarfile.TarError as error:
        raise _damaged_tar(source, error) from None
    return replace(member, size=len(content), open=partial(io.BytesIO, content))


def of_tar(source: Source) -> Iterator[Group]:
    """A tar can only be read from start to end, so members wait in memory for their neighbours."""
    waiting, held, last_folder = Group(), 0, None
    for member in _in_tar(source):
        is_of_article = pmc_folders.is_article_folder(member.folder.name)
        # An article's files stay together.
        if held > limits.HELD_BACK and not (is_of_article and member.folder == last_folder):
            yield waiting
            waiting, held = Group(), 0
        last_folder = member.folder
        fits = member.size <= limits.HELD_BACK
        has_room = held <= 2 * limits.HELD_BACK or member.name.endswith((".xml", ".nxml"))
        if is_of_article and not (fits and has_room):
            waiting.left_out.append(member.name)
        elif fits and (is_of_article or brat_stem(member.name) != member.name):
            waiting.add(member := _in_memory(source, member))
            held += member.size + tarfile.BLOCKSIZE
        else:
            yield Group().add(member)
    yield waiting
