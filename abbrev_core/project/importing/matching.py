"""How an imported document relates to the one that has its id and another text."""

import re
from typing import Literal

from abbrev_core.formats.fields.citation import FILE_KEY, revision_of
from abbrev_core.records import Document
from abbrev_core.twins.likeness import LONGEST_TITLE, without_notice, words_of

Relation = Literal[
    # Two records whose files happen to give them one key.
    "other record",
    # The project has only the title, or only the abstract, of what the file has.
    "abstract for title",
    "paper for abstract",
    # The file has only the title, or only the abstract, of what the project has, or an older
    # revision of its PubMed record.
    "part",
    # A later revision of a PubMed record.
    "revision",
    # Another database's record, which only adds a copyright line.
    "twin",
    "correction",
    # Too different to be taken for a correction without asking.
    "unlike",
]


def relation(known: Document, new: Document, *, renamed: bool) -> Relation:
    if not renamed and _only_share_a_key(known, new):
        return "other record"
    if is_title_of(known, new):
        return "abstract for title"
    if _is_abstract_of(known, new):
        return "paper for abstract"
    if is_title_of(new, known) or _is_abstract_of(new, known):
        return "part"
    if revision_of(known) and revision_of(new):
        return "part" if is_outdated(new, known) else "revision"
    if without_notice(new.text) != new.text and differ_in_notice(known, new):
        return "twin"
    before, after = _words(known.text), _words(new.text)
    alike = _same_paper(known, new) or 2 * len(before & after) >= len(before)
    return "correction" if alike and 2 * len(new.text) >= len(known.text) else "unlike"


def differ_in_notice(first: Document, second: Document) -> bool:
    """Whether the texts have the same words but for a copyright line."""
    one, other = without_notice(first.text), without_notice(second.text)
    return (one, other) != (first.text, second.text) and words_of(one) == words_of(other)


def is_outdated(new: Document, known: Document) -> bool:
    return 0 < revision_of(new) < revision_of(known)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))


def _title(document: Document) -> str:
    # Databases differ in a title's case, brackets and full stop.
    return re.sub(r"\W+", "", document.text.partition("\n")[0]).casefold()


def _same_paper(known: Document, new: Document) -> bool:
    return any(known.id == known.meta.get(name) == new.meta.get(name) for name in ("pmid", "doi"))


def _only_share_a_key(known: Document, new: Document) -> bool:
    if new.local_id or (known.meta.get(FILE_KEY) == known.id != known.meta.get("pmid")):
        return True
    # All the abstracts of a conference can have the DOI of their supplement.
    return new.id == new.meta.get("doi") and _title(known) != _title(new)


def is_title_of(title: Document, whole: Document) -> bool:
    if "\n" in title.text or "\n" not in whole.text:
        return False
    is_short = len(title.text) <= LONGEST_TITLE
    return _title(title) == _title(whole) or (is_short and _same_paper(title, whole))


def _is_abstract_of(abstract: Document, paper: Document) -> bool:
    if abstract.blocks or not paper.blocks or 2 * len(abstract.text) > len(paper.text):
        return False
    return _same_paper(abstract, paper) or _title(abstract) == _title(paper)
