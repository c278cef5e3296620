"""The parts of a paper as a reader finds them, before they have a place in the text."""

from dataclasses import dataclass

from abbrev_core.records import BlockKind


@dataclass(frozen=True, slots=True)
class Part:
    kind: BlockKind
    text: str
    level: int | None = None
    page: int | None = None
