"""Removing the white space that is only a file's layout."""

import re

# No-break and thin spaces are part of the text; these are only layout.
_LAYOUT = re.compile(r"[ \t\r\n]{2,}|[\t\r\n]")


def unwrap(text: str) -> str:
    is_tidy = "  " not in text and text.isprintable()
    return (text if is_tidy else _LAYOUT.sub(" ", text)).strip()


def with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
