"""Two invented papers in every format that is read, and a document that is hard to write."""

import io
import json
from dataclasses import replace

from abbrev_core.formats import ReadReport, read_documents
from abbrev_core.formats.tables import spreadsheets
from abbrev_core.records import Document, Pair

TITLES = ("Heat shock in the café.", "Kidneys after surgery.")
ABSTRACTS = (
    "Heat shock protein (HSP) rose by 5 µg in most of the twelve cooks.",
    "Acute kidney injury (AKI) was rare, and it was mild when it came.",
)
TEXTS = [f"{title}\n{abstract}" for title, abstract in zip(TITLES, ABSTRACTS, strict=True)]
PMIDS = ["90000001", "90000002"]
META = {"pmid": PMIDS[0], "doi": "10.5555/x.90000001", "year": 2021, "journal": "J Trials"}
PAPERS = list(zip(PMIDS, TITLES, ABSTRACTS, strict=True))


def each(layout, papers=PAPERS):
    return "".join(layout.format(pmid=p, title=t, abstract=a) for p, t, a in papers)


def pubmed_xml(papers=PAPERS):
    article = """<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article>
<Journal><JournalIssue><PubDate><Year>2021</Year></PubDate></JournalIssue>
<Title>J Trials</Title></Journal><ArticleTitle>{title}</ArticleTitle>
<ELocationID EIdType="doi">10.5555/x.{pmid}</ELocationID>
<Abstract><AbstractText>{abstract}</AbstractText></Abstract>
</Article></MedlineCitation></PubmedArticle>
"""
    return f"<PubmedArticleSet>\n{each(article, papers)}</PubmedArticleSet>\n"


_MEDLINE = """PMID- {pmid}
OWN - NLM
STAT- MEDLINE
LR  - 20210304
DP  - 2021 Mar
TI  - {title}
LID - 10.5555/x.{pmid} [doi]
AB  - {abstract}
JT  - J Trials
SO  - J Trials. 2021 Mar;3(1):1-9.

"""
_ABSTRACT_TEXT = """1. J Trials. 2021 Mar;3(1):1-9. doi: 10.5555/x.{pmid}.

{title}

Author A(1).

Author information:
(1)A place.

{abstract}

DOI: 10.5555/x.{pmid}
PMID: {pmid} [Indexed for MEDLINE]


"""
_RIS = """TY  - JOUR
TI  - {title}
AB  - {abstract}
PY  - 2021
JF  - J Trials
DO  - 10.5555/x.{pmid}
AN  - {pmid}
DB  - PubMed
ER  -

"""
_JATS = """<article><front><journal-meta><journal-title>J Trials</journal-title></journal-meta>
<article-meta><article-id pub-id-type="pmid">{pmid}</article-id>
<article-id pub-id-type="doi">10.5555/x.{pmid}</article-id>
<title-group><article-title>{title}</article-title></title-group>
<pub-date><year>2021</year></pub-date><abstract><p>{abstract}</p></abstract>
</article-meta></front></article>
"""
HEADER = ("PMID", "Title", "Abstract", "Year", "Journal", "DOI")
ROWS = [(p, t, a, 2021, "J Trials", f"10.5555/x.{p}") for p, t, a in PAPERS]
_RECORDS = [dict(zip(map(str.lower, HEADER), row, strict=True)) for row in ROWS]

