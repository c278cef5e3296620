"""What the data card says of senses."""

from collections.abc import Sequence

from abbrev_core.project.team.release.contents import Contents
from abbrev_core.project.team.release.files import SPLITS
from abbrev_core.project.team.release.markdown import plain, table
from abbrev_core.project.team.release.senses import INVENTORY, USES, ReleasedSense
from abbrev_core.project.team.sense_agreement import COLUMNS, SenseAgreement


def section(
    contents: Contents, senses: Sequence[ReleasedSense], agreement: Sequence[SenseAgreement]
) -> str:
    opening = f"""\
## Senses

`{INVENTORY}` lists each short form's senses, with their spellings, their concepts, and the number
of documents that define them or use them in each split. In a release without texts it has only the
senses of uses, and counts no definition, until it is rebuilt."""
    left_out = ", ".join(f"{n:,} {why}" for why, n in sorted(contents.uses_left_out.items()))
    parts = opening, _instances(contents, senses), left_out and f"Uses left out: {left_out}."
    return "\n\n".join(filter(None, (*parts, _agreement(agreement))))


def _instances(contents: Contents, senses: Sequence[ReleasedSense]) -> str:
    counts = {split: sum(getattr(sense, split) for sense in senses) for split in SPLITS}
    if not (total := sum(counts.values())):
        return ""
    several = sum(sense.read_by_several for sense in senses)
    rows = [
        (split, USES[split], len(contents.uses.get(split, ())), counts[split]) for split in SPLITS
    ]
    return f"""\
{table(("Split", "File", "Documents", "Instances"), rows)}

An instance is a short form that a document uses without defining it, with its sense there.
`readers` says how many curators gave that sense: two or more for {several:,} of the {total:,}, and
one for the rest. `spans` count from the start of `text`, which for a long paper is an excerpt that
begins at `text_start`. An instance is in its document's split, and those of screened documents
are in train. Load them with `load_dataset(FOLDER, "uses")`."""


def _agreement(agreement: Sequence[SenseAgreement]) -> str:
    if not agreement:
        return ""
    caveats = "".join(f"\n\n{plain(pair.caveat)}" for pair in agreement if pair.caveat)
    return f"""\
{table(COLUMNS, (pair.row() for pair in agreement))}

Measured before adjudication, over the documents whose uses both curators finished. A short form
counts once a document. Cohen's kappa takes each sense, "no acronym" and "cannot tell" as
categories.{caveats}"""
