"""RIS, as reference managers and databases write it."""

import re
from collections.abc import Iterator

from abbrev_core.formats.fields.citation import cited, describe, pmid_in
from abbrev_core.formats.literature.tagged import TaggedRecord, with_plain_tag
from abbrev_core.formats.streams.source import Source
from abbrev_core.records import Document

_FIELD = re.compile(r"\s*([A-Z][A-Z\d]|PMID)(\s*)-(?:\s|$)(.*)", re.S)
_LABELLED_PMID = re.compile(r"(?:^|[,;] ?)(?:PUBMED|PMID|MEDLINE|NLM)[: ]*(\d{1,9})\b", re.I)
_PUBMED_LINK = re.compile(
    r"(?:pubmed\.ncbi\.nlm\.nih\.gov/|nlm\.nih\.gov/pubmed/|[?&]list_uids="
    r"|[?&]D=(?:med|prem|mes)\w*&(?:\S*&)?AN=)(\d{1,9})\b"
)


def read(source: Source) -> Iterator[Document]:
    for record in _records(source):
        with source.record(record.place):
            yield _document(source, record)


def _records(source: Source) -> Iterator[TaggedRecord]:
    record, gap = None, 2
    for number, line in source.lines():
        field = _FIELD.match(with_plain_tag(line))
        # A wrapped line may begin "IL - 6", so a tag has the spacing that its record began with.
        if not field or (len(field[2]) < gap and field[1] not in ("TY", "ER", "PMID")):
            if record:
                record.continue_value(line)
            continue
        tag = field[1]
        if tag == "TY":
            gap = min(len(field[2]), 2)
        if record and (tag == "ER" or (tag == "TY" and "TY" in record)):
            yield record
            record = None
        if tag != "ER":
            record = record or TaggedRecord(number)
            record.add(tag, field[3])
    if record:
        raise source.cut_short(f"the record at {record.place}")


def _pmid(record: TaggedRecord) -> str:
    """RIS has no tag for a PMID, and each exporter's choice means something else to the others."""
    database = " ".join(record.values("DB", "DP")).casefold()
    links = " ".join(record.values("UR", "L2"))
    bare = ["PM", "PMID"]
    if "embase" in database or "embase.com" in links:
        bare.append("C5")
    elif "scopus" in database or "scopus.com" in links:
        bare.append("C2")
    elif re.search(r"medline|pubmed(?! central)|\bnlm\b", database):
        # Ovid's own files (they use T1) have it under ID, where EndNote has its record number.
        bare += ["AN", "ID"] if "ovid" in database and "T1" in record else ["AN"]
    labelled = [_LABELLED_PMID.search(value) for value in record.values("AN", "C3", "ID", "U1")]
    # Further on, a note cites other papers.
    labelled += [_LABELLED_PMID.match(value) for value in record.values("N1", "M2", "C2")]
    found = [pmid_in(value.split()[0]) for value in record.values(*bare)]
    found += [match[1] for match in (*labelled, _PUBMED_LINK.search(links)) if match]
    return next(filter(None, found), "")


def _document(source: Source, record: TaggedRecord) -> Document:
    links = [link for link in record.values("L2", "UR") if "doi.org/" in link]
    key = record.first("ID", "AN", "U2")
    meta = describe(
        pmid=_pmid(record),
        doi=" ".join([*record.values("DO", "DI", "L3", "M3"), *links]),
        year=" ".join(record.values("PY", "Y1", "DA")),
        journal=record.first("JF", "T2", "JO", "JA", "J2", "J1"),
        key=key,
    )
    title = record.first("TI", "T1", "CT", "BT", "TT", "ST")
    abstract = " ".join(dict.fromkeys(record.values("AB") or record.values("N2")))
    return cited(source, title, abstract, meta, key)
