"""Vocabularies of concepts, and links from long forms to them. Nothing here needs a network.

mesh = built_in("mesh")                       # `BUILT_IN` lists them, `DEFAULT` the usual ones
own = read_vocabulary("cells.obo")            # OBO, MeSH's XML, or a table
own = Vocabulary.from_bytes(own.to_bytes())   # as a project file holds it
linker = Linker([own, mesh])
linker.prepare()                              # a few seconds, once: not on the GUI thread
linker.offers("endoplasmic reticulum", "ER")  # up to five terms, with their synonyms
linker.link("endoplasmic reticulum", "ER")    # the one that is sure enough, or None
linker.search("endopl ret")                   # as the curator types
linker.lookup("MESH:D004721").concept(chosen=True)
"""

from collections.abc import Iterable
from pathlib import Path

from abbrev_core.errors import AbbrevError
from abbrev_core.formats import ReadReport
from abbrev_core.vocabularies.files import read_vocabulary
from abbrev_core.vocabularies.linker import Linker
from abbrev_core.vocabularies.shipped import BUILT_IN, DEFAULT, built_in
from abbrev_core.vocabularies.vocabulary import Term, Vocabulary

__all__ = [
    "BUILT_IN",
    "DEFAULT",
    "Linker",
    "Term",
    "Vocabulary",
    "built_in",
    "load_linker",
    "read_vocabulary",
]


def load_linker(
    link: bool, sources: Iterable[str | Path] = (), report: ReadReport | None = None
) -> Linker:
    """For `--link` and `--vocabulary`. Each source is a built-in vocabulary's name or a file.

    With no sources, `link` says whether the linker has those of `DEFAULT`, or none.
    """
    chosen = list(dict.fromkeys(sources)) or (DEFAULT if link else ())
    return Linker(_load(source, report) for source in chosen)


def _load(source: str | Path, report: ReadReport | None) -> Vocabulary:
    if isinstance(source, str) and source.lower() in BUILT_IN:
        return built_in(source.lower())
    if source != "-" and not Path(source).exists():
        names = ", ".join(BUILT_IN)
        raise AbbrevError(f"{source}: is neither a file nor a built-in vocabulary ({names})")
    return read_vocabulary(source, report)
