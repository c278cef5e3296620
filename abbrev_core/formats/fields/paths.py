"""Where an export keeps each part of a citation, and how those parts become a document."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from abbrev_core.formats.fields.citation import NO_ABSTRACT, cited, describe, pmid_in, revised
from abbrev_core.formats.fields.markup import without_markup
from abbrev_core.formats.streams.source import Source
from abbrev_core.formats.streams.white_space import unwrap
from abbrev_core.records import Document

# Gives all that a record holds under one tag or path.
Values = Callable[[str], list[str]]

_NO_TITLE = re.compile(
    r"\[(not available|no title( available)?|in process citation)?\.?\]\.?", re.I
)
_LABELLED_PMID = re.compile(r"(?:^|[,;] ?)(?:PUBMED|PMID|MEDLINE|NLM)[: ]*(\d{1,9})\b", re.I)
_PUBMED_LINK = re.compile(
    r"(?:pubmed\.ncbi\.nlm\.nih\.gov/|nlm\.nih\.gov/pubmed/|[?&]list_uids="
    r"|[?&]D=(?:med|prem|mes)\w*&(?:\S*&)?AN=)(\d{1,9})\b"
)
_PUBMED = re.compile(r"medline|pubmed(?! central)|\b(nlm|pmid)\b", re.I)


@dataclass(frozen=True)
class FieldPaths:
    """Each is a list of tags or paths, best first, with "|" between them."""

    title: str
    abstract: str
    subtitle: str = ""
    pmid: str = ""
    doi: str = ""
    year: str = ""
    journal: str = ""
    # What the export itself calls the record.
    key: str = ""
    # Its number in the database that it came from, which is a PMID if that is PubMed.
    accession: str = ""
    database: str = ""
    # These may name a PMID or a DOI.
    notes: str = ""
    links: str = ""
    # The day on which PubMed last revised the record.
    revised: str = ""
    # Undoes the export's own escapes.
    unescape: Callable[[str], str] = str

    def document(self, source: Source, values: Values, pmid: str = "") -> Document:
        def at(paths: str) -> list[str]:
            return [value for path in paths.split("|") if path for value in values(path)]

        key, links = next(iter(at(self.key)), ""), at(self.links)
        meta = describe(
            pmid=pmid or self._pmid(at),
            doi=" ".join([*at(self.doi), *(link for link in links if "doi.org/" in link)]),
            year=" ".join(at(self.year)),
            journal=self._text(next(iter(at(self.journal)), "")),
            key=key,
        )
        if days := at(self.revised):
            meta |= revised(1, days[-1])
        abstracts = (
            " ".join(filter(None, map(self._text, dict.fromkeys(values(path)))))
            for path in self.abstract.split("|")
        )
        abstract = next((text for text in abstracts if not NO_ABSTRACT.fullmatch(text)), "")
        title = self._text(best_title(at(self.title)))
        if subtitle := self._text(next(iter(at(self.subtitle)), "")):
            title = title if subtitle in title else f"{title.rstrip(':')}: {subtitle}"
        return cited(source, title, abstract, meta, key)

    def _text(self, value: str) -> str:
        return unwrap(without_markup(self.unescape(value)))

    def _pmid(self, at: Values) -> str:
        accessions = at(self.accession)
        is_from_pubmed = accessions and _PUBMED.search(" ".join(at(self.database)))
        bare = at(self.pmid) + (accessions if is_from_pubmed else [])
        for value in bare:
            if pmid := pmid_in(value) or pmid_in(value.split()[0]):
                return pmid
        labelled = [
            *map(_LABELLED_PMID.search, bare + accessions),
            # Further on in a line, a note cites other papers.
            *map(_LABELLED_PMID.match, map(str.strip, "\n".join(at(self.notes)).splitlines())),
            *map(_PUBMED_LINK.search, bare + at(self.links)),
        ]
        return next((found[1] for found in labelled if found), "")


def best_title(titles: Iterable[str]) -> str:
    """The first that is a title. PubMed has "[Not Available]" where none was translated."""
    stand_in = ""
    for title in filter(None, titles):
        if not _NO_TITLE.fullmatch(title):
            return title
        stand_in = stand_in or title
    return stand_in
