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
    is_binary: bool = False
    # A document with no pair and no use of an acronym leaves no trace in it.
    holds_only_pairs: bool = False

    def load(self) -> Any:
        return resolve_name(f"{__package__}.{self.function}")


READERS = {
    "jsonl": Format("JSON or JSON Lines", "annotations.json_kinds:read"),
    "json": Format("a JSON array", "annotations.json_kinds:read"),
    "pubmed-xml": Format("PubMed XML", "literature.pubmed_xml:read"),
    "medline": Format("MEDLINE or .nbib", "literature.dialects:MEDLINE.read"),
    "pubmed-text": Format("PubMed's Abstract (text)", "literature.abstract_text:read"),
    "ris": Format("RIS", "literature.dialects:RIS.read"),
    "bibtex": Format("BibTeX", "literature.bibtex:read"),
    "endnote": Format("EndNote's tagged text", "literature.dialects:ENDNOTE.read"),
    "endnote-xml": Format("EndNote's XML", "literature.xml_services:ENDNOTE.read"),
    "refworks": Format("RefWorks' tagged text", "literature.dialects:REFWORKS.read"),
    "web-of-science": Format("Web of Science's text", "literature.dialects:WEB_OF_SCIENCE.read"),
    "scopus": Format("Scopus's text", "literature.dialects:SCOPUS.read"),
    "cochrane": Format("the Cochrane Library's text", "literature.dialects:COCHRANE.read"),
    "ovid": Format("Ovid's tagged text", "literature.dialects:OVID.read"),
    "labelled": Format("Ovid's or Embase's text", "literature.dialects:LABELLED.read"),
    "europepmc-xml": Format("Europe PMC's XML", "literature.xml_services:EUROPE_PMC.read"),
    "clinicaltrials-xml": Format(
        "ClinicalTrials.gov's XML", "literature.xml_services:CLINICAL_TRIALS.read"
    ),
    "csv": Format("CSV", "tables.delimited:read"),
    "tsv": Format("TSV", "tables.delimited:read"),
    "xlsx": Format("an Excel workbook", "tables.workbook:read", is_binary=True),
    "jats": Format("JATS", "articles.jats:read"),
    "tei": Format("GROBID's TEI", "articles.tei:read"),
    "pdf": Format("PDF", "articles.pdf:read", is_binary=True),
    "docx": Format("a Word document", "articles.docx:read", is_binary=True),
    "html": Format("a saved web page", "articles.web_page:read"),
    "bioc-xml": Format("BioC XML", "annotations.bioc_xml:read"),
    "bioc-json": Format("BioC JSON", "annotations.bioc:read_json"),
    "pubtator": Format("PubTator", "literature.pubtator:read"),
    "brat": Format("brat", "annotations.brat:read"),
    "doccano": Format("doccano", "annotations.doccano:read"),
    "prodigy": Format("Prodigy", "annotations.prodigy:read"),
    "label-studio": Format("Label Studio", "annotations.label_studio:read"),
    "pubannotation": Format("PubAnnotation", "annotations.pubannotation:read"),
    "ab3p": Format("Ab3P's output", "annotations.ab3p:read"),
    "text": Format("plain text", "articles.plain_text:read"),
    "paragraphs": Format(
        "plain text, a document a paragraph", "articles.plain_text:read_paragraphs"
    ),
}

# These give the files that they hold, which are then read like any others.
ARCHIVES = {
    "zip": Format("a zip archive", "streams.members:of_zip"),
    "tar": Format("a tar archive", "streams.members:of_tar"),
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
    "csv": Format(
        "Table of pairs, CSV", "tables.pair_table:write_csv", ".csv", holds_only_pairs=True
    ),
    "tsv": Format(
        "Table of pairs, TSV", "tables.pair_table:write_tsv", ".tsv", holds_only_pairs=True
    ),
    "xlsx": Format(
        "Table of pairs, Excel", "tables.pair_table:write_xlsx", ".xlsx", holds_only_pairs=True
    ),
    "html": Format("HTML report", "annotations.html_report:write", ".html"),
}
