"""Writing so that a file appears whole or not at all."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from abbrev_core.errors import AbbrevError


@contextmanager
def _named_failure(path: str | Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise AbbrevError(f"{path}: cannot be written: {error.strerror or error}") from error


def _draft_of(target: Path) -> Path:
    return target.with_name(f".{target.name[:40]}.{secrets.token_hex(4)}.part")


@contextmanager
def whole_file(path: str | Path) -> Iterator[BinaryIO]:
    """A stream that replaces `path` if the block succeeds. "-" is standard output."""
    with _named_failure(path):
        if str(path) == "-":
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        elif Path(path).exists() and not Path(path).is_file():
            # A device or a pipe is written to, never replaced.
            with Path(path).open("wb") as stream:
                yield stream
        else:
            target = Path(os.path.realpath(path))
            draft = _draft_of(target)
            try:
                with draft.open("xb") as stream:
                    yield stream
                    stream.flush()
                    os.fsync(stream.fileno())
                if target.exists():
                    shutil.copymode(target, draft)
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)


@contextmanager
def whole_folder(path: str | Path) -> Iterator[Path]:
    """A folder that becomes `path` if the block succeeds. It never replaces anyone's files."""
    with _named_failure(path):
        target = Path(os.path.realpath(path))
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise AbbrevError(f"{path}: exists already; name a new or empty folder")
        draft = _draft_of(target)
        draft.mkdir()
        try:
            yield draft
            if target.exists():
                target.rmdir()
            draft.rename(target)
        finally:
            shutil.rmtree(draft, ignore_errors=True)
