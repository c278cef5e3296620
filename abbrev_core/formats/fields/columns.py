"""What the columns of a table, or the keys of a JSON record, are called by various tools."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from abbrev_core.formats.fields.citation import CITATION_FIELDS, describe

# For each role, the names in order of preference, as `plain` spells them.
_NAMES = {
    "title": "title articletitle documenttitle primarytitle papertitle itemtitle titleprimary "
    "studytitle brieftitle publictitle officialtitle ti t1",
    "abstract": "abstract abstracts abstractnote abstracttext articleabstract briefsummary "
    "abstractinvertedindex ab n2",
    "text": "text fulltext",
    "pmid": "pmid pubmedid medlinepmid pubmed pubmedpmid pmids pm",
    # Zotero has no column for a PMID, and lists it among other things here.
    "extra": "extra",
    "doi": "doi di do doilink",
    "year": "year publicationyear pubyear yearpublished publishedyear py yr publicationdate date",
    "journal": "journal journalbook sourcetitle publicationtitle journaltitle journalname "
    "periodicalfull secondarytitle so jn source",
    "key": "documentid docid ut utuniquewosid eid centralid nctnumber nctid key id recordid "
    "recordnumber referenceid accessionnumber pui ui an",
}
# Likewise for the two forms of a pair, and for a list of pairs.
SHORT_FORM = "shortform short sf abbreviation abbrev abbr acronym"
LONG_FORM = "longform long lf definition expansion fullform meaning sense"
PAIRS = "pairs abbreviations acronyms definitions"

_OTHER_TITLE = re.compile(
    r"displayname|(?!.*(journal|source|book|publication|series|conference|secondary|tertiary|abbrev"
    r"|sub|job|and|screen|length|count|id$|url))\w{0,12}title\w{0,12}"
)
# Columns that hold many words, but never the text.
_APPARATUS = re.compile(
    r"author|citation|affiliat|address|keyword|term|mesh|reference|funding|url|link|title|source"
    r"|journal|publisher|editor|copyright|tags|^(au|af|ti|so|de|id|c1|rp|cr|fu|fx)$"
)
_ANNOTATION = re.compile(
    r"(annotation|relation|label|span|ent|abbreviation|acronym|(short|long)form|nertag)s?"
    r"|entities|annotationid|ner|sf|lf"
)


@lru_cache(maxsize=1024)
def plain(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def is_apparatus(name: str) -> bool:
    return bool(_APPARATUS.search(plain(name)))


def holds_pairs(names: Iterable[str]) -> bool:
    spelled = set(map(plain, names))
    short, long, listed = (spelled & {*each.split()} for each in (SHORT_FORM, LONG_FORM, PAIRS))
    return bool((short and long) or listed)


def is_annotation(name: str) -> bool:
    return bool(_ANNOTATION.fullmatch(plain(name)))


@lru_cache(maxsize=64)
def roles(names: tuple[str, ...]) -> dict[str, list[int]]:
    """For each role that some column plays, the positions of those that do, best first."""
    # "A,B" is a header split at the wrong separator, not the column AB.
    spelled = ["" if re.search(r"\w[,;\t|]\w", name) else plain(name) for name in names]
    found = {
        role: [at for known in choices.split() for at, name in enumerate(spelled) if name == known]
        for role, choices in _NAMES.items()
    }
    if found["abstract"] and not found["title"]:
        # Tools keep finding new names for it, and a lost title would go unnoticed.
        found["title"] = [at for at, name in enumerate(spelled) if _OTHER_TITLE.fullmatch(name)][:1]
    if "ut" in spelled:
        # Web of Science keeps keywords under ID.
        found["key"] = [spelled.index("ut")]
    return {role: positions for role, positions in found.items() if positions}


def by_role(names: Iterable[str], values: Iterable[object]) -> dict[str, str]:
    """The text that a record has for each role that it fills."""
    cells = list(values)
    fields: dict[str, str] = {}
    for role, positions in roles(tuple(names)).items():
        filled = (as_text(cells[at]) for at in positions if at < len(cells))
        fields[role] = next(filter(None, filled), "")
    return fields


def as_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None or isinstance(cell, dict | list) else str(cell)


def meta_of(fields: Mapping[str, str]) -> dict[str, Any]:
    meta = describe(*(fields.get(role, "") for role in CITATION_FIELDS))
    noted = re.search(r"\bPMID: ?(\d+)", fields.get("extra", ""))
    return describe(pmid=noted[1]) | meta if noted else meta
