"""The tagged exports that are read, a row each. `detect` has the sign by which each is known."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from abbrev_core.formats.fields.citation import pmid_in
from abbrev_core.formats.fields.paths import FieldPaths
from abbrev_core.formats.literature.tagged import Dialect, Lines, TaggedRecord
from abbrev_core.formats.streams.report import BadRecord

# A line of an abstract can begin like a field.
_NOT_A_SECTION = (
    r"(?!(?i:(?:background|introduction|objective|aim|purpose|(?:materials? and )?method|result"
    r"|finding|conclusion|discussion|design|setting|participant|interpretation)s?)\b[:\s]*(?:$|:))"
)


def _medline_pmid(record: TaggedRecord) -> str:
    if pmid := pmid_in("".join(record.values("PMID")[:1])):
        return pmid
    raise BadRecord("has no valid PMID")


def _medline_is_cut_short(
    _: Dialect, last: TaggedRecord, previous: TaggedRecord | None, last_line: str
) -> bool:
    """PubMed ends an article with its source (SO), and a book with its dates."""
    in_mid_line = not last_line.endswith(("\n", "\r"))
    if "SO" in last or ("BTI" in last and "EDAT" in last):
        finished = last_line.rstrip().endswith((".", "]", ")")) or not last_line.strip()
        return in_mid_line and not finished and "STAT" in last and "SO" in last
    if previous and "SO" in previous:
        return True
    return "STAT" in last and (in_mid_line or "LR" in last)


def _medline_lines(lines: Lines) -> Iterator[tuple[int, str]]:
    """Tag another source's abstract EAB if the line after it says that it is in English."""
    held: list[tuple[int, str]] = []
    for number, line in lines:
        if held and not line.startswith(" "):
            if line.startswith("OABL- eng"):
                held[0] = (held[0][0], f"EAB{held[0][1][3:]}")
            yield from held
            held = []
        if held or line.startswith("OAB "):
            held.append((number, line))
        else:
            yield number, line
    yield from held


MEDLINE = Dialect(
    r"(?=[A-Z\d ]{4}-|(?:TI|AB) ?- )(?P<tag>[A-Z][A-Z\d]{1,3}) *-(?: |$)(?P<value>.*)",
    FieldPaths(
        "TI|TT|BTI", "AB|EAB|OAB", doi="AID|LID", year="DP", journal="JT|TA|BTI", revised="LR"
    ),
    first_tags=("PMID",),
    with_tags=_medline_lines,
    pmid=_medline_pmid,
    is_cut_short=_medline_is_cut_short,
)


def _ris_pmid(record: TaggedRecord) -> str:
    """RIS has no tag for a PMID, and each exporter's choice means something else to the others."""
    origin = " ".join(value for tag in ("DB", "DP", "UR", "L2") for value in record.values(tag))
    database = " ".join(record.values("DB") + record.values("DP")).casefold()
    if "embase" in database or "embase.com" in origin:
        tags = ["C5"]
    elif "scopus" in database or "scopus.com" in origin:
        tags = ["C2"]
    elif "ovid" in database and "medline" in database and "T1" in record:
        # Ovid's own files (they use T1) have it under ID, where EndNote has its record number.
        tags = ["AN", "ID"]
    else:
        tags = []
    found = (pmid_in(value.split()[0]) for tag in tags for value in record.values(tag))
    return next(filter(None, found), "")


def _ris_lines(lines: Lines) -> Iterator[tuple[int, str]]:
    """A wrapped line may begin "IL - 6", so a tag has the spacing that its record began with."""
    spacing = 2
    for number, line in lines:
        if line.lstrip().startswith("TY") and (kind := re.match(r"\s*TY(\s*)[-–—]\s", line)):
            spacing = min(len(kind[1]), 2)
        elif spacing < 2:
            line = re.sub(rf"^(\s*[A-Z][A-Z\d])\s{{{spacing},}}(?=[-–—](\s|$))", r"\1  ", line)
        yield number, line


