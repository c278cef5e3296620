"""PubMed's XML, from its site, from E-utilities or from its baseline and update files."""

from collections.abc import Iterator

from abbrev_core.formats.fields.citation import cited, describe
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
            source.warn(f"lists {len(record):,} PMIDs as deleted from PubMed; nothing is removed")
            continue
        with source.record(f"line {record.sourceline}"):
            yield _document(source, record)


def _document(source: Source, record: Element) -> Document:
    article, book = "MedlineCitation/Article", "BookDocument"
    paths = (
        f"{article}/ArticleTitle",
        f"{article}/VernacularTitle",
        f"{book}/ArticleTitle",
        f"{book}/VernacularTitle",
        f"{book}/Book/BookTitle",
    )
    title = best_title([prose(record.find(path)) for path in paths])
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
    return cited(source, without_markup(title), without_markup(_abstract(record)), meta)


def _abstract(record: Element) -> str:
    """PubMed's own or, failing that, one from elsewhere: in English, if there is a choice."""
    abstracts = record.findall("*/Article/Abstract") + record.findall("BookDocument/Abstract")
    others = record.findall("*/OtherAbstract")
    abstracts += sorted(others, key=lambda other: other.get("Language", "eng") != "eng")
    texts = (" ".join(filter(None, map(_section, a.findall("AbstractText")))) for a in abstracts)
    return next(filter(None, texts), "")


def _section(section: Element) -> str:
    """Labelled as in MEDLINE, so that both formats give a record the same text."""
    label, text = section.get("Label", "").strip(), prose(section)
    return f"{label}: {text}".strip() if label and label != "UNLABELLED" else text
