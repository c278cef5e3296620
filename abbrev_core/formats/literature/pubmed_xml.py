"""PubMed's XML, from its site, from E-utilities or from its baseline and update files."""

from collections.abc import Iterator

from abbrev_core.formats.fields.citation import cited, describe, pmid_in, revised
from abbrev_core.formats.fields.markup import without_markup
from abbrev_core.formats.fields.paths import best_title
from abbrev_core.formats.streams.source import Source
from abbrev_core.formats.streams.xml_records import Element, elements, first_prose, prose
from abbrev_core.records import Document


def read(source: Source) -> Iterator[Document]:
    records = elements(
        source, "PubmedArticle", "PubmedBookArticle", "DeleteCitation", "DeleteDocument"
    )
    for record in records:
        if record.tag.startswith("Delete"):
            listed = record.iterchildren("{*}PMID")
            source.report.deleted += [(pmid_in(pmid.text or ""), _version(pmid)) for pmid in listed]
            source.lists_deletions = True
            continue
        with source.record(f"line {record.sourceline}"):
            yield _document(source, record)


def _version(pmid: Element | None) -> int:
    version = "" if pmid is None else pmid.get("Version", "")
    return int(version) if version.isdecimal() and len(version) < 4 else 1


def _document(source: Source, record: Element) -> Document:
    article, book = "MedlineCitation/Article", "BookDocument"
    paths = (
        f"{article}/ArticleTitle",
        f"{article}/VernacularTitle",
        f"{book}/ArticleTitle",
        f"{book}/VernacularTitle",
        f"{book}/Book/BookTitle",
    )
    title = best_title(prose(record.find(path)) for path in paths)
    meta = describe(
        pmid=first_prose(record, "*/PMID"),
        doi=first_prose(
            record, "*/ArticleIdList/ArticleId[@IdType='doi']", "*/*/ELocationID[@EIdType='doi']"
        ),
        year=first_prose(
            record,
            f"{article}/Journal/JournalIssue/PubDate/Year",
            f"{article}/Journal/JournalIssue/PubDate/MedlineDate",
            f"{book}/Book/PubDate/Year",
        ),
        journal=first_prose(record, f"{article}/Journal/Title", f"{book}/Book/BookTitle"),
    )
    date = record.find("*/DateRevised")
    parts = () if date is None else (date.findtext(part, "") for part in ("Year", "Month", "Day"))
    meta |= revised(_version(record.find("*/PMID")), "".join(p.strip().zfill(2) for p in parts))
    return cited(source, without_markup(title), without_markup(_abstract(record)), meta)


def _abstract(record: Element) -> str:
    """PubMed's own or, failing that, one from elsewhere: in English, if there is a choice."""
    if own := _sections(record.find("MedlineCitation/Article/Abstract")):
        return own
    abstracts = record.findall("BookDocument/Abstract") + record.findall("*/OtherAbstract")
    abstracts.sort(key=lambda other: other.get("Language", "eng") != "eng")
    return next(filter(None, map(_sections, abstracts)), "")


def _sections(abstract: Element | None) -> str:
    sections = () if abstract is None else abstract.iterchildren("AbstractText")
    return " ".join(filter(None, map(_section, sections)))


def _section(section: Element) -> str:
    """Labelled as in MEDLINE, so that both formats give a record the same text."""
    label, text = section.get("Label", "").strip(), prose(section)
    return f"{label}: {text}".strip() if label and label != "UNLABELLED" else text
