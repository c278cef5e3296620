"""Telling a file's format from how it begins."""

import re

from abbrev_core.formats.annotations import brat
from abbrev_core.formats.streams import zips
from abbrev_core.formats.streams.json_records import RECORD_LINE
from abbrev_core.formats.streams.source import Source
from abbrev_core.formats.tables import delimited, rows

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_ZIPS = (b"PK\x03\x04", b"PK\x05\x06")
_WORD_SUFFIXES = (".docx", ".docm", ".doc")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_FIRST_TAG = re.compile(
    r"(?:<\?[^>]*>|<!--.*?-->|<![^>]*>|\]>|\s)*+<([A-Za-z][\w:.-]*)[\s/>]", re.S
)
# The first that matches decides.
_XML_SIGNS = {
    "pubmed-xml": r"<(\w+:)?(Pubmed(Book)?Article|DeleteCitation)",
    "tei": r"<(\w+:)?(TEI|teiCorpus)[\s>]",
    "bioc-xml": r"<collection[\s>]|<passage>",
    "jats": r"<(\w+:)?(pmc-articleset|article-meta|front)[\s>]",
    "html": r"(?i)<(!DOCTYPE html|html)[\s>]",
}
_TEXT_SIGNS = {
    "ris": r"^ *TY {0,2}- +\w+ *\n+ *[A-Z][A-Z\d] {0,2}-|^ER  - *$",
    "medline": r"^PMID ?- +\d",
    "pubtator": r"^[^|\t\n]{1,100}\|[tT]\|",
    "pubmed-text": r"\A(?:.*\n){0,6}?(?:\d+[.:] |.*\. (?:19|20)\d\d[ ;])(?:.*\n)*?\s*?\n"
    r"(?:(?:DOI|PMCID): .*\n(?:10\..*\n)?){0,2}PMID: \d+",
}
# Taken for plain text, each of these would become one meaningless document.
_UNREAD = {
    r"\A\{\\rtf": "RTF; save it as plain text",
    r"^@[A-Za-z]+\{[^\n,]*,\s+\w+ *= *[{\"]": "BibTeX; export the references as RIS",
    r"\A%0 \w": "in EndNote's tagged format; export the references as RIS",
    r"\AFN .*\nVR ": "Web of Science's plain text; export the references as RIS or tab-delimited",
    r"^<1>\s+[A-Z]{2}  - ": "in Ovid's reprint format; export the references as RIS",
}
_PROMISES = {
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "JSON"),
    **dict.fromkeys((".xml", ".nxml"), "XML"),
    **dict.fromkeys((".xlsx", ".xls"), "a workbook"),
    ".ris": "RIS",
    ".nbib": "MEDLINE",
}


def archive_kind(source: Source) -> str | None:
    if source.first_block[257:263] in (b"ustar\0", b"ustar ") and b"\0" in source.first_block[:265]:
        return "tar"
    return "zip" if source.first_block.startswith(_ZIPS) and _zip_kind(source) == "zip" else None


def _zip_kind(source: Source) -> str:
    if source.suffix in _WORD_SUFFIXES:
        return "docx"
    with zips.directory(source) as archive:
        names = {name.lower() for name in archive.namelist()}
    if "xl/workbook.xml" in names:
        return "xlsx"
    return (
        "docx"
        if "[content_types].xml" in names and any(n.startswith("word/") for n in names)
        else "zip"
    )


def recognise(source: Source) -> str:
    head, block = source.head, source.first_block
    if block.startswith(_ZIPS):
        return _zip_kind(source)
    if block.startswith(WORKBOOKS):
        is_word = "WordDocument".encode("utf-16-le") in source.whole()
        return "docx" if is_word or source.suffix in _WORD_SUFFIXES else "xlsx"
    if re.search(rb"(?m)^\W*%PDF-\d", block[:1024]) or (
        source.suffix == ".pdf" and _is_binary(source)
    ):
        return "pdf"
    if block.startswith(b"SQLite format 3"):
        raise source.error("is a database, not documents")
    if re.search(r"(?ims)^MIME-Version:.*multipart/related", head[:3000]):
        return "html"
    if source.suffix == ".ann" or brat.partner(source, ".ann"):
        return "brat"
    for sign, what in _UNREAD.items():
        if re.search(sign, head[:2000], re.M):
            raise source.error(f"is {what}")
    refuse_binary(source)
    if (root := _FIRST_TAG.match(head)) or head.startswith(("<?xml", "<!DOCTYPE", "<!doctype")):
        if (root and root[1].lower() in ("html", "head", "body", "meta")) or source.suffix in (
            ".html",
            ".htm",
            ".xhtml",
        ):
            return "html"
        for format, sign in _XML_SIGNS.items():
            if re.search(sign, head):
                return format
        # Plain text may well begin with "<i>".
        if not root or root[1] not in ("i", "b", "em", "sup", "sub", "p"):
            kind = f"<{root[1]}>" if root else "a damaged start"
            raise source.error(f"is XML or HTML ({kind}), but not PubMed XML, JATS or BioC")
    if re.match(r"""\{\s*["'}]|\[\s*[{"\]]|\[\s*\[""", head):
        return "jsonl"
    for format, sign in _TEXT_SIGNS.items():
        if re.search(sign, head, re.M):
            return format
    if RECORD_LINE.search(head):
        return "jsonl"
    if re.fullmatch(r"(?i:pmids?\s)?\s*\d{1,9}(?:[\s,;]++\d{1,9})*+\s*", head):
        raise source.error(rows.ONLY_PMIDS)
    if delimited.is_table(source):
        return "csv"
    if promised := _PROMISES.get(source.suffix):
        raise source.error(f"line 1: is not {promised}; if it is plain text, say --format text")
    return "text"


def _is_binary(source: Source) -> bool:
    block = source.first_block[:8192]
    return len(_CONTROL.findall(block)) > len(block) // 50


def refuse_binary(source: Source) -> None:
    if _is_binary(source):
        raise source.error("is a binary file, not text")
