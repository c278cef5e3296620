"""PubMed Central gives an article in several formats, with its supplements. One file is read."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from pathlib import PurePath

_FOLDER = re.compile(r"(PMC\d+)(?:\.(\d+))?")
# The best format comes first.
_FORMATS = ("nxml", "xml", "txt", "pdf")
_ARTICLE = re.compile(rf"(PMC\d+(?:\.\d+)?)\.({'|'.join(_FORMATS)})(?:\.gz)?")
_METADATA = re.compile(r"PMC\d+\.\d+\.json")


def is_article_folder(name: str) -> bool:
    return bool(_FOLDER.fullmatch(name))


def earlier_versions(folders: Iterable[PurePath]) -> set[PurePath]:
    """Such as PMC123.1, where there is a PMC123.2 beside it."""
    versions = defaultdict(list)
    for folder in folders:
        if (found := _FOLDER.fullmatch(folder.name)) and found[2]:
            versions[folder.parent, found[1]].append((int(found[2]), folder))
    return {folder for found in versions.values() for _, folder in sorted(found)[:-1]}


def unwanted(folder: str, names: Collection[str]) -> set[str]:
    """Of the files in one folder: articles' other formats, their metadata and supplements."""
    # A text with brat's annotations is someone's work, and is read whatever lies beside it.
    annotated = {f"{n[:-4]}{end}" for n in names if n.endswith(".ann") for end in (".txt", ".ann")}
    files = set(names) - annotated
    formats = defaultdict(list)
    for found in filter(None, map(_ARTICLE.fullmatch, files)):
        formats[found[1]].append((_FORMATS.index(found[2]), found[0]))
    best = {min(found)[1] for found in formats.values()}
    metadata = set(filter(_METADATA.fullmatch, files))
    if is_article_folder(folder) or (len(best) == 1 and metadata):
        # Packages from before 2026 name the article after its journal.
        articles = {name for name in files if name.endswith(".nxml")} or best
        return files - articles if articles else metadata
    return metadata | {name for found in formats.values() for _, name in found} - best
