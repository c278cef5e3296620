"""Turning a file's bytes into text, in one encoding from its start to its end."""

import codecs
import logging
from collections.abc import Callable, Iterator
from itertools import chain

from abbrev_core.errors import AbbrevError
from abbrev_core.formats.streams import limits

# What the preview offers. A command takes any name that Python knows.
ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "cp1252": "Western European (Windows-1252)",
    "mac-roman": "Western European (Mac Roman)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "gb18030": "Simplified Chinese (GBK)",
    "cp950": "Traditional Chinese (Big5)",
    "cp932": "Japanese (Shift-JIS)",
    "cp949": "Korean (EUC-KR)",
}
# UTF-32's mark begins like UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_NOT_ASCII = bytes(range(128, 256))

# The file gets a warning of ours instead.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def checked(name: str) -> str:
    try:
        "a".encode(name).decode(name, "replace")
    except (LookupError, ValueError):
        examples = "utf-8, cp1252, mac-roman, gbk or shift-jis"
        raise AbbrevError(f"{name!r} is not an encoding; give one such as {examples}") from None
    return name


def marked(start: bytes) -> str | None:
    """The encoding that a byte order mark states."""
    return next((name for mark, name in _MARKS.items() if start.startswith(mark)), None)


def assumed(data: bytes) -> str:
    if data.isascii():
        return "utf-8"
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).original_encoding or "utf-8"


def decode(data: bytes) -> str:
    return data.decode(marked(data) or assumed(data), "replace")


def as_utf_8(
    blocks: Iterator[bytes], encoding: str | None, note_assumed: Callable[[str], None]
) -> Iterator[bytes]:
    """With no `encoding`, one is assumed from the first text that is not plain ASCII."""
    for block in blocks:
        if not encoding and block.isascii():
            yield block
            continue
        sample = bytearray(block)
        if not encoding:
            while len(sample) < limits.ENCODING_SAMPLE and (more := next(blocks, b"")):
                sample += more
            # A sample that stops short of the end may stop within a character.
            is_whole = len(sample) < limits.ENCODING_SAMPLE
            encoding = assumed(bytes(sample if is_whole else sample.rstrip(_NOT_ASCII)))
            note_assumed(encoding)
        rest = codecs.iterdecode(chain([bytes(sample)], blocks), encoding, "replace")
        yield from (text.encode(errors="replace") for text in rest)
