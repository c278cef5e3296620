"""Zip files, which archives, workbooks and Word files all are."""

import io
import lzma
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from abbrev_core.formats.streams import limits
from abbrev_core.formats.streams.source import Source

# RuntimeError is how the library says that a member has a password or an unknown packing.
FAULTS = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, struct.error),
    *(EOFError, RuntimeError, ValueError, OSError),
)


@contextmanager
def explained(source: Source) -> Iterator[None]:
    try:
        yield
    except FAULTS as error:
        if "password required" in str(error):
            raise source.error("has a password; unpack it first") from None
        raise source.error(f"is damaged, truncated or packed in an unknown way ({error})") from None


def directory(source: Source) -> zipfile.ZipFile:
    """A file on disk is read in place, at any size."""
    path = None if source.is_packed else source.path
    content = path if path and path.is_file() else io.BytesIO(source.whole())
    with explained(source):
        return zipfile.ZipFile(content)


@contextmanager
def opened_zip(source: Source, data: bytes, limit: int) -> Iterator[zipfile.ZipFile]:
    """A zip file that is one document or workbook, and unpacks to at most `limit` bytes."""
    with explained(source), zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(part.file_size for part in archive.infolist())
        if size > min(limit, limits.most_unpacked(len(data))):
            raise source.error(
                f"unpacks to over {limits.EXPANSION} times its size "
                f"or {limits.in_megabytes(limit)}, the limits for a file of this kind"
            )
        yield archive
