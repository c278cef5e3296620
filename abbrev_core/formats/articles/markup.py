"""One walk over a paper's markup. JATS, TEI and HTML each say what role an element plays."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Literal, cast

from lxml import etree

from abbrev_core.formats.articles.formulas import from_tex
from abbrev_core.formats.articles.parts import Part
from abbrev_core.formats.articles.superscripts import MARK, NUMBERS, raised
from abbrev_core.formats.streams.report import BadRecord
from abbrev_core.formats.streams.xml_records import Element, verbatim
from abbrev_core.records import MAX_DOCUMENT_LENGTH, BlockKind

Role = Literal[
    "unread",
    "inline",
    "spaced",  # Inline, but no part of the words beside it.
    "superscript",
    "citation",  # A link to a reference or a note.
    "tex",  # A formula. One in MathML is known by its namespace.
    "block",
    "paragraph",
    "section",
    "heading",
    "label",  # Begins the heading or caption that follows it.
    "float",  # A figure, table or box: it may stand inside a sentence, and is read after it.
    "caption",
    "note",
    "row",
    "term",
    "definition",
]
Roles = Callable[[Element], Role]

MOST_ELEMENTS = 300_000
# A citation's number that follows this directly is shown raised, whatever the markup says.
_NO_BRACKET = re.compile(rf"(?:[\w)%”\"’]\.?|[^\d\s][,;:]|{MARK}[,–−-]?\s?)\Z")
_SIGNS = re.compile(r"\s*(?:[a-z]|[*∗†‡§¶#]+)\s*")


def role_table(**tags: str) -> dict[str, Role]:
    """From each role and the names of its elements, to each name and its role."""
    return {tag: role for role, names in tags.items() for tag in names.split()}  # type: ignore[misc]


def check_size(root: Element) -> None:
    """Refuses at once what would be refused after a long walk, or would take minutes to walk."""
    if cast(float, root.xpath("count(.//*)")) > MOST_ELEMENTS:
        raise BadRecord(f"has over {MOST_ELEMENTS:,} elements, the limit for a paper's markup")
    # Some of this is left out, such as the references.
    if cast(float, root.xpath("string-length(normalize-space())")) > 2 * MAX_DOCUMENT_LENGTH:
        raise BadRecord(f"has over {MAX_DOCUMENT_LENGTH:,} characters, the limit for a document")


def drop_namespaces(root: Element) -> None:
    for element in root.iter("{*}*"):
        if element.tag[0] == "{" and "MathML" not in element.tag:
            element.tag = element.tag.rpartition("}")[2]


def parts_of(elements: Iterable[Element], roles: Roles, depth: int = 0) -> list[Part]:
    """The parts in these elements, as if they stood inside `depth` sections."""
    walk = _Walk(roles)
    with _refusing_depth():
        for element in elements:
            walk.visit(element, "paragraph", depth)
            walk.end_part("paragraph")
    return walk.parts


def line_of(element: Element | None, roles: Roles) -> str:
    """All the running text of an element, as one part's."""
    with _refusing_depth():
        return "" if element is None else _Walk(roles).line(element)


@contextmanager
def _refusing_depth() -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise BadRecord("has its markup nested too deeply") from None


def _on_one_line(text: str) -> str:
    # Many times quicker than `translate`, on text that is not all ASCII.
    return text.replace("\n", " ").replace("\t", " ").replace("\r", " ")


