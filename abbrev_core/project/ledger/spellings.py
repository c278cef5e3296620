"""The key under which pairs that differ only in case, hyphens or a plural count as one."""

import re
from functools import lru_cache

from abbrev_core.records import Pair

_SEPARATORS = re.compile(r"[\s\-\u2010-\u2015\u2212\u00ad]+")
# What a noun's singular and plural may end in: at the end of the form, or before a preposition.
# Three letters must come first, so that "protein S" stays apart from "protein".
_ENDING = re.compile(r"(?<=[^\W\d_]{3})(?:ies|y|[es]+)(?=$|\s(?:of|in|for|with)\s)")


def plain(form: str) -> str:
    """A form in lower case, without hyphens and white space."""
    return _SEPARATORS.sub("", form.casefold())


def short_key(form: str) -> str:
    short = plain(form)
    return short.rstrip("s") or short


def long_key(form: str) -> str:
    return _SEPARATORS.sub("", _ENDING.sub("", form.casefold()))


def spelling_of(pair: Pair) -> str:
    return _spelling(pair.short_form, pair.long_form)


# The places of a document are worked out again after each decision on it.
@lru_cache(maxsize=30_000)
def _spelling(short_form: str, long_form: str) -> str:
    return f"{short_key(short_form)} {long_key(long_form)}"
