"""From the fields of a bibliographic record to a document, by the same rules in every format."""

import re
from collections.abc import Mapping
from typing import Any

from abbrev_core.formats.streams.report import BadRecord
from abbrev_core.formats.streams.source import Source
from abbrev_core.formats.streams.white_space import unwrap
from abbrev_core.hashes import text_sha256
from abbrev_core.records import MAX_DOCUMENT_LENGTH, Document

CITATION_FIELDS = ("pmid", "doi", "year", "journal")
OWN_ID = "abbrev_id"
# In other tools' formats: whether the document was complete, screened or open.
REVIEW = "abbrev_review"
SCREENED, USES_ONLY = "screened", "uses only"
# In `meta`: what the file of origin calls the record.
FILE_KEY = "source_id"
# In `meta`: PubMed's version of the record and the day of its last revision, as "1 2025-01-31".
REVISION = "pubmed_revision"

_PMID = re.compile(r"(?:(?:pmid|pubmed|medline)\W*)?0*([1-9]\d{0,8})(?:[.,]0+)?", re.I | re.A)
_GROUPED = re.compile(r"(\d{1,3}(?:[\s,.'’]\d{3}){1,2})(?:[.,]00?)?")
_DOI = re.compile(r"\b10\.\d{4,9}/\S+")
_YEAR = re.compile(r"(?<!\d)(?:1[6-9]|20)\d\d(?!\d)")
NO_ABSTRACT = re.compile(
    r"\W*(no abstract( is)?( available| provided)?|abstract (not |un)available"
    r"|abstract available from the publisher|n/?a|nan|null|none)?\W*",
    re.I,
)


def _ungrouped(value: str) -> str:
    """A whole number without the separators that a spreadsheet has put into it."""
    grouped = _GROUPED.fullmatch(value.strip())
    return re.sub(r"\D", "", grouped[1]) if grouped else value.strip()


def pmid_in(value: str) -> str:
    found = _PMID.fullmatch(_ungrouped(value))
    return found[1] if found else ""


def probable_pmid(key: str) -> str:
    """For formats whose key is usually a PMID. People number their own texts from 1."""
    return key if re.fullmatch(r"[1-9]\d{3,7}", key, re.A) else ""


def id_from_text(text: str) -> str:
    return text_sha256(text)[:16]


def revised(version: int, day: str) -> dict[str, str]:
    """The `meta` of a PubMed record that was last revised on a day such as 20250131."""
    day = day if re.fullmatch(r"\d{8}", day) else "00000000"
    return {REVISION: f"{version} {day[:4]}-{day[4:6]}-{day[6:]}"}


def revision_of(document: Document) -> int:
    """A number that is higher for a later revision of a PubMed record, and 0 for other text."""
    found = re.fullmatch(r"(\d{1,4}) (\d{4})-(\d\d)-(\d\d)", str(document.meta.get(REVISION)))
    return int("".join(found.groups())) if found else 0


def review_of(document: Document) -> str:
    """How far a document has been reviewed: "complete", "screened", "uses only" or "open"."""
    if document.status == "complete":
        return "complete"
    if any(review.screened for review in document.reviews):
        return SCREENED
    return USES_ONLY if any(review.uses_finished for review in document.reviews) else "open"


def note_review(source: Source, review: object) -> None:
    """Keep a document that left unread from being called complete on its return."""
    if review == SCREENED:
        source.record_has_gap = True
        source.counts["documents that were screened and not read, and so stay open"] += 1
    elif review == USES_ONLY:
        source.record_has_gap = True
        source.counts["documents of which only the uses were finished, and so stay open"] += 1


def carried(document: Document) -> dict[str, Any]:
    """What another tool's format is given to keep, so that the document is known on its return."""
    cited_as = {name: document.meta[name] for name in CITATION_FIELDS if document.meta.get(name)}
    return {OWN_ID: document.id, REVIEW: review_of(document), **cited_as}


def describe(
    pmid: str = "", doi: str = "", year: str = "", journal: str = "", key: str = ""
) -> dict[str, Any]:
    """The `meta` of a record, from its fields as they are spelled in the file."""
    found_doi, found_year = _DOI.search(doi), _YEAR.search(_ungrouped(year))
    meta = {
        "pmid": pmid_in(pmid),
        "doi": found_doi and found_doi[0].rstrip(".,;"),
        "year": found_year and int(found_year[0]),
        "journal": unwrap(journal),
        FILE_KEY: key.strip(),
    }
    return {name: value for name, value in meta.items() if value}


def identified(text: str, meta: Mapping[str, Any], key: str = "") -> Document:
    """A document whose id is its PMID, else its DOI, else the file's key, else a hash."""
    if not text or text.isspace():
        raise BadRecord("has no text")
    if len(text) > MAX_DOCUMENT_LENGTH:
        raise BadRecord(f"has {len(text):,} characters; the limit is {MAX_DOCUMENT_LENGTH:,}")
    if outside_id := meta.get("pmid") or meta.get("doi"):
        return Document(str(outside_id), text, meta)
    if key := key.strip():
        return Document(key, text, meta, local_id=True)
    return Document(id_from_text(text), text, meta)


def cited(
    source: Source, title: str, abstract: str, meta: Mapping[str, Any], key: str = ""
) -> Document:
    """The document of a record that may lack its abstract, which is then counted."""
    if len(abstract) < 50 and NO_ABSTRACT.fullmatch(abstract):
        abstract = ""
        if "pmid" in meta:
            source.report.pmids_without_abstract.append(str(meta["pmid"]))
        if not title:
            raise BadRecord("has neither a title nor an abstract")
        source.report.without_abstract += 1
    return identified("\n".join(filter(None, (title, abstract))), meta, key)
