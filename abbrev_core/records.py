"""The values that every layer passes around. Offsets are code points, end exclusive."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Literal, Self

from msgspec import Struct

Span = tuple[int, int]
State = Literal["LG", "M", "IG"]
PairStatus = Literal["suggested", "accepted", "corrected", "added", "rejected"]
DocumentStatus = Literal["new", "started", "complete"]
Help = Literal["shipped model", "trained model", "colleagues"]
BlockKind = Literal["title", "heading", "paragraph", "caption", "table_row", "note", "list_entry"]

# Unicode's paragraph separator. The extractor lets no pair cross one.
BLOCK_BREAK = "\u2029"
GOLD_STATUSES = frozenset({"accepted", "corrected", "added"})
MAX_DOCUMENT_LENGTH = 2_000_000
# A site's best reading is suggested above this confidence. It is under a half because a sure
# definition often has two likely edges, and moving an edge costs a curator less than adding a pair.
SUGGESTED_ABOVE = 0.4


def fold(text: str) -> str:
    """The spelling by which long forms are compared: case and white space do not count."""
    return " ".join(text.split()).casefold()


def overlap(first: Span, second: Span) -> bool:
    return first[0] < second[1] and second[0] < first[1]


@dataclass(frozen=True, slots=True)
class Step:
    """One edit operation of an alignment, and the stretches of the document that it consumes."""

    state: State
    op: str
    short: Span
    long: Span


@dataclass(frozen=True, slots=True)
class Concept:
    """An entry of a vocabulary. Its id is a CURIE, such as MESH:D004721."""

    # None where a curator has said that no concept fits.
    id: str | None
    name: str
    # False for a link that the program only suggests.
    chosen: bool = False


NO_CONCEPT = Concept(None, "", chosen=True)


@dataclass(frozen=True, slots=True)
class Candidate:
    """One meaning that a use of an acronym may have."""

    expansion: str
    confidence: float | None = None
    source: str | None = None


@dataclass(frozen=True, slots=True)
class Pair:
    """A short form and its long form at one place in a text."""

    short_form: str
    long_form: str
    short_span: Span
    long_spans: tuple[Span, ...]
    status: PairStatus = "suggested"
    curator: str | None = None
    confidence: float | None = None
    log_probability: float | None = None
    # Empty where the two forms do not align, as is allowed for gold.
    alignment: tuple[Step, ...] = ()
    bulk: bool = False
    blind: bool = False
    # The spans of the suggestion that a corrected pair stands in for, short span first.
    replaces: tuple[Span, ...] = ()
    concept: Concept | None = None
    # The systems that suggest it, where there are others beside our model.
    sources: tuple[str, ...] = ()
    # Nobody has judged it: it was accepted on the strength of a random sample of its kind.
    by_sample: bool = False

    @classmethod
    def at(cls, text: str, short_span: Span, long_spans: Iterable[Span], **fields: Any) -> Self:
        """The pair whose forms are what `text` holds at these spans."""
        fragments = tuple(long_spans)
        long_form = " ".join(text[start:end] for start, end in fragments)
        return cls(text[short_span[0] : short_span[1]], long_form, short_span, fragments, **fields)

    @property
    def spans(self) -> tuple[Span, ...]:
        """What identifies the pair within its document: the short span, then the fragments."""
        return (self.short_span, *self.long_spans)

    @property
    def forms(self) -> tuple[str, str]:
        """What identifies the pair across documents, and in scores."""
        return self.short_form, fold(self.long_form)


def edges(pair: Pair) -> list[int]:
    """The offsets of a pair's edges: even ones are starts, and the first two the short form's."""
    return [offset for span in pair.spans for offset in span]


def extent(pair: Pair) -> Span:
    """From a pair's first edge to its last."""
    return min(edges(pair)), max(edges(pair))


def _steps_on_first_use(slot: Any) -> property:
    def read(pair: Pair) -> tuple[Step, ...]:
        if callable(steps := slot.__get__(pair)):
            slot.__set__(pair, steps := steps())
        return steps

    return property(read, slot.__set__)


# Most pairs' steps are never looked at, so the extractor passes a function that makes them.
Pair.alignment = _steps_on_first_use(Pair.alignment)  # type: ignore[assignment, misc]


@dataclass(frozen=True, slots=True)
class Mention:
    """One use of an acronym, and what it stands for there."""

    text: str
    span: Span
    expansion: str | None = None
    source: str | None = None
    confidence: float | None = None
    # "rejected" says that this is not an acronym.
    status: PairStatus = "suggested"
    curator: str | None = None
    bulk: bool = False
    concept: Concept | None = None
    # Up to five meanings, likeliest first.
    candidates: tuple[Candidate, ...] = ()
    # The curator's answer is that the text does not show what this acronym means.
    cannot_tell: bool = False
    # In exported gold: how many curators gave this answer.
    readers: int | None = None

    @property
    def is_answered(self) -> bool:
        """False for a suggestion, and for a word that is only marked as a use."""
        has_answer = self.expansion or self.cannot_tell or self.status == "rejected"
        return self.status != "suggested" and bool(has_answer)

    @property
    def answer_in_words(self) -> str:
        if self.status == "rejected":
            return "no acronym"
        return "cannot tell" if self.cannot_tell else self.expansion or "not known"