RIS = Dialect(
    r"\s*(?P<tag>[A-Z][A-Z\d](?=\s\s)|TY|ER|PMID)\s*-(?:\s|$)(?P<value>.*)",
    FieldPaths(
        title="TI|T1|CT|BT|TT|ST",
        abstract="AB|N2",
        pmid="PM|PMID",
        doi="DO|DI|L3|M3",
        year="PY|Y1|DA",
        journal="JF|T2|JO|JA|J2|J1",
        key="ID|AN|U2",
        accession="AN",
        database="DB|DP",
        notes="C3|ID|U1|N1|M2|C2",
        links="L2|UR",
    ),
    first_tags=("TY",),
    last_tag="ER",
    with_tags=_ris_lines,
    pmid=_ris_pmid,
)
ENDNOTE = Dialect(
    r"\s*(?P<tag>%[^\sa-z])(?:\s|$)(?P<value>.*)",
    FieldPaths(
        title="%T|%Q|%!",
        abstract="%X",
        doi="%R",
        year="%D|%8",
        journal="%J|%B",
        key="%M|%F",
        accession="%M",
        database="%~|%W",
        notes="%Z|%2",
        links="%U",
    ),
    first_tags=("%0", "%T"),
)
WEB_OF_SCIENCE = Dialect(
    r"(?!FN |VR |EF\b)(?P<tag>[A-Z][A-Z\d])(?:\s|$)(?P<value>.*)",
    FieldPaths("TI", "AB", pmid="PM", doi="DI", year="PY|EA", journal="SO", key="UT", notes="UT"),
    first_tags=("PT",),
    last_tag="ER",
)
REFWORKS = Dialect(
    r"(?P<tag>RT|SR|ID|A[1-6BDNV]|T[1-3S]|J[FO]|YR|FD|VO|IS|SP|OP|K1|NO|ED|PB|PP|U\d\d?|UL|SN|SL"
    r"|L[AKL]|C[LNR]|SF|OT|OL|D[OBS]|IP|RD|ST|WT|WV|WP|PMC?ID)(?:\s|$)(?P<value>.*)",
    FieldPaths(
        "T1|OT", "AB", pmid="PMID", doi="DO", year="YR|FD", journal="JF|JO", key="ID", links="UL|LK"
    ),
    first_tags=("RT",),
)
COCHRANE = Dialect(
    # A wrapped line of an abstract can begin with a statistic.
    r"(?!CI|OR|HR|RR|SD|MD)(?P<tag>[A-Z]{2}|DOI):(?:\s|$)(?P<value>.*)",
    FieldPaths(
        "TI",
        "AB",
        pmid="PM",
        doi="DOI|DO",
        year="YR",
        journal="SO",
        key="ID",
        notes="XR|AN",
        links="US",
    ),
    first_tags=("ID",),
    heading=r"\s*Record #\d+ of \d+",
)
OVID = Dialect(
    r"(?P<tag>[A-Z][A-Z\d])\s{1,2}-(?:\s|$)(?P<value>.*)",
    FieldPaths(
        title="TI|OT",
        abstract="AB",
        pmid="PM",
        doi="DO|DI",
        year="YR|DP|SO",
        journal="JN|NJ|JT",
        key="UI|AN",
        accession="UI",
        database="DB|ST",
    ),
    first_tags=("VN",),
    heading=r"\s*(<\d+\.? ?>\s*$|Link to the (Ovid|External))",
)
# Ovid's and Embase's reports, where a field's name has a line to itself above an indented value.
LABELLED = Dialect(
    _NOT_A_SECTION + r"(?!RECORD \d)(?P<tag>[A-Z][\w/&()-]*(?: [\w/&(),-]+){0,5}):?\s*$(?P<value>)",
    FieldPaths(
        title="TITLE|ORIGINAL TITLE",
        abstract="ABSTRACT",
        pmid="PMID|MEDLINE PMID|PUBMED ID",
        doi="DIGITAL OBJECT IDENTIFIER|DOI",
        year="YEAR OF PUBLICATION|PUBLICATION YEAR|SOURCE",
        journal="JOURNAL NAME|SOURCE TITLE|NLM JOURNAL NAME",
        key="UNIQUE IDENTIFIER|ACCESSION NUMBER|PUI",
        accession="UNIQUE IDENTIFIER",
        database="DATABASE|STATUS|RECORD OWNER",
    ),
    first_tags=("TITLE",),
    heading=r"\s*(<\d+\.? ?>|RECORD \d+)\s*$",
)

_SCOPUS_FIELD = _NOT_A_SECTION + r"(?P<tag>[A-Z][A-Z\d /-]{1,40}):(?:\s|$)(?P<value>.*)"
_SCOPUS_SOURCE = re.compile(r"\((\d{4})\)\s*([^,\r\n]*)")
_SCOPUS_AUTHOR_IDS = re.compile(r"AUTHOR FULL NAMES:.*|[\d; ]+")


def _scopus_lines(lines: Lines) -> Iterator[tuple[int, str]]:
    """A record opens with untagged lines: authors, title, and "(year) journal, volume, ..."."""
    paragraph: list[tuple[int, str]] = []
    title, is_past_opening, begun = "", False, False
    for (number, line), (_, following) in pairwise(chain(lines, [(0, "")])):
        # A title can begin with a year too.
        may_cite = not is_past_opening and not _SCOPUS_SOURCE.match(following)
        if may_cite and (cites := _SCOPUS_SOURCE.match(line)):
            tagged = (f"TITLE: {title}", f"YEAR: {cites[1]}", f"JOURNAL: {cites[2]}", "LINK:")
            yield from ((number, f"{field}\n") for field in tagged)
            paragraph, begun = [], True
            continue
        paragraph.append((number, line))
        if not line.strip() or line.startswith("SOURCE:"):
            yield from paragraph if begun else ()
            paragraph, is_past_opening = [], False
        else:
            title = "" if _SCOPUS_AUTHOR_IDS.fullmatch(line.strip()) else line.strip()
            # A line of these can begin with a year too.
            is_past_opening = is_past_opening or line.startswith(("ABSTRACT:", "REFERENCES:"))
    yield from paragraph if begun else ()


SCOPUS = Dialect(
    _SCOPUS_FIELD,
    FieldPaths(
        "TITLE", "ABSTRACT", pmid="PUBMED ID", doi="DOI", year="YEAR", journal="JOURNAL", key="EID"
    ),
    first_tags=("TITLE",),
    with_tags=_scopus_lines,
)
