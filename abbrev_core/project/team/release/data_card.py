"""The README of a release. It says only what the project records.

Its header tells Hugging Face `datasets` how to load the files.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version as installed_version

from abbrev_core.json_text import as_json
from abbrev_core.project.team.agreement import COLUMNS, Agreement
from abbrev_core.project.team.release import card_on_senses, files, senses
from abbrev_core.project.team.release.citation import Citation
from abbrev_core.project.team.release.contents import Contents
from abbrev_core.project.team.release.files import PARTS, SCREENED, SPLITS
from abbrev_core.project.team.release.history import Release
from abbrev_core.project.team.release.markdown import fenced, plain, table
from abbrev_core.project.team.sense_agreement import SenseAgreement

_ORIGINS = {
    "suggested": "Suggested by the model and accepted unchanged",
    "bulk": "Accepted in bulk",
    "blind": "Annotated blind, with the suggestions hidden",
    "adjudicated": "Settled by adjudication",
}
_HELP = {
    "documents": "Documents",
    "blind": "Blind",
    "shipped model": "Shipped model",
    "trained model": "Trained model",
    "not recorded": "Not recorded",
    "colleagues": "Colleagues in view",
}
_WITHOUT_TEXT = "## Getting the texts"


def _loading(filled: Collection[str], with_text: bool) -> str:
    """`filled` names the files that hold anything, since `datasets` refuses an empty split."""
    documents = files.features(with_text)
    configs = (
        ("default", {part: f"{part}.jsonl" for part in PARTS}, documents),
        ("uses", senses.USES, senses.INSTANCE_FEATURES if with_text else documents),
        ("senses", {"train": senses.INVENTORY}, senses.SENSE_FEATURES),
    )
    lines, types = ["configs:"], ["dataset_info:"]
    for name, paths, features in configs:
        if present := {split: path for split, path in paths.items() if path in filled}:
            lines += [f"- config_name: {name}", "  data_files:"]
            for split, path in present.items():
                lines += [f"  - split: {split.replace('dev', 'validation')}", f"    path: {path}"]
            # Declared, since types cannot be guessed from a split that happens to have no pair.
            types += [f"- config_name: {name}", "  features:"]
            types += (f"  - {as_json(feature)}" for feature in features)
    return "\n".join(lines + types)


def rebuilt(card: str, filled: Collection[str], note: str) -> str:
    """The card of a text-free release, for the folder in which the texts are back."""
    start, _, rest = card.partition("\nconfigs:\n")
    before, _, rest = rest.partition("\n---\n")[2].partition(f"\n{_WITHOUT_TEXT}\n")
    after = rest[rest.find("\n## ") :]
    return f"{start}\n{_loading(filled, True)}\n---\n{before}\n## Rebuilt\n\n{note}\n{after}"


@dataclass(frozen=True)
class DataCard:
    citation: Citation
    release: Release
    contents: Contents
    with_text: bool
    # The names of the data files that hold anything.
    filled: Collection[str]
    inventory: Sequence[senses.ReleasedSense]
    method: str
    changes: str
    has_list_of_changes: bool
    agreement: Sequence[Agreement]
    agreement_on_senses: Sequence[SenseAgreement]
    # Sentences on the samples of sure pairs, and on the spot check.
    vouching: Sequence[str]
    spot_check: Sequence[str]
    # The other systems whose suggestions were pooled with the model's, and in how many documents.
    systems: Mapping[str, int]
    guidelines: str
    own_guidelines: bool
    model: int

    def __str__(self) -> str:
        listed = f" `{files.CHANGES}` lists them." if self.has_list_of_changes else ""
        sections = (
            self._opening(),
            "" if self.with_text else self._without_text(),
            self._counts(),
            self._screened(),
            f"## Changes\n\n{plain(self.changes)}{listed}",
            self._origins(),
            self._systems(),
            self._help(),
            self._agreement(),
            card_on_senses.section(self.contents, self.inventory, self.agreement_on_senses),
            self._layers(),
            self._guidelines(),
        )
        return "\n\n".join(filter(None, sections)) + "\n"

    def _opening(self) -> str:
        citation, release = self.citation, self.release
        header = [f"pretty_name: {as_json(citation.title)}"]
        header += [f"{name}: {as_json(value)}" for name, value in citation.hub_fields.items()]
        facts = {
            "Version": f"{release.version}, of {release.day}",
            "Authors": citation.byline,
            "Licence of the annotations": citation.licence,
            "Source of the texts": citation.source,
            "Cite as": citation.reference(release.version, release.day),
        }
        stated = (f"- **{name}:** {plain(fact) or 'not stated'}" for name, fact in facts.items())
        return "\n".join(
            [
                *("---", *header, _loading(self.filled, self.with_text), "---", ""),
                *(f"# {plain(citation.title)}", "", *stated, ""),
                "Texts with the abbreviations that they define, one document a line. In train, dev",
                "and test, each document was marked complete: it is said to define only the pairs",
                "that it lists. Offsets count Unicode code points from 0, end exclusive. A long",
                "form may have several fragments. `mentions` holds only those uses of acronyms",
                "that a curator decided. `concept` is null until a curator has linked the sense,",
                "and its `id` is null where they have said that no concept fits.",
                f"Check the files with `sha256sum -c {files.CHECKSUMS}`.",
            ]
        )

    def _without_text(self) -> str:
        documents = [d for part in self.contents.parts.values() for d in part]
        cited = sum(bool(document.meta.get("pmid")) for document in documents)
        tried = sum(bool(files.pmid_to_ask_for(d.id, d.meta)) for d in documents) - cited
        by_id = f" For {tried:,} others, the id is tried as a PMID." if tried else ""
        return f"""\
{_WITHOUT_TEXT}

