"""Blocks as BioC passages, and back, by the passage types that PubMed Central uses."""

import re
from collections.abc import Iterator, Mapping

from abbrev_core.records import Block, BlockKind, Document, Span

_TYPES: dict[BlockKind, str] = {
    "title": "front",
    "heading": "title",
    "paragraph": "paragraph",
    "caption": "fig_caption",
    "table_row": "table",
    "note": "footnote",
    "list_entry": "list_entry",
}
_KINDS = {name: kind for kind, name in _TYPES.items()}
_DOCUMENT_TITLE = "IAO:0000305"

Infons = Mapping[str, str]


def is_full_text(passages: list[Infons]) -> bool:
    """An abstract has only the types "title" and "abstract", or none."""
    types = {infons.get("type", "") for infons in passages}
    return bool(types & (_KINDS.keys() - {"title"})) or any(
        "iao_id_1" in infons or re.fullmatch(r"title_\d+", infons.get("type", ""))
        for infons in passages
    )


def is_term(passage: Infons, text: str, following: Infons, definition: str) -> bool:
    """PubMed Central gives a list of abbreviations as a passage for each term and definition."""
    are_listed = all(
        (infons.get("section_type"), infons.get("type")) == ("ABBR", "paragraph")
        for infons in (passage, following)
    )
    return are_listed and len(text) < min(len(definition), 25) and not re.search("[,:=] ", text)


def block_of(infons: Infons, span: Span, *, is_first: bool) -> Block:
    name, page = infons.get("type", "").lower(), infons.get("page", "")
    kind, level = _KINDS.get(name, "paragraph"), None
    if is_first and (name == "title" or infons.get("iao_id_1") == _DOCUMENT_TITLE):
        kind = "title"
    elif "caption" in name:
        kind = "caption"
    elif "foot" in name:
        kind = "note"
    elif numbered := re.fullmatch(r"(abstract_)?title_([1-9])", name):
        kind, level = "heading", int(numbered[2]) + bool(numbered[1])
    return Block(span, kind, int(page) if re.fullmatch(r"[1-9][0-9]{0,5}", page) else None, level)


def passages_of(document: Document) -> Iterator[tuple[dict[str, str], Span]]:
    """Infons and a span for each passage. Joined by line feeds, they are the whole text."""
    text, start = document.text, 0
    if not document.blocks and (start := text.find("\n") + 1):
        yield {"type": "title"}, (0, start - 1)
    for block in document.blocks:
        end = block.span[1]
        if end >= start and text[end : end + 1] in ("\n", ""):
            level = f"_{min(block.level, 9)}" if block.kind == "heading" and block.level else ""
            page = {"page": str(block.page)} if block.page else {}
            yield {"type": _TYPES[block.kind] + level, **page}, (start, end)
            start = end + 1
    if start <= len(text):
        yield {"type": "paragraph" if document.blocks else "abstract"}, (start, len(text))
