"""Rough tests of forms, by which finders pass over what is not worth aligning."""

import re

_STANDS_OUT = re.compile(r"\S+[A-Z]|[^\W\d_]\S*\d")
_LETTER = re.compile(r"[^\W\d_]")


def stands_out(token: str) -> bool:
    """Whether it looks like a short form even where nothing else says that it is one."""
    return bool(_STANDS_OUT.match(token))


def spells(short: str, long: str) -> bool:
    """Whether the long form has the letters in order, the first of them at a word's start."""
    letters, long = _LETTER.findall(short.removesuffix("s").lower()), long.lower()
    start = long.find(letters[0]) if letters else -1
    while start > 0 and long[start - 1].isalpha():
        start = long.find(letters[0], start + 1)
    rest = iter(long[start:])
    return start >= 0 and all(letter in rest for letter in letters)