This release holds no text: a document has its id, its offsets and `text_sha256`, the SHA-256 of its
text in UTF-8. An abstract's text is the title, a line feed and the abstract. Abbrev Curator puts
the texts back, and names each one that is missing or has changed:

```sh
abbrev rebuild THIS-FOLDER NEW-FOLDER                # from PubMed
abbrev rebuild THIS-FOLDER NEW-FOLDER FILE...        # from your own files
```

Documents with a PMID: {cited:,} of {len(documents):,}.{by_id}"""

    def _counts(self) -> str:
        contents = self.contents
        rows = [(split, contents.documents(split), contents.pairs(split)) for split in SPLITS]
        rows.append(("all", contents.documents(*SPLITS), contents.pairs(*SPLITS)))
        return f"""\
## Counts

{table(("Split", "Documents", "Pairs"), rows)}

{self.method}

Documents completed by two or more curators: {contents.read_twice:,}.
Documents left out: {contents.omissions}."""

    def _screened(self) -> str:
        if not self.contents.parts[SCREENED]:
            return ""
        estimate = "\n".join(map(plain, self.spot_check))
        pairs = (pair for document in self.contents.parts[SCREENED] for pair in document.pairs)
        if by_sample := sum(pair.by_sample for pair in pairs):
            opening = (
                f"Of these pairs, {by_sample:,} were **accepted by sample**, and have `by_sample` "
                "set. Nobody has judged them, and they neither trained the model nor scored it."
            )
            estimate = "\n".join([opening, *self.vouching, "", estimate])
        return f"""\
## Screened documents

`{SCREENED}.jsonl` holds {self.contents.size(SCREENED)}. They were **not read**: a curator decided
the model's suggestions and likely misses in a table. They may define pairs that they do not list,
so do not score on them. They are in no split, and in none of the counts above or below.

{estimate}"""

    def _origins(self) -> str:
        counts, total = self.contents.origins, max(self.contents.pairs(*SPLITS), 1)
        rows = ((label, counts[n], f"{counts[n] / total:.1%}") for n, label in _ORIGINS.items())
        return f"""\
## How the pairs were made

{table(("Origin", "Pairs", "Share"), rows)}

A pair counts in every row that is recorded for one of its curators.
Made with Abbrev Curator {installed_version("abbrev-curator")}. \
Model version at release: {self.model}."""

    def _systems(self) -> str:
        if not self.systems:
            return ""
        return f"""\
## Systems that were pooled

{table(("System", "Documents"), self.systems.items())}

Curators were offered these systems' pairs beside the model's. Each count is of the documents,
screened ones included, in which the system's output had been imported when a curator who was not
blind decided. Gold tends to favour the systems whose suggestions it was made from."""

    def _help(self) -> str:
        readers = sorted(self.contents.readers.items())
        rows: list[Sequence[str | int]] = [
            (name, *(counts[kind] for kind in _HELP)) for name, counts in readers
        ]
        return f"""\
## The help that each reader had

{table(("Reader", *_HELP.values()), rows)}

Each count is of documents, as they were when the reader completed them. *Blind*: no suggestions.
*Shipped model*: the suggestions of the model that comes with the program. *Trained model*: a model
trained on curators' decisions was in use; where it had learnt from another curator's decisions on
a document, it did not suggest there. *Not recorded*: imported, or assigned or completed with an
earlier version of the program. *Colleagues in view*: of all these, the documents on which the
reader had seen another curator's decisions."""

    def _agreement(self) -> str:
        if not self.agreement:
            return (
                "## Agreement\n\n"
                "No document was completed by two curators, so agreement was not measured."
            )
        caveats = "".join(f"\n\n{plain(pair.caveat)}" for pair in self.agreement if pair.caveat)
        return f"""\
## Agreement

{table(COLUMNS, (pair.row() for pair in self.agreement))}

Measured on each curator's own latest decisions, which adjudication does not change, over the
documents that both completed. F1 counts each document's distinct pairs: the exact short form, and
the long form but for case and white space. Intervals are from a Bayesian bootstrap over
documents. Cohen's kappa is for whether a candidate site holds a definition.{caveats}"""

    def _layers(self) -> str:
        if not (layers := self.contents.layers):
            return ""
        rows = [
            (name, path, len(layers[name]), sum(len(d.pairs) for d, _ in layers[name]))
            for name, path in files.layer_files(layers).items()
        ]
        return f"""\
## Each curator's own layer

{table(("Curator", "File", "Documents", "Pairs"), rows)}

A file holds the documents that one curator completed, with the pairs that this curator kept,
before any ruling. They are for computing the agreement again, and not for training: they hold dev
and test documents too. In each line, `reading.split` names the document's split, and is null for a
document that was left out. `reading.independent` is false where the curator had seen a colleague's
decisions; the figures above leave those documents out."""

    def _guidelines(self) -> str:
        whose = "The project's own" if self.own_guidelines else "The program's default"
        return (
            f"## Guidelines\n\n{whose} guidelines, as at this release.\n\n{fenced(self.guidelines)}"
        )
