"""Putting the texts back into a release that has none."""

from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QWidget

from abbrev_core.errors import AbbrevError
from abbrev_core.project.team.release import rebuilding
from abbrev_core.project.team.release.rebuilding import Rebuilt
from abbrev_gui.session import Session
from abbrev_gui.team.fields import FolderField, form
from abbrev_gui.transfer.pubmed_dialog import saved_access
from abbrev_gui.widgets import dialogs
from abbrev_gui.widgets.basics import ElidedLabel, button, label, row
from abbrev_gui.widgets.dialogs import Dialog

_ABOUT = (
    "Each text is checked against the hash in the release. A document whose text has changed or "
    "is missing is named and left out."
)


class RebuildDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, release: Path) -> None:
        super().__init__(parent, f"Rebuild {release.name}", 580)
        self._owner, self._session, self._release = parent, session, release
        self._files: list[Path] = []
        self.project = QCheckBox("Take texts from this project")
        self.pubmed = QCheckBox("Ask PubMed for the rest")
        for source in (self.project, self.pubmed):
            source.setChecked(True)
        self._chosen = ElidedLabel(role="muted")
        choose = button(
            "Take texts from files…",
            lambda: dialogs.choose_files(self, "Files with the texts", "", self._take_files),
        )
        self.folder = FolderField(release.with_name(f"{release.name}-rebuilt"))
        self.present(
            label(_ABOUT, "muted", wrap=True),
            self.project,
            row(choose, self._chosen, grow=self._chosen),
            self.pubmed,
            form({"New folder": self.folder}),
            action="Rebuild",
            then=self._start,
        )

    def _take_files(self, files: list[Path]) -> None:
        self._files = files
        self._chosen.setText(", ".join(file.name for file in files))

    def _start(self) -> None:
        sources = [*self._files, *[self._session.store.path] * self.project.isChecked()]
        pubmed = saved_access() if self.pubmed.isChecked() else None
        if not (sources or pubmed):
            raise AbbrevError("Say where the texts are to come from")
        release, folder, owner = self._release, self.folder.path(), self._owner

        def done(rebuilt: Rebuilt) -> None:
            details = [f"{id_}: {why}" for id_, why in rebuilt.left_out] + rebuilt.report.problems
            dialogs.tell(owner, "Rebuilt", f"{rebuilt}\n\nIt is in {folder}", "\n".join(details))

        self._session.jobs.run(
            "Rebuilding",
            lambda _, progress: rebuilding.rebuild(release, folder, sources, pubmed, progress),
            done,
        )
