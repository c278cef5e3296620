"""The sizes beyond which a file is refused. docs/formats.md states them."""

MEGABYTE = 1 << 20

LINE = 64 * MEGABYTE
# A parsed tree takes up to 30 times the room of its XML.
XML_RECORD = 16 * MEGABYTE
WHOLE_FILE = 128 * MEGABYTE
# The longest document, at four bytes a character.
DOCUMENT_FILE = 8 * MEGABYTE
# How much of a text file decides its encoding.
ENCODING_SAMPLE = 8 * MEGABYTE
NESTING = 100
BAD_RECORDS = 10_000
WORKSHEET_CELLS = 10_000_000
WORKBOOK = 512 * MEGABYTE
PDF_PAGES = 1_000
ARCHIVE_DEPTH = 3
# How much of a folder or an archive waits in memory: to meet its neighbours, or to prove sound.
HELD_BACK = 32 * MEGABYTE
# Abstracts pack to a third of their size, and PubMed's XML to a tenth.
EXPANSION = 200
EXPANSION_ALWAYS_ALLOWED = 16 * MEGABYTE


def most_unpacked(packed: int) -> int:
    return max(EXPANSION * packed, EXPANSION_ALWAYS_ALLOWED)


def in_megabytes(size: int) -> str:
    return f"{size // MEGABYTE} MB"
