"""The one table of formats. A format's module is imported when it is first used."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any


@dataclass(frozen=True)
class Format:
    label: str
    # The function that reads or writes, as "module:name" within this package.
    function: str
    # The usual extension of an export; one that has none is a folder.
    suffix: str = ""

    def load(self) -> Any:
        return resolve_name(f"{__package__}.{self.function}")


READERS = {
    "jsonl": Format("JSON or JSON Lines", "annotations.json_layouts:read"),
    "json": Format("a JSON array", "annotations.json_layouts:read"),
    "pubmed-xml": Format("PubMed XML", "literature.pubmed_xml:read"),
    "medline": Format("MEDLINE or .nbib", "literature.medline:read"),
    "pubmed-text": Format("PubMed's Abstract (text)", "literature.abstract_text:read"),
    "ris": Format("RIS", "literature.ris:read"),
    "csv": Format("CSV", "tables.delimited:read"),
    "tsv": Format("TSV", "tables.delimited:read"),
    "xlsx": Format("an Excel workbook", "tables.workbook:read"),
    "jats": Format("JATS", "articles.jats:read"),
    "bioc-xml": Format("BioC XML", "annotations.bioc_xml:read"),
    "bioc-json": Format("BioC JSON", "annotations.bioc:read_json"),
    "pubtator": Format("PubTator", "literature.pubtator:read"),
    "brat": Format("brat", "annotations.brat:read"),
    "doccano": Format("doccano", "annotations.doccano:read"),
    "prodigy": Format("Prodigy", "annotations.prodigy:read"),
    "label-studio": Format("Label Studio", "annotations.label_studio:read"),
    "text": Format("plain text", "articles.plain_text:read"),
    "paragraphs": Format(
        "plain text, a document a paragraph", "articles.plain_text:read_paragraphs"
    ),
}

WRITERS = {
    "jsonl": Format("JSON Lines", "annotations.jsonl:write", ".jsonl"),
    "bioc-xml": Format("BioC XML", "annotations.bioc_xml:write", ".xml"),
    "bioc-json": Format("BioC JSON", "annotations.bioc:write_json", ".json"),
    "brat": Format("brat (a folder)", "annotations.brat:write"),
    "conll": Format("CoNLL BIO", "annotations.conll:write", ".conll"),
    "doccano": Format("doccano", "annotations.doccano:write", ".jsonl"),
    "prodigy": Format("Prodigy", "annotations.prodigy:write", ".jsonl"),
    "label-studio": Format("Label Studio", "annotations.label_studio:write", ".json"),
    "csv": Format("Table of pairs, CSV", "tables.pair_table:write_csv", ".csv"),
    "xlsx": Format("Table of pairs, Excel", "tables.pair_table:write_xlsx", ".xlsx"),
    "html": Format("HTML report", "annotations.html_report:write", ".html"),
}