class _Walk:
    def __init__(self, roles: Roles) -> None:
        self.parts: list[Part] = []
        self._roles = roles
        self._pieces: list[str] = []
        self._label = ""
        self._term = ""
        # Not None inside a paragraph or a line, where floats wait for its end.
        self._floats: list[Element] | None = None
        self._in_line = False

    def end_part(self, kind: BlockKind, level: int | None = None) -> None:
        if not self._pieces:
            return
        text, self._pieces = _on_one_line("".join(self._pieces)), []
        if text.strip():
            label = self._label if kind in ("heading", "caption") else ""
            self.parts.append(Part(kind, f"{label} {text}" if label else text, level))
            self._label = ""

    def line(self, element: Element) -> str:
        if not len(element):
            return _on_one_line(element.text or "")
        outer = self._pieces, self._in_line
        self._pieces, self._in_line = [], True
        self._content(element, "paragraph", 0)
        text = "".join(self._pieces)
        self._pieces, self._in_line = outer
        return _on_one_line(text)

    def _add(self, text: str) -> None:
        if text:
            self._pieces.append(text)

    def _content(self, element: Element, kind: BlockKind, depth: int) -> None:
        if text := element.text:
            self._pieces.append(text)
        # Starting to iterate costs more than asking, and most elements have no children.
        for child in element if len(element) else ():
            self.visit(child, kind, depth)
            if tail := child.tail:
                self._pieces.append(tail)

    def visit(self, element: Element, kind: BlockKind, depth: int) -> None:
        tag = element.tag
        if not isinstance(tag, str):
            self._add(verbatim(element) if tag is etree.Entity else "")
        elif "MathML" in tag:
            self._add(verbatim(element))
        elif (role := self._roles(element)) == "inline":
            self._content(element, kind, depth)
        elif role == "tex":
            self._add(from_tex(element.text or ""))
        elif role in ("superscript", "citation"):
            self._add(self._raised_or_cited(element, role))
        elif role in ("float", "note") and self._floats is not None:
            self._floats.append(element)
        elif role == "unread" or (self._in_line and role in ("float", "note")):
            pass
        elif role == "spaced" or self._in_line:
            self._add(" ")
            self._content(element, kind, depth)
            self._add(" ")
        else:
            self.end_part(kind)
            self._block(element, role, kind, depth)

    def _raised_or_cited(self, element: Element, role: Role) -> str:
        text = self.line(element)
        inner = set(map(self._roles, element.iterdescendants("{*}*"))) if len(element) else ()
        if role == "superscript":
            return MARK if "citation" in inner else raised(text)
        is_bare = text.strip()[:1].isdigit() and NUMBERS.fullmatch(text)
        before = "".join(self._pieces[-3:])[-3:]
        is_stuck = (is_bare or _SIGNS.fullmatch(text)) and _NO_BRACKET.search(before)
        is_raised = "superscript" in inner and not (element.text or "").strip()
        return MARK if is_raised or is_stuck else text

    def _block(self, element: Element, role: Role, kind: BlockKind, depth: int) -> None:
        holds_floats = self._floats is None and role in ("paragraph", "heading", "row")
        if holds_floats:
            self._floats = []
        if role == "label":
            self._label = self.line(element).strip()
        elif role == "heading":
            self._add(self.line(element))
            if kind == "paragraph":
                self.end_part("heading", _stated_level(element) or max(depth, 1))
        elif role == "row":
            cells = map(self.line, element.iterchildren("*"))
            self.parts.append(Part("table_row", "\t".join(cells)))
        elif role == "term":
            self._term = self.line(element).strip().removesuffix(":").removesuffix(",")
        elif role == "definition" and self._term:
            self.parts.append(Part("list_entry", f"{self._term}\t{self.line(element)}"))
        else:
            kind = "caption" if role == "caption" else "note" if role == "note" else kind
            self._content(element, kind, depth + (role in ("section", "float")))
        self.end_part(kind)
        if role == "float":
            self._label = ""
        if holds_floats:
            waiting, self._floats = self._floats or [], None
            for float_ in waiting:
                self.visit(float_, "paragraph", depth)


def _stated_level(heading: Element) -> int | None:
    """HTML's h1 is the title, so h2 heads a section. TEI numbers its headings: "2.1"."""
    if re.fullmatch(r"h[1-6]", heading.tag):
        return max(int(heading.tag[1]) - 1, 1)
    return len(number.strip(".").split(".")) if (number := heading.get("n")) else None
