"""Writing so that a file appears whole or not at all, and never in place of an input."""

import gzip
import os
import re
import secrets
import shutil
import sqlite3
import stat
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import IO, Any, BinaryIO, cast

from abbrev_core.errors import AbbrevError
from abbrev_core.paths import sqlite_address

_DRAFT_NAME = re.compile(r"\..+\.[0-9a-f]{8}\.part", re.S)
# Windows has no lock for a folder, so there a draft is abandoned once it is this old.
_ABANDONED_AFTER_SECONDS = 3600


def refuse_replacing(out: str | Path, inputs: Iterable[str | Path | None]) -> None:
    """Raise if `out` is a database, or one of `inputs` by any name. "-" is a standard stream."""
    if (target := _identity(out, sys.stdout)) is None:
        return
    for given in filter(None, inputs):
        # The shell has made its file before we start, so that one cannot be an input in a folder.
        files = _files_of(given, with_contents=str(out) != "-")
        if any(_identity(file, sys.stdin) == target for file in files):
            name = "standard output" if str(out) == "-" else out
            known_as = "" if str(given) in (str(out), "-") else f" ({given})"
            raise AbbrevError(f"{name}: is also an input{known_as}; write to another file")
    refuse_database(out)


def refuse_database(out: str | Path) -> None:
    """A project, a backup or a mined file holds much work, and no output is worth that."""
    database = Path(re.sub(r"-(wal|shm|journal)$", "", os.path.realpath(out)))
    if str(out) != "-" and _is_database(database):
        what = "is" if Path(out).resolve() == database else "belongs to"
        raise AbbrevError(
            f"{out}: {what} a mined file, a project or another database; write to another file"
        )


def _is_database(path: Path) -> bool:
    if not (path.is_file() and path.stat().st_size):
        return False
    # SQLite looks, since closing the file ourselves would drop this process's locks on it.
    try:
        with closing(sqlite3.connect(sqlite_address(path, "immutable=1"), uri=True)) as conn:
            conn.execute("PRAGMA schema_version")
    except sqlite3.Error as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_CORRUPT
    return path.stat().st_size > 1  # SQLite takes a file of one byte for an empty one.


def _identity(path: str | Path, standard: IO[Any] | None) -> tuple[int, int | str] | None:
    """What all the names of one regular file share."""
    try:
        status = os.fstat(standard.fileno()) if standard and str(path) == "-" else Path(path).stat()
    except (OSError, ValueError):
        return None
    # Some network drives do not number their files.
    number = status.st_ino or os.path.normcase(os.path.realpath(path))
    return (status.st_dev, number) if stat.S_ISREG(status.st_mode) else None


def _files_of(given: str | Path, *, with_contents: bool) -> Iterator[str | Path]:
    """An input, and the files that are read with it: a project's log, or brat's other half."""
    yield given
    real = os.path.realpath(given)
    yield from (f"{real}{end}" for end in ("-wal", "-shm", "-journal"))
    path = Path(given)
    if path.suffix in (".txt", ".ann") and path.with_suffix(".ann").exists():
        yield from (path.with_suffix(end) for end in (".txt", ".ann"))
    if with_contents and path.is_dir():
        yield from path.rglob("*")


@contextmanager
def _named_failure(path: str | Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        name = "standard output" if str(path) == "-" else path
        raise AbbrevError(f"{name}: cannot be written: {error.strerror or error}") from error


@contextmanager
def _locked(draft: Path, *, wait: bool) -> Iterator[None]:
    """The system lifts this lock when its holder is killed. Raises OSError if it is not had."""
    if sys.platform == "win32":
        if not wait and time.time() - draft.stat().st_mtime < _ABANDONED_AFTER_SECONDS:
            raise BlockingIOError
        yield
    else:
        import fcntl

        handle = os.open(draft, os.O_RDONLY | os.O_NONBLOCK | os.O_NOFOLLOW)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
            yield
        finally:
            os.close(handle)


def _remove(draft: Path) -> None:
    if draft.is_dir():
        shutil.rmtree(draft, ignore_errors=True)
    else:
        draft.unlink(missing_ok=True)


def _remove_abandoned_drafts(folder: Path) -> None:
    for draft in folder.glob(".*.part"):
        if _DRAFT_NAME.fullmatch(draft.name):
            with suppress(OSError), _locked(draft, wait=False):
                _remove(draft)


@contextmanager
def _draft_of(target: Path, create: Callable[[Path], None]) -> Iterator[Path]:
    """A hidden file or folder beside `target`. What a kill leaves, the next write there removes."""
    _remove_abandoned_drafts(target.parent)
    draft = target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.part")
    with ExitStack() as cleanup:
        # Another writer may remove it in the moment before it is locked.
        while not draft.exists():
            create(draft)
            with suppress(OSError):
                cleanup.enter_context(_locked(draft, wait=True))
        cleanup.callback(_remove, draft)
        yield draft


@contextmanager
def _standard_output() -> Iterator[BinaryIO]:
    try:
        yield sys.stdout.buffer
    finally:
        try:
            sys.stdout.buffer.flush()
        except OSError:
            # Or Python would try again as it exits, and print a traceback.
            with Path(os.devnull).open("wb") as nowhere:
                os.dup2(nowhere.fileno(), sys.stdout.fileno())
            raise


@contextmanager
def whole_file(path: str | Path) -> Iterator[BinaryIO]:
    """A stream that replaces `path` if the block succeeds. "-" is standard output."""
    with _named_failure(path):
        if str(path) == "-":
            with _standard_output() as stream:
                yield stream
        elif Path(path).exists() and not Path(path).is_file():
            # A device or a pipe is written to, never replaced.
            with Path(path).open("wb") as stream:
                yield stream
        else:
            target = Path(os.path.realpath(path))
            with _draft_of(target, Path.touch) as draft:
                with draft.open("wb") as stream:
                    yield stream
                    stream.flush()
                    os.fsync(stream.fileno())
                if target.exists():
                    shutil.copymode(target, draft)
                draft.replace(target)


@contextmanager
def packed_file(path: str | Path) -> Iterator[BinaryIO]:
    """As `whole_file`, and gzipped if the name ends in .gz. It never replaces a database."""
    refuse_database(path)
    with whole_file(path) as stream:
        if str(path).lower().endswith(".gz"):
            with gzip.GzipFile("", "wb", compresslevel=6, fileobj=stream, mtime=0) as packed:
                yield cast(BinaryIO, packed)
        else:
            yield stream


@contextmanager
def whole_folder(path: str | Path) -> Iterator[Path]:
    """A folder that becomes `path` if the block succeeds. It never replaces anyone's files."""
    with _named_failure(path):
        target = Path(os.path.realpath(path))
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise AbbrevError(f"{path}: exists already; name a new or empty folder")
        with _draft_of(target, Path.mkdir) as draft:
            yield draft
            if target.exists():
                target.rmdir()
            draft.rename(target)
