"""The plain spelling in which names are compared.

Every step works on a whole text at once, since MeSH has three million words, and going through them
one at a time would take many seconds.
"""

import re
import unicodedata
from functools import cache

_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_GREEK_LETTER = re.compile(r"GREEK SMALL LETTER (?:FINAL )?(\w+)")
_PUNCTUATION = bytes(c for c in range(128) if not chr(c).isalnum() and chr(c) != "\n")
_TO_SPACES = bytes.maketrans(_PUNCTUATION, b" " * len(_PUNCTUATION))
_PLURAL = re.compile(rb"s (?<=[a-z]{3}s )")
# A space stands for the edge of a word.
_RESPELLINGS = (
    # British and American.
    (b"haem", b"hem"),
    (b"aemi", b"emi"),
    (b"paed", b"ped"),
    (b"aec", b"ec"),
    (b"anaes", b"anes"),
    (b"oedem", b"edem"),
    (b" oes", b" es"),
    (b"foet", b"fet"),
    (b"coeli", b"celi"),
    (b"oea", b"ea"),
    (b"mour", b"mor"),
    (b"viour", b"vior"),
    (b"logue", b"log"),
    (b"isation", b"ization"),
    (b"ising ", b"izing "),
    (b"ised ", b"ized "),
    (b"sulph", b"sulf"),
    (b"leuco", b"leuko"),
    # Numerals.
    (b" i ", b" 1 "),
    (b" ii ", b" 2 "),
    (b" iii ", b" 3 "),
    (b" iv ", b" 4 "),
    # Words that come and go.
    (b" of ", b" "),
    (b" the ", b" "),
    # Plurals that add more than an s.
    (b"ies ", b"y "),
    (b"sses ", b"ss "),
    (b"viruses ", b"virus "),
)


@cache
def _plain_character(character: str) -> str:
    plain = ""
    for part in unicodedata.normalize("NFKD", character.replace("’", "'")).casefold():
        if greek := _GREEK_LETTER.fullmatch(unicodedata.name(part, "")):
            plain += f" {greek[1]} ".replace("LAMDA", "lambda")
        elif not unicodedata.combining(part):
            plain += part if part.isalnum() or part == "'" else " "
    return plain


def plain_lines(names: str) -> bytes:
    """Each line as words with spaces around them, without case, accents, punctuation or plurals."""
    if not names.isascii():
        names = _NOT_ASCII.sub(lambda found: _plain_character(found[0]), names)
    text = b" " + names.encode().lower().replace(b"\n", b" \n ") + b" "
    text = text.replace(b"'s ", b" ").translate(_TO_SPACES)
    for written, plain in _RESPELLINGS:
        text = text.replace(written, plain)
    return _PLURAL.sub(b" ", text)


def unfinished_words(typed: str) -> list[bytes]:
    """As `plain_words`, if the last word may go on: "the" can become "therapy"."""
    *words, last = plain_words(f"{typed}x")
    return words if last == b"x" else [*words, last[:-1]]


def plain_words(name: str) -> list[bytes]:
    return plain_lines(name.replace("\n", " ")).split()