_TAGGED = {
    "endnote": "%0 Journal Article\n%T {title}\n%X {abstract}\n%D 2021\n%J J Trials\n"
    "%R 10.5555/x.{pmid}\n%M {pmid}\n%W NLM\n\n",
    "refworks": "RT Journal Article\nT1 {title}\nAB {abstract}\nYR 2021\nJF J Trials\n"
    "DO 10.5555/x.{pmid}\nPMID {pmid}\n\n",
    "web-of-science": "PT J\nTI {title}\nSO J Trials\nAB {abstract}\nPY 2021\n"
    "DI 10.5555/x.{pmid}\nPM {pmid}\nER\n\n",
    "cochrane": "Record #1 of 2\nID: CN-1\nTI: {title}\nAB: {abstract}\nSO: J Trials\nYR: 2021\n"
    "PM: PUBMED {pmid}\nDOI: 10.5555/x.{pmid}\n\n",
    "ovid": "<1. >\nVN  - Ovid Technologies\nDB  - Ovid MEDLINE(R)\nUI  - {pmid}\nTI  - {title}\n"
    "AB  - {abstract}\nJN  - J Trials\nDO  - https://dx.doi.org/10.5555/x.{pmid}\nYR  - 2021\n\n",
    "labelled": "<1>\nTitle\n  {title}\nAbstract\n  {abstract}\nJournal Name\n  J Trials\nPMID\n"
    "  {pmid}\nDOI\n  10.5555/x.{pmid}\nYear of Publication\n  2021\n\n",
    "scopus": "Doe J.\nAUTHOR FULL NAMES: Doe, J (1)\n1\n{title}\n"
    "(2021) J Trials, 3, Cited 0 times.\n"
    "DOI: 10.5555/x.{pmid}\n\nABSTRACT: {abstract}\nPUBMED ID: {pmid}\nSOURCE: Scopus\n\n",
    "bibtex": "@article{{doe{pmid},\n title = {{{title}}},\n abstract = {{{abstract}}},"
    "\n year = 2021,\n journal = {{J Trials}},\n doi = {{10.5555/x.{pmid}}},"
    "\n pmid = {{{pmid}}}\n}}\n\n",
}
_ENDNOTE_XML = """<record><titles><title><style>{title}</style></title>
<secondary-title>J Trials</secondary-title></titles><dates><year>2021</year></dates>
<accession-num>{pmid}</accession-num><abstract>{abstract}</abstract>
<electronic-resource-num>10.5555/x.{pmid}</electronic-resource-num>
<remote-database-name>PubMed</remote-database-name></record>"""
_EUROPE_PMC = """<result><pmid>{pmid}</pmid><doi>10.5555/x.{pmid}</doi><title>{title}</title>
<journalTitle>J Trials</journalTitle><pubYear>2021</pubYear><abstractText>{abstract}</abstractText>
</result>"""

# Each gives TEXTS under PMIDS, with META.
CITATIONS = {
    "pubmed-xml": pubmed_xml(),
    "medline": each(_MEDLINE).replace(" in most", "\n      in most"),
    "pubmed-text": each(_ABSTRACT_TEXT).replace(" in most", " \nin most"),
    "ris": each(_RIS),
    "jats": f"<pmc-articleset>{each(_JATS)}</pmc-articleset>\n",
    "csv": ",".join(HEADER)
    + each('\n{pmid},{title},"{abstract}",2021,J Trials,10.5555/x.{pmid}')
    + "\n",
    "tsv": "".join("\t".join(map(str, row)) + "\n" for row in (HEADER, *ROWS)),
    "jsonl": "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in _RECORDS),
    "json": json.dumps(_RECORDS, ensure_ascii=False, indent=1),
    **{format: each(layout) for format, layout in _TAGGED.items()},
    "endnote-xml": f"<xml><records>{each(_ENDNOTE_XML)}</records></xml>",
    "europepmc-xml": f"<resultList>{each(_EUROPE_PMC)}</resultList>",
}
PUBTATOR = each("{pmid}|t|{title}\n{pmid}|a|{abstract}\n{pmid}\t0\t4\tHeat\tThing\tD1\n\n")


def workbook(header=HEADER, rows=ROWS):
    stream = io.BytesIO()
    spreadsheets.write_xlsx(header, rows, stream)
    return stream.getvalue()


def inverted(text):
    words = text.split()
    return {word: [at for at, other in enumerate(words) if other == word] for word in words}


def pair_in(text, short_form, *fragments, status="accepted", **fields):
    short, *long = ((text.index(w), text.index(w) + len(w)) for w in (short_form, *fragments))
    return Pair.at(text, short, long, status=status, **fields)


_HARD = (
    "🧬 Atria & <b>valves</b> (𝛼)\r\nThe left and right atrium (LA, RA) held heat\r\nshock "
    'protein (HSP),\u00a0“so”\u2028"they" say 😀.\tE2 (œstradiol) fell. '
)
HARD = Document(
    "10.5555/a b:c",
    _HARD,
    {"doi": "10.5555/a", "year": 2021, "journal": "J Trials"},
    "started",
    (
        pair_in(_HARD, "LA", "left", "atrium"),
        pair_in(_HARD, "RA", "right atrium"),
        pair_in(_HARD, "HSP", "heat\r\nshock protein"),
        pair_in(_HARD, "E2", "œstradiol"),
    ),
)
PLAIN = Document("plain", "Nothing is defined here.")
ANNOTATED = replace(
    Document(PMIDS[0], TEXTS[0], META, "started"),
    pairs=(pair_in(TEXTS[0], "HSP", "Heat shock protein"),),
)


def saved(folder, content, name="file"):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def read(folder, content, name="file", **options):
    """The documents of a file with this content, and the report."""
    report = ReadReport()
    return list(read_documents(saved(folder, content, name), report, **options)), report


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def forms(document):
    return [(pair.short_form, pair.long_form) for pair in document.pairs]