@dataclass(frozen=True, slots=True)
class Remark:
    """A flag and a note on the pair with these spans or, with no spans, on the document."""

    spans: tuple[Span, ...] = ()
    flagged: bool = False
    note: str = ""
    # Its place among the curators' remarks on the same thing, and those that it marks as settled.
    turn: int = 0
    settles: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Review:
    """What one curator has said of a document, apart from decisions on pairs and mentions."""

    curator: str
    complete: bool = False
    blind: bool = False
    # The reason for leaving the document out of the gold, where the curator has done so.
    excluded: str | None = None
    remarks: tuple[Remark, ...] = ()
    # Its suggestions and likely misses were decided in a table, and the text was not read.
    screened: bool = False
    # What was on screen when it was completed. Empty if nothing was, or if that is not recorded.
    help: tuple[Help, ...] = ()
    # Every use of an acronym has an answer. This says nothing of the pairs.
    uses_finished: bool = False
    # The short forms of which that holds, if the work was limited to some.
    uses_limited_to: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Adjudication:
    """The ruling on one disagreement: `pairs` are gold at `site`, whatever the curators said."""

    site: Span
    curator: str
    pairs: tuple[Pair, ...] = ()
    # For a disputed mention: the reading that stands.
    mention: Mention | None = None
    note: str = ""
    # A digest of the curators' versions that were ruled on; when they change, the ruling lapses.
    basis: str = ""


@dataclass(frozen=True, slots=True)
class Block:
    """One part of a full text, such as a heading or a paragraph."""

    span: Span
    kind: BlockKind
    page: int | None = None
    # For a heading: 1 for a section, 2 for a subsection, and so on.
    level: int | None = None


class Event(Struct, frozen=True, omit_defaults=True, gc=False):
    """One change to one thing that can be decided. It is the same in every file that holds it."""

    id: str
    # A curator's id, or "" for what is decided for the project.
    owner: str
    kind: str
    item: str
    # JSON, or None for a withdrawal.
    value: str | None
    author: str
    at: float
    # Of two events on one thing, the one with the higher clock stands.
    clock: int
    supersedes: str | None = None


def with_block_breaks(text: str, blocks: Iterable[Block]) -> str:
    """The text as the extractor takes it: the white space that ends a block is a `BLOCK_BREAK`."""
    ends = sorted({end for block in blocks if text[(end := block.span[1]) : end + 1].isspace()})
    return BLOCK_BREAK.join(text[a + 1 : b] for a, b in pairwise([-1, *ends, len(text)]))


@dataclass(frozen=True, slots=True)
class Document:
    """A title, a line feed and an abstract, with all that has been said of them."""

    id: str
    text: str
    # Outside ids are typed: they stand under "pmid" and "doi", beside "year" and "journal".
    meta: Mapping[str, Any] = field(default_factory=dict)
    status: DocumentStatus = "new"
    pairs: tuple[Pair, ...] = ()
    mentions: tuple[Mention, ...] = ()
    reviews: tuple[Review, ...] = ()
    adjudications: tuple[Adjudication, ...] = ()
    # Part of the test set, which training and bulk decisions leave alone.
    reserved: bool = False
    # The id is only the file's own key, such as a row number: other files may reuse it.
    local_id: bool = False
    # The structure of a full text, in text order. An abstract has none.
    blocks: tuple[Block, ...] = ()
    # The lasting id of each curator who is named in this document, by name.
    curator_ids: Mapping[str, str] = field(default_factory=dict)
    # Set by a reader, and never stored: the only annotators for whom an import may call it
    # complete. "" is one with no name. Empty if it was skipped, or an annotation was not
    # understood. None if the file does not say, so that the owners of its pairs are meant.
    finished_by: tuple[str, ...] | None = field(default=None, compare=False)
    # Likewise: an export named its pairs' curators, and another tool may have changed them since.
    named_by_export: bool = field(default=False, compare=False)
    # Hidden from the work. Only an export of everything holds such documents.
    removed: bool = False
    # The events behind its decisions, by which another project knows which are the later.
    history: tuple[Event, ...] = field(default=(), compare=False, repr=False)
    # On the first document of an export of everything: the guidelines, names and settings.
    project_history: tuple[Event, ...] = field(default=(), compare=False, repr=False)

    @property
    def text_with_breaks(self) -> str:
        """What to give the extractor. Its offsets are those of `text`."""
        return with_block_breaks(self.text, self.blocks) if self.blocks else self.text
