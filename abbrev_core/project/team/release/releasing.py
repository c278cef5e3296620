"""Writing a release: the splits, the screened documents, a data card, a citation and checksums."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from abbrev_core.errors import AbbrevError
from abbrev_core.formats.streams.output import whole_folder
from abbrev_core.progress import Progress, silent
from abbrev_core.project import guidelines
from abbrev_core.project.concepts.links import Links
from abbrev_core.project.glossary import names
from abbrev_core.project.ledger.queries import systems
from abbrev_core.project.models import versions
from abbrev_core.project.screening import spot_check, vouching
from abbrev_core.project.store import Store
from abbrev_core.project.team import agreement
from abbrev_core.project.team.release import citation as citations
from abbrev_core.project.team.release import files, history, senses, splits
from abbrev_core.project.team.release.citation import Citation
from abbrev_core.project.team.release.contents import Contents, gather
from abbrev_core.project.team.release.data_card import DataCard
from abbrev_core.project.team.release.files import PARTS
from abbrev_core.project.team.release.history import Held, Release
from abbrev_core.project.team.release.splits import Placement, Splits, Splitter
from abbrev_core.wording import counted


@dataclass
class Released:
    version: str
    contents: Contents
    changes: str
    warnings: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return f"Released {self.contents}.\nThis is version {self.version}. {self.changes}"


def release(
    store: Store,
    folder: str | Path,
    splitter: Splitter | None = None,
    citation: Citation | None = None,
    *,
    version: str = "",
    with_text: bool = True,
    beforehand: Callable[[list[str]], object] = lambda warnings: None,
    progress: Progress = silent,
) -> Released:
    """Write a new folder, whole or not at all. The same state gives the same bytes.

    The seed, the shares and the citation are by default those of the last release. `beforehand` is
    given the warnings about the splits while nothing is written yet, and may raise.
    """
    splitter = splitter or splits.last_splitter(store)
    citation = (citation or citations.stored(store) or Citation()).tidied()
    with whole_folder(folder) as draft, store.snapshot():
        placement = Splits(store).place(splitter)
        contents = gather(store, placement, progress)
        if not (contents.documents(*PARTS) or contents.uses):
            raise AbbrevError(f"{store.path}: has no gold to release ({contents})")
        beforehand(placement.warnings)
        placed = [(part, document) for part in PARTS for document in contents.parts[part]]
        held = {document.id: Held.of(part, document) for part, document in placed}
        for split, documents in contents.uses.items():
            held |= {d.id: Held.of(f"{split} uses", d) for d in documents if d.id not in held}
        now, before = history.place(store, citations.one_line(version), held)
        texts = {document.id: document.text for _, document in placed if with_text}
        changes = list(history.changes(before, now, texts)) if before else []
        lines = {
            part: [files.line_of(d, with_text) for d in contents.parts[part]] for part in PARTS
        }
        defining = (document for _, document in placed)
        inventory, data = senses.files_of(defining, contents.uses, names.standing(store), with_text)
        data |= files.data_files(lines)
        measured = agreement.measure(store, progress)
        card = DataCard(
            citation,
            now,
            contents,
            with_text,
            filled=[name for name in data if data[name]],
            inventory=inventory,
            method=placement.method,
            changes=history.summary(before, changes),
            has_list_of_changes=bool(changes),
            agreement=measured.pairs,
            agreement_on_senses=measured.senses,
            vouching=vouching.account(store),
            spot_check=spot_check.account(store),
            systems=systems.seen_by_curators(store, held.keys()),
            guidelines=guidelines.read(store),
            own_guidelines=guidelines.are_own(store),
            model=versions.active_version(store),
        )
        pages = {
            files.CARD: str(card),
            files.CITATION: citations.as_cff(citation, now.version, now.day),
        }
        if before and changes:
            pages[files.CHANGES] = history.as_markdown(before, now, changes)
        encoded = {name: page.encode(errors="replace") for name, page in pages.items()}
        for name, path in files.layer_files(contents.layers).items():
            layer = contents.layers[name]
            encoded[path] = b"".join(files.line_of(d, with_text, reading) for d, reading in layer)
        files.write(draft, data | encoded)
    warnings = _record(store, now, citation, placement)
    if disputes := Links.read(store).count_disputes():
        warnings.append(
            f"Left out, since curators differ: {counted(disputes, 'link')} to concepts."
        )
    if not with_text and (count := sum(not files.pmid_to_ask_for(d.id, d.meta) for _, d in placed)):
        warnings.append(f"With no PMID, {counted(count, 'text')} can be rebuilt only from files.")
    return Released(now.version, contents, card.changes, warnings)


def _record(store: Store, now: Release, citation: Citation, placement: Placement) -> list[str]:
    """Keep what the next release needs, and give the warnings about this one."""
    warnings = [
        f"“{name}” is cited as one author, family name first; put semicolons between authors."
        for name in citation.doubtful_authors
    ]
    if citation.unstated:
        warnings.append(f"The data card says “not stated” for: {', '.join(citation.unstated)}.")
    try:
        with store.writing():
            if history.load(store, now.version) not in (None, now):
                warnings.append(
                    f"Version {now.version} was released before, with other contents. "
                    "If that one is published, give this one another version."
                )
            history.record(store, now)
            citations.remember(store, citation)
            splits.remember(store, placement)
    except AbbrevError as error:
        warnings.append(f"The project could not record this release for the next one: {error}")
    return warnings
