"""The README of a released data set, whose header tells Hugging Face `datasets` how to load it."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from typing import Any

from abbrev_core.json_text import as_json
from abbrev_core.project.team.agreement import COLUMNS, RESAMPLES, Agreement
from abbrev_core.wording import counted

TITLE = "Abbreviation definitions"
# The name of each split's file, and what `datasets` calls it.
SPLITS = {"train": "train", "dev": "validation", "test": "test"}
META = ("pmid", "doi", "year", "journal")

_STRING = {"dtype": "string"}
_SPAN = {"sequence": "int64"}
PAIR_FIELDS: dict[str, Any] = {
    "short_form": _STRING,
    "long_form": _STRING,
    "short_span": _SPAN,
    "long_spans": {"sequence": _SPAN},
    "status": _STRING,
}
MENTION_FIELDS: dict[str, Any] = {
    "text": _STRING,
    "span": _SPAN,
    "expansion": _STRING,
    "status": _STRING,
}
_ORIGINS = {
    "suggested": "Suggested by the model and accepted unchanged",
    "bulk": "Accepted in bulk",
    "blind": "Annotated blind, with the suggestions hidden",
    "adjudicated": "Settled by adjudication",
}


@dataclass
class Contents:
    # By split.
    documents: Counter[str] = field(default_factory=Counter)
    pairs: Counter[str] = field(default_factory=Counter)
    origins: Counter[str] = field(default_factory=Counter)
    read_twice: int = 0
    # Documents, by the reason.
    left_out: Counter[str] = field(default_factory=Counter)

    @property
    def omissions(self) -> str:
        reasons = (f"{count:,} {why}" for why, count in sorted(self.left_out.items()) if count)
        return ", ".join(reasons) or "none"

    def __str__(self) -> str:
        splits = ", ".join(f"{self.documents[split]:,} {split}" for split in SPLITS)
        return (
            f"{counted(self.documents.total(), 'document')} with "
            f"{counted(self.pairs.total(), 'pair')}: {splits}; left out: {self.omissions}"
        )


def _features(fields: Mapping[str, Any]) -> list[dict[str, Any]]:
    return [{"name": name, **kind} for name, kind in fields.items()]


def _header(contents: Contents) -> str:
    # Declared, since types cannot be guessed from a split that happens to have no pair.
    features = {
        "format": {"dtype": "int64"},
        "id": _STRING,
        "text": _STRING,
        "meta": {"struct": _features(dict.fromkeys(META, _STRING))},
        "status": _STRING,
        "pairs": {"list": _features(PAIR_FIELDS)},
        "mentions": {"list": _features(MENTION_FIELDS)},
    }
    lines = ["configs:", "- config_name: default", "  data_files:"]
    for split, name in SPLITS.items():
        # `datasets` refuses an empty split.
        if contents.documents[split]:
            lines += [f"  - split: {name}", f"    path: {split}.jsonl"]
    lines += ["dataset_info:", "  features:"]
    return "\n".join(lines + [f"  - {as_json(feature)}" for feature in _features(features)])


def _plain(text: str) -> str:
    """Users' words, such that Markdown shows them as they are."""
    return re.sub(r"[\\`*_\[\]<>|&#~!$]", r"\\\g<0>", " ".join(text.split()))


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [heads, ["---"] * len(heads), *([_plain(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text.strip()}\n{fence}"


def _agreement(pairs: Sequence[Agreement]) -> str:
    if not pairs:
        return "No document was completed by two curators, so agreement was not measured."
    return (
        f"{_table(COLUMNS, (pair.row() for pair in pairs))}\n\n"
        "Measured before adjudication, over the documents that both curators completed. F1 counts "
        "each document's distinct pairs: the exact short form, and the long form but for case and "
        f"white space. Intervals are from {RESAMPLES:,} bootstrap samples of documents. Cohen's "
        "kappa is for whether a candidate site holds a definition."
    )


def write(
    title: str,
    contents: Contents,
    method: str,
    agreement: Sequence[Agreement],
    guidelines: str,
    model: int,
) -> str:
    documents, pairs = contents.documents, contents.pairs
    counts = [(split, f"{documents[split]:,}", f"{pairs[split]:,}") for split in SPLITS]
    counts.append(("all", f"{documents.total():,}", f"{pairs.total():,}"))
    origins = (
        (label, f"{(count := contents.origins[name]):,}", f"{count / max(pairs.total(), 1):.1%}")
        for name, label in _ORIGINS.items()
    )
    return f"""\
---
{_header(contents)}
---

# {_plain(title)}

Texts with the abbreviations that they define, one document a line. Each was read to the end, so
a document without pairs defines none. Offsets count Unicode code points from 0, end exclusive.
A long form may have several fragments. `mentions` holds only those uses of acronyms that a curator
decided. Check the files with `sha256sum -c SHA256SUMS`.

## Counts

{_table(("Split", "Documents", "Pairs"), counts)}

{method}
Texts that are equal but for case and white space are in one split.

Documents completed by two or more curators: {contents.read_twice:,}.
Documents left out: {contents.omissions}.

## How the pairs were made

{_table(("Origin", "Pairs", "Share"), origins)}

A pair counts in every row that holds for one of its curators.
Made with Abbrev Curator {version("abbrev-curator")}. Model version at release: {model}.

## Agreement

{_agreement(agreement)}

## Guidelines

{_fenced(guidelines)}
"""
