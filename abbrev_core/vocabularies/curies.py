"""Ids as people write them, made into CURIEs such as MESH:D004721."""

import re
from collections.abc import Sequence
from pathlib import Path

# The prefix of each vocabulary that a heading may name, by how headings spell it.
_PREFIXES = {
    "mesh": "MESH",
    "msh": "MESH",
    "descriptor": "MESH",
    "hgnc": "HGNC",
    "mondo": "MONDO",
    "chebi": "CHEBI",
    "go": "GO",
    "doid": "DOID",
    "hp": "HP",
    "hpo": "HP",
    "umls": "UMLS",
    "cui": "UMLS",
    "omim": "OMIM",
    "ncit": "NCIT",
    "snomed": "SNOMEDCT",
    "snomedct": "SNOMEDCT",
    "sct": "SNOMEDCT",
    "loinc": "LOINC",
    "rxnorm": "RXNORM",
    "rxcui": "RXNORM",
    "icd10": "ICD10",
    "uniprot": "UniProtKB",
    "uniprotkb": "UniProtKB",
    "entrez": "NCBIGene",
    "entrezgene": "NCBIGene",
    "ncbigene": "NCBIGene",
}
# Spreadsheets drop the zeros that these prefixes' numbers begin with.
_SEVEN_DIGITS = ("GO", "MONDO", "HP")
_ID_WORD = r"(?:unique)?(?:id|identifier|ui|cui|code|curie|iri|uri|accession)s?"
_NAMING_HEADING = re.compile(rf"({'|'.join(_PREFIXES)})(?:term|concept|descriptor)?({_ID_WORD})?")
_PLAIN_HEADING = re.compile(rf"(?:concept|term|class|ontology|vocabulary)?{_ID_WORD}|concept")
_CURIE = re.compile(r"([^\W\d][\w.-]*) ?: ?([^\s/]\S*)")
_ADDRESS = re.compile(r"(?i)https?://\S*?([a-z][a-z\d]*)(?:/\d{4}/|/\?ui=|[/_:])([^\s/_:]+)/?")
_LOCAL_ID = re.compile(r"[^\s|;,]{1,200}")
_OBO_STYLE = re.compile(r"([A-Za-z]+)_(\d{4,})")
_MESH_DESCRIPTOR = re.compile(r"[Dd](\d{6}|\d{9})")
_NO_ID = re.compile(r"(?i)|[-–—?]+|n/?a|none|null|nan|nil|-1")


def is_blank(cell: str) -> bool:
    """Whether the cell says that there is no id."""
    return bool(_NO_ID.fullmatch(cell))


def id_column(headings: Sequence[str], rows: Sequence[list[str]]) -> int | None:
    """The column of a table that holds concepts' ids. Headings are as `columns.plain` has them.

    The first whose ids show their vocabulary wins over a mere "id", which may number the rows.
    """
    headed = [
        at
        for at, heading in enumerate(headings)
        if _NAMING_HEADING.fullmatch(heading) or _PLAIN_HEADING.fullmatch(heading)
    ]
    telling = (at for at in headed if has_curies(headings, rows, at))
    return next(telling, headed[0] if headed else None)


def has_curies(headings: Sequence[str], rows: Sequence[list[str]], at: int) -> bool:
    """Whether most ids in this column have a prefix, or show what it would be."""
    prefix, ids = column_prefix(headings, rows, at), _ids(rows, at)
    return 2 * sum(as_curie(id, prefix) is not None for id in ids) >= max(len(ids), not prefix)


def column_prefix(headings: Sequence[str], rows: Sequence[list[str]], at: int) -> str | None:
    """MESH for a column headed "mesh_id", or for one that has the shape of MeSH's ids."""
    if headings and (named := _NAMING_HEADING.fullmatch(headings[at])):
        return _PREFIXES[named[1]]
    return "MESH" if any(map(_MESH_DESCRIPTOR.fullmatch, _ids(rows, at))) else None


def _ids(rows: Sequence[list[str]], at: int) -> list[str]:
    return [cells[at] for cells in rows if at < len(cells) and not is_blank(cells[at])]


def prefix_from_file(path: Path) -> str:
    """For ids that nothing else gives a prefix: "lab" for lab.csv."""
    stem = re.sub(r"\W+", "_", path.name.partition(".")[0]).lstrip("_0123456789")
    return _PREFIXES.get(stem.lower(), stem or "local")


def as_curie(written: str, prefix: str | None = None) -> str | None:
    """None if it is no id. `prefix` is for one that has none of its own."""
    text = written.strip()
    if parts := _ADDRESS.fullmatch(text) or _CURIE.fullmatch(text) or _OBO_STYLE.fullmatch(text):
        prefix, text = _PREFIXES.get(parts[1].lower(), parts[1]), parts[2]
    if not prefix or not _LOCAL_ID.fullmatch(text):
        return None
    if prefix == "MESH":
        text = text.upper()
    return f"{prefix}:{text.zfill(7) if prefix in _SEVEN_DIGITS and text.isdigit() else text}"
