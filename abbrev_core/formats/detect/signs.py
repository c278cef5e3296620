"""Telling a file's format from how it begins."""

import re

from abbrev_core.formats.annotations import ab3p, brat
from abbrev_core.formats.detect import unknown_records, unsupported
from abbrev_core.formats.streams import zips
from abbrev_core.formats.streams.json_records import RECORD_LINE
from abbrev_core.formats.streams.source import Source
from abbrev_core.formats.tables import delimited, rows

_ZIPS = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_WORD_SUFFIXES = (".docx", ".docm", ".doc")
_PAGE_SUFFIXES = (".html", ".htm", ".xhtml")
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_FIRST_TAG = re.compile(
    r"(?:<\?[^>]*>|<!--.*?-->|<![^>]*>|\]>|\s)*+<([A-Za-z][\w:.-]*)[\s/>]", re.S
)
# In both tables, the first that matches decides.
_XML_SIGNS = {
    "pubmed-xml": r"<(\w+:)?(Pubmed(Book)?Article|DeleteCitation)",
    "tei": r"<(\w+:)?(TEI|teiCorpus)[\s>]",
    "bioc-xml": r"<collection[\s>]|<passage>",
    "jats": r"<(\w+:)?(pmc-articleset|article-meta|front)[\s>]",
    "endnote-xml": r"<records[\s>](?s:.*?)<(titles|ref-type)[\s>]|<xml>\s*<records",
    "europepmc-xml": r"<(\w+:)?(responseWrapper|resultList)[\s>]",
    "clinicaltrials-xml": r"<clinical_study[\s>]",
    "html": r"(?i)<(!DOCTYPE html|html)[\s>]",
}
_TEXT_SIGNS = {
    # Ab3P repeats its input, which may have the signs of any format below.
    "ab3p": ab3p.SIGN,
    "ris": r"^ *TY {0,2}- +\w+ *\n+ *[A-Z][A-Z\d] {0,2}-|^ER  - *$",
    "ovid": r"^<\d+\.? ?>\s+[A-Z][A-Z\d] {1,2}- |^VN  - Ovid",
    "labelled": r"^(<\d+\.? ?>|RECORD \d+) *\n(?:.*\n){0,60}?(?i:title):? *\n+[ \t]",
    "medline": r"^PMID ?- +\d",
    "bibtex": r"^\s*@[A-Za-z]+ *[{(](?:[^\n,=]*,)?\s*[\w-]+\s*=\s*[{\"\w]"
    r"|^@(?i:string|preamble) *[{(]",
    "endnote": r"^%[0T]\s.*\n(?:.*\n){0,3}?%[A-Z\d]\s|^%[A-Z]\s.*\n+%T\s",
    "cochrane": r"^Record #\d+ of \d+\s+[A-Z]{2}: |^ID: C[DN]-?\d+\s+[A-Z]{2}: ",
    "scopus": r"\AScopus\s+EXPORT DATE|^\(\d{4}\) (?s:.*?)^SOURCE: Scopus",
    "web-of-science": r"\AFN .*\n+VR |^PT [A-Z] *\n+[A-Z][A-Z\d] "
    r"|\A(?=(?s:.*)^ER *$)(?=(?s:.*)^TI )(?=(?s:.*)^(UT|PY|AB) )",
    "refworks": r"^RT [A-Z][\w ,/]+\n+(?:SR|ID|A1|T1|JF|YR) ",
    "pubtator": r"^[^|\t\n]{1,100}\|[tT]\|",
    "pubmed-text": r"\A(?:.*\n){0,6}?(?:\d+[.:] |.*\. (?:19|20)\d\d[ ;])(?:.*\n)*?\s*?\n"
    r"(?:(?:DOI|PMCID): .*\n(?:10\..*\n)?){0,2}PMID: \d+",
}
_EXPECTED_BY_SUFFIX = {
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), "JSON"),
    **dict.fromkeys((".xml", ".nxml"), "XML"),
    **dict.fromkeys((".xlsx", ".xls"), "a workbook"),
    ".ris": "RIS",
    ".nbib": "MEDLINE",
    ".bib": "BibTeX",
    ".enw": "in EndNote's tagged format",
    ".ciw": "Web of Science's text",
}


