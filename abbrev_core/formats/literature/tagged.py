"""What MEDLINE and RIS share: records of tagged fields, whose values may run over lines."""

from abbrev_core.formats.streams.white_space import unwrap

_RETYPED = str.maketrans("\u00a0–—", " --")
_TAG_LENGTH = 6


def with_plain_tag(line: str) -> str:
    """A word processor turns the spaces and the hyphen after a tag into their lookalikes."""
    if line.isascii() or not line[:1].isupper():
        return line
    return line[:_TAG_LENGTH].translate(_RETYPED) + line[_TAG_LENGTH:]


class TaggedRecord:
    def __init__(self, line_number: int) -> None:
        self.place = f"line {line_number}"
        self._fields: dict[str, list[list[str]]] = {}
        self._open_value: list[str] = []

    def __contains__(self, tag: str) -> bool:
        return tag in self._fields

    def add(self, tag: str, value: str) -> None:
        self._open_value = [value]
        self._fields.setdefault(tag, []).append(self._open_value)

    def continue_value(self, line: str) -> None:
        self._open_value.append(line)

    def values(self, *tags: str) -> list[str]:
        found = (unwrap(" ".join(lines)) for tag in tags for lines in self._fields.get(tag, ()))
        return list(filter(None, found))

    def first(self, *tags: str) -> str:
        return next(iter(self.values(*tags)), "")
