"""The kinds of thing that can be decided, and the slot in which each such thing stands."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from abbrev_core.records import (
    Adjudication,
    Span,
)

Kind = Literal[
    "pair",
    "mention",
    "complete",
    "screened",
    "uses finished",
    "excluded",
    "remark",
    "adjudication",
    # The concept of one pair or use. The item is its short form's span, then its whole extent.
    "place link",
    "reserved",
    "removed",
    "assigned",
    # The owner has been shown the document's gold, as practice.
    "practised",
    # The owner has seen colleagues' decisions on the document before completing it.
    "shown",
    # The owner has seen colleagues' senses in the document.
    "senses shown",
    # The item is the hash of a text that the document had before it was corrected.
    "former text",
    # The document came with a merge that has been undone.
    "absent",
    # What the system that the item names has found in the document. It is nobody's decision.
    "output",
    # The split in which the document has been released.
    "split",
    # The rest concern the whole project.
    # The item names a system whose output has been imported.
    "system",
    "name",
    # The item is the id that the owner has in another project.
    "alias",
    "guidelines",
    "sense name",
    # As for a sense's name, the item is a glossary key and a spelling key.
    "sense link",
    "choice",
    # The sure places from which a sample is taken, and their acceptance on its strength.
    "draw",
    "vouching",
    # The item is a batch whose events do not count.
    "reverted",
]
# What was decided on a text's words, and so cannot simply be kept when the text is corrected.
ON_THE_TEXT: tuple[Kind, ...] = (
    "pair",
    "mention",
    "complete",
    "screened",
    "uses finished",
    "excluded",
    "remark",
    "adjudication",
    "place link",
)
# A curator's link to a concept or, where the project owns the slot, the ruling on it.
LINKS: tuple[Kind, ...] = ("sense link", "place link")
# Their item is a list of spans, and they affect nothing far from those.
AT_SPANS: tuple[Kind, ...] = ("pair", "mention", "remark")
HIDING: tuple[Kind, ...] = ("removed", "absent")
NOT_SUMMARISED: tuple[Kind, ...] = (
    "assigned",
    "practised",
    "shown",
    "senses shown",
    "former text",
    "split",
    "place link",
)
# These are about one file's merges, and would be untrue in another file.
OF_THIS_FILE: tuple[Kind, ...] = ("absent", "reverted")
OF_SYSTEMS: tuple[Kind, ...] = ("system", "output")
OF_A_CURATOR: tuple[Kind, ...] = ("name", "alias")
OF_THE_PROJECT: tuple[Kind, ...] = (
    *OF_A_CURATOR,
    "system",
    "guidelines",
    "sense name",
    "sense link",
    "choice",
    "reverted",
    "draw",
    "vouching",
)
# While a curator's slot of the second kind is set, those of the first kind cannot change.
LOCKED_BY: dict[Kind, Kind] = {"pair": "complete"}

# The owner of what is no single curator's: adjudications, the test set, the guidelines.
PROJECT = ""
# The document of what concerns no single document.
WHOLE_PROJECT = 0
SET = "{}"
_TWO_STRINGS = re.compile(r'\["([^"\\]|\\.)*","([^"\\]|\\.)*"\]')
_TWO_SPANS = re.compile(r"[0-9]{1,9}-[0-9]{1,9} [0-9]{1,9}-[0-9]{1,9}")
_SPANS = re.compile(r"(mention )?([0-9]{1,9}-[0-9]{1,9}( |$))*")


class Slot(NamedTuple):
    document: int
    owner: str
    kind: Kind
    item: str = ""


# The new value of each slot; None withdraws the decision.
Changes = Mapping[Slot, str | None]


def item_of(spans: Iterable[Span]) -> str:
    return " ".join(f"{start}-{end}" for start, end in spans)


def spans_of(item: str) -> tuple[Span, ...]:
    edges = (span.partition("-") for span in item.split())
    return tuple((int(start), int(end)) for start, _, end in edges)


def is_item(kind: str, item: str) -> bool:
    """Whether a slot of this kind can have this item."""
    if kind in ("sense name", "sense link"):
        return bool(_TWO_STRINGS.fullmatch(item))
    if kind == "place link":
        return bool(_TWO_SPANS.fullmatch(item))
    if kind == "reverted":
        return item.isascii() and item.isdigit()
    return kind not in ON_THE_TEXT or bool(_SPANS.fullmatch(item))


def adjudication_slot(document: int, ruling: Adjudication) -> Slot:
    # A pair and a mention can be disputed at the same place.
    prefix = "mention " if ruling.mention else ""
    return Slot(document, PROJECT, "adjudication", prefix + item_of([ruling.site]))
