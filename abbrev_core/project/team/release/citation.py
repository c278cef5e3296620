"""Who made a data set and on what terms, asked once and kept in the project."""

import re
from dataclasses import dataclass
from itertools import takewhile

from abbrev_core.json_text import as_json
from abbrev_core.project.storage.store import Store
from abbrev_core.project.storage.values import read_stored

TITLE = "Abbreviation definitions"
# SPDX identifiers. CITATION.cff takes nothing else as a licence.
LICENCES = (
    *("CC-BY-4.0", "CC0-1.0", "CC-BY-SA-4.0", "CC-BY-NC-4.0", "CC-BY-NC-SA-4.0"),
    *("CC-BY-ND-4.0", "CC-BY-NC-ND-4.0", "CC-BY-3.0", "ODC-By-1.0", "ODbL-1.0", "PDDL-1.0"),
    *("CDLA-Permissive-1.0", "MIT", "Apache-2.0", "BSD-3-Clause"),
)
_SETTING = "citation"
_BETWEEN = re.compile(r"(?:[;\n]|,? (?:and|&) )(?![^{]*})")


def one_line(text: str) -> str:
    return " ".join(text.encode(errors="replace").decode().split())


@dataclass(frozen=True)
class Citation:
    title: str = TITLE
    # "Family, Given" or "Given Family"; an organisation stands in braces.
    authors: tuple[str, ...] = ()
    licence: str = ""
    # Where the texts come from.
    source: str = ""

    @property
    def unstated(self) -> list[str]:
        stated = {"authors": self.authors, "licence": self.licence, "source": self.source}
        return [name for name, value in stated.items() if not value]

    @property
    def doubtful_authors(self) -> list[str]:
        """Those that may be several people with commas between them."""
        parted = ((name, name.split(",")) for name in self.authors if not name.startswith("{"))
        return [
            name
            for name, parts in parted
            if len(parts) > 2 or (len(parts) == 2 and all(" " in part.strip() for part in parts))
        ]

    @property
    def spdx(self) -> str | None:
        def bare(name: str) -> str:
            return re.sub(r"[\W_]", "", name).casefold()

        return next((name for name in LICENCES if bare(name) == bare(self.licence)), None)

    def tidied(self) -> "Citation":
        """Authors may be typed several to a line, with semicolons or "and" between them."""
        authors = (one_line(name) for line in self.authors for name in _BETWEEN.split(line))
        return Citation(
            one_line(self.title) or TITLE,
            tuple(filter(None, authors)),
            self.spdx or one_line(self.licence),
            one_line(self.source),
        )

    def reference(self, version: str, day: str) -> str:
        authors = "; ".join(name.strip("{}") for name in self.authors)
        return f"{authors} ({day[:4]}). {self.title}, version {version}. Data set.".lstrip()


def stored(store: Store) -> Citation | None:
    """None until it has been given."""
    with store.snapshot():
        value = store.value("SELECT value FROM settings WHERE name = ?", _SETTING)
        citation: Citation | None = value and read_stored(value, Citation, "the citation")
    return citation


def remember(store: Store, citation: Citation) -> None:
    if citation != (stored(store) or Citation()):
        store.set_setting(_SETTING, citation)


def _author(name: str) -> dict[str, str]:
    family, comma, given = (part.strip() for part in name.partition(","))
    words = name.split()
    if name.startswith("{") or (not comma and len(words) == 1):
        return {"name": name.strip("{}")}
    if not comma:
        # A particle, as in "Anna van der Berg", begins the family name.
        first = [words[0], *takewhile(lambda word: not word.islower(), words[1:-1])]
        given, family = " ".join(first), " ".join(words[len(first) :])
    return {key: part for key, part in (("family-names", family), ("given-names", given)) if part}


def as_cff(citation: Citation, version: str, day: str) -> str:
    """Citation File Format 1.2.0. JSON values are YAML too, and need no rules for quoting."""
    notes = ["Abbreviations and their definitions in texts."]
    notes += [f"Source of the texts: {citation.source}"] * bool(citation.source)
    notes += [f"(Licence: {citation.licence})"] * bool(citation.licence and not citation.spdx)
    fields = {
        "cff-version": "1.2.0",
        "message": "If you use this data set, please cite it as below.",
        "type": "dataset",
        "title": citation.title,
        "version": version,
        "date-released": day,
        "license": citation.spdx,
        "abstract": " ".join(notes),
    }
    lines = [f"{name}: {as_json(value)}" for name, value in fields.items() if value]
    lines.append("authors:")
    # The format requires an author, and has this name for one who is not stated.
    for name in citation.authors or ("anonymous",):
        parts = (f"{key}: {as_json(part)}" for key, part in _author(name).items())
        lines.append("  - " + "\n    ".join(parts))
    return "\n".join([*lines, ""])