def archive_kind(source: Source) -> str | None:
    block = source.first_block
    if block[257:263] in (b"ustar\0", b"ustar "):
        return "tar" if b"\0" in block[:265] else None
    return "zip" if block.startswith(_ZIPS) and _zip_kind(source) == "zip" else None


def _zip_kind(source: Source) -> str:
    if source.suffix in _WORD_SUFFIXES:
        return "docx"
    with zips.directory(source) as archive:
        names = {name.lower() for name in archive.namelist()}
    if "xl/workbook.xml" in names:
        return "xlsx"
    if "[content_types].xml" in names and any(name.startswith("word/") for name in names):
        return "docx"
    unsupported.refuse_zip(source, names)
    return "zip"


def recognise(source: Source) -> str:
    if format := _binary_format(source):
        return format
    if source.suffix == ".ann" or brat.partner(source, ".ann"):
        return "brat"
    refuse_binary(source)
    head = source.head
    if format := _xml_format(source):
        return format
    unsupported.refuse_latex(source)
    if re.match(r"""\{\s*["'}]|\[\s*[{"\]]|\[\s*\[""", head):
        return "jsonl"
    for format, sign in _TEXT_SIGNS.items():
        if re.search(sign, head.replace("\u00a0", " "), re.M):
            return format
    if RECORD_LINE.search(head):
        return "jsonl"
    if re.fullmatch(r"(?i:pmids?\s)?\s*\d{1,9}(?:[\s,;]++\d{1,9})*+\s*", head):
        raise source.error(rows.ONLY_PMIDS)
    unsupported.refuse_conll(source)
    if delimited.is_table(source):
        return "csv"
    if expected := _EXPECTED_BY_SUFFIX.get(source.suffix):
        raise source.error(f"line 1: is not {expected}; if it is plain text, say --format text")
    unknown_records.check_plain_text(source)
    return "text"


def _binary_format(source: Source) -> str | None:
    block = source.first_block
    if block.startswith(_ZIPS):
        return _zip_kind(source)
    if block.startswith(_OLD_OFFICE):
        is_word = "WordDocument".encode("utf-16-le") in source.whole()
        return "docx" if is_word or source.suffix in _WORD_SUFFIXES else "xlsx"
    if re.search(rb"(?m)^\W*%PDF-\d", block[:1024]):
        return "pdf"
    return "pdf" if source.suffix == ".pdf" and _is_binary(source) else None


def _xml_format(source: Source) -> str | None:
    head = source.head
    if re.search(r"(?ims)^MIME-Version:.*multipart/related", head[:3000]):
        return "html"
    found = _FIRST_TAG.match(head)
    if not found and not head.startswith(("<?xml", "<!DOCTYPE", "<!doctype")):
        return None
    root = found[1] if found else ""
    if source.suffix in (".xls", ".xlsx") and root.lower() in ("html", "table"):
        raise source.error("is a web page named as a workbook; save it from Excel as .xlsx")
    if root.lower() in ("html", "head", "body", "meta") or source.suffix in _PAGE_SUFFIXES:
        return "html"
    # Searching a whole paper for the other signs would take a tenth as long as reading it.
    if root == "article" and re.search(_XML_SIGNS["jats"], head):
        return "jats"
    for format, sign in _XML_SIGNS.items():
        if re.search(sign, head):
            return format
    # Plain text may well begin with "<i>".
    if root in ("i", "b", "em", "sup", "sub", "p"):
        return None
    kind = f"<{root}>" if root else "with a damaged start"
    raise source.error(f"is XML of a kind that is not read ({kind}); export it as RIS or CSV")


def _is_binary(source: Source) -> bool:
    block = (source.head.encode() if source.chosen_encoding else source.first_block)[:8192]
    return len(_CONTROL.findall(block)) > len(block) // 50


def refuse_binary(source: Source) -> None:
    unsupported.refuse(source)
    if _is_binary(source):
        raise source.error("is a binary file, not text")
