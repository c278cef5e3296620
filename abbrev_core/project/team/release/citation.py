"""Who made a data set and on what terms, asked once and kept in the project."""

import re
from dataclasses import dataclass
from itertools import takewhile

from abbrev_core.errors import AbbrevError
from abbrev_core.json_text import as_json
from abbrev_core.project.ledger import choices
from abbrev_core.project.store import Store

TITLE = "Abbreviation definitions"
# SPDX identifiers. CITATION.cff takes nothing else as a licence.
LICENCES = (
    *("CC-BY-4.0", "CC0-1.0", "CC-BY-SA-4.0", "CC-BY-NC-4.0", "CC-BY-NC-SA-4.0"),
    *("CC-BY-ND-4.0", "CC-BY-NC-ND-4.0", "CC-BY-3.0", "ODC-By-1.0", "ODbL-1.0", "PDDL-1.0"),
    *("CDLA-Permissive-1.0", "MIT", "Apache-2.0", "BSD-3-Clause"),
)
# Hugging Face calls the others by their SPDX identifiers in lower case.
_HUB_LICENCES = {"ODC-By-1.0": "odc-by", "ODbL-1.0": "odbl", "PDDL-1.0": "pddl"}
_CHOICE = "citation"
_ORCID_SITE = "https://orcid.org/"
# Bare, labelled or as an address, and perhaps in brackets. Miscounted digits match, to be refused.
_ORCID = re.compile(
    r"[\s,]*[(\[<]?(?:orcid(?: id)?:? *)?(?:(?:https?://)?(?:www\.)?orcid\.org/)?"
    r"(\d{4}(?:[-‐‑– ]?\d){8,14}X?)/?[)\]>]?",
    re.IGNORECASE,
)
_BETWEEN = re.compile(r"(?:[;\n]|,? (?:and|&) )(?![^{]*})")


def one_line(text: str) -> str:
    return " ".join(text.encode(errors="replace").decode().split())


def _without_orcid(author: str) -> str:
    return _ORCID.sub("", author).strip()


def _orcid(author: str) -> str:
    """The address of the author's ORCID, or nothing. A mistyped one would credit a stranger."""
    typed = _ORCID.findall(author)
    if not typed:
        return ""
    if len(typed) > 1:
        raise AbbrevError(f"“{author}” has several ORCIDs; put semicolons between authors")
    digits = re.sub(r"[^\dX]", "", typed[0].upper())
    # ISO 7064 MOD 11-2, in which X stands for ten.
    total = sum((10 if d == "X" else int(d)) * 2**place for place, d in enumerate(digits[::-1]))
    if len(digits) != 16 or total % 11 != 1:
        raise AbbrevError(f"{typed[0]} is not a valid ORCID; check its digits")
    return _ORCID_SITE + "-".join(digits[start : start + 4] for start in range(0, 16, 4))


@dataclass(frozen=True)
class Citation:
    title: str = TITLE
    # "Family, Given" or "Given Family"; an organisation stands in braces. An ORCID may follow.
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
        names = map(_without_orcid, self.authors)
        parted = ((name, name.split(",")) for name in names if not name.startswith("{"))
        return [
            name
            for name, parts in parted
            if len(parts) > 2 or (len(parts) == 2 and all(" " in part.strip() for part in parts))
        ]

    @property
    def spdx(self) -> str | None:
        def bare(name: str) -> str:
            return re.sub(r"[\W_]", "", name).casefold()

        for name in LICENCES:
            if bare(self.licence) in (bare(name), bare(_HUB_LICENCES.get(name, name))):
                return name
        return None

    @property
    def hub_fields(self) -> dict[str, str]:
        """The licence as the header of a Hugging Face data card must give it."""
        if spdx := self.spdx:
            return {"license": _HUB_LICENCES.get(spdx, spdx.lower())}
        if not self.licence:
            return {}
        name = "-".join(re.findall(r"[a-z0-9.]+", self.licence.lower()))
        return {"license": "other", "license_name": name or "custom"}

    @property
    def byline(self) -> str:
        return "; ".join(re.sub("[{}]", "", author) for author in self.authors)

    def tidied(self) -> "Citation":
        """Authors may be typed several to a line, with semicolons or "and" between them."""
        authors: list[str] = []
        for typed in (one_line(name) for line in self.authors for name in _BETWEEN.split(line)):
            name, orcid = _without_orcid(typed), _orcid(typed)
            if orcid and not name:
                raise AbbrevError(f"Write the ORCID {typed} after a name, with no semicolon")
            if name:
                authors.append(f"{name} ({orcid})" if orcid else name)
        return Citation(
            one_line(self.title) or TITLE,
            tuple(authors),
            self.spdx or one_line(self.licence),
            one_line(self.source),
        )

    def reference(self, version: str, day: str) -> str:
        authors = "; ".join(_without_orcid(author).strip("{}") for author in self.authors)
        return f"{authors} ({day[:4]}). {self.title}, version {version}. Data set.".lstrip()


def stored(store: Store) -> Citation | None:
    """None until it has been given."""
    citation: Citation | None = choices.read(store, _CHOICE, shape=Citation)
    return citation


def remember(store: Store, citation: Citation) -> None:
    if citation != (stored(store) or Citation()):
        choices.write(store, _CHOICE, citation)


def _name_parts(name: str) -> dict[str, str]:
    family, comma, given = (part.strip() for part in name.partition(","))
    words = name.split()
    if name.startswith("{") or (not comma and len(words) == 1):
        return {"name": name.strip("{}")}
    if not comma:
        # A particle, as in "Anna van der Berg", begins the family name.
        first = [words[0], *takewhile(lambda word: not word.islower(), words[1:-1])]
        given, family = " ".join(first), " ".join(words[len(first) :])
    return {"family-names": family, "given-names": given}


def as_cff(citation: Citation, version: str, day: str) -> str:
    """Citation File Format 1.2.0. JSON values are YAML too, and need no rules for quoting."""
    notes = ["Abbreviations and their definitions in texts."]
    if citation.source:
        notes.append(f"Source of the texts: {citation.source}")
    if citation.licence and not citation.spdx:
        notes.append(f"(Licence: {citation.licence})")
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
    for author in citation.authors or ("anonymous",):
        known = _name_parts(_without_orcid(author)) | {"orcid": _orcid(author)}
        parts = (f"{key}: {as_json(part)}" for key, part in known.items() if part)
        lines.append("  - " + "\n    ".join(parts))
    return "\n".join([*lines, ""])
