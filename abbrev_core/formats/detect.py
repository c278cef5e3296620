"""Telling a file's format from how it begins."""

import re

from abbrev_core.formats.annotations import brat
from abbrev_core.formats.streams.json_records import RECORD_LINE
from abbrev_core.formats.streams.source import Source
from abbrev_core.formats.tables import delimited, rows

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_FIRST_TAG = re.compile(
    r"(?:<\?[^>]*>|<!--.*?-->|<![^>]*>|\]>|\s)*+<([A-Za-z][\w:.-]*)[\s/>]", re.S
)
# The first that matches decides.
_XML_SIGNS = {
    "pubmed-xml": r"<(\w+:)?(Pubmed(Book)?Article|DeleteCitation)",
    "bioc-xml": r"<collection[\s>]|<passage>",
    "jats": r"<(\w+:)?(pmc-articleset|article-meta|front)[\s>]",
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
    r"\A%PDF-": "a PDF; save its text as plain text",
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


def recognise(source: Source) -> str:
    head, block = source.head, source.first_block
    if block.startswith(WORKBOOKS):
        return "xlsx"
    if source.suffix == ".ann" or brat.partner(source.path, ".ann"):
        return "brat"
    for sign, what in _UNREAD.items():
        if re.search(sign, head[:2000], re.M):
            raise source.error(f"is {what}")
    refuse_binary(source)
    if (root := _FIRST_TAG.match(head)) or head.startswith(("<?xml", "<!DOCTYPE")):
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


def refuse_binary(source: Source) -> None:
    block = source.first_block[:8192]
    if len(_CONTROL.findall(block)) > len(block) // 50:
        raise source.error("is a binary file, not text")
