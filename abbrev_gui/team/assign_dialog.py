"""Choosing who gets which abstracts."""

import re

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from abbrev_core.project.decisions.curation import Curation
from abbrev_core.project.team import assigning
from abbrev_core.project.team.assigning import Handout, Plan
from abbrev_core.wording import counted
from abbrev_gui.session import Session
from abbrev_gui.team.fields import FolderField, form, number, percentage
from abbrev_gui.widgets.basics import label
from abbrev_gui.widgets.dialogs import Dialog, tell

_POOLS = {"unfinished": "Abstracts that are not complete", "test-set": "The test set", "all": "All"}


class AssignDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Assign to curators", 580)
        self._owner, self._session = parent, session
        earlier = ", ".join(assigning.assignees(session.store))
        self.names = QLineEdit(earlier, placeholderText="Names, separated by commas")
        self.pool = QComboBox()
        self.pool.addItems(list(_POOLS.values()))
        self.limit, self.overlap, self.seed = number(0), percentage(Plan.overlap), number(Plan.seed)
        self.limit.setSpecialValueText("All of them")
        self.folder = FolderField(session.store.path.parent / f"{session.store.path.stem}-team")
        self.blind = QCheckBox("Blind: hide the model’s suggestions")
        self.again = QCheckBox("Include abstracts that were assigned before")
        self._preview = label(wrap=True)
        for changed in (
            *(self.names.textChanged, self.pool.currentIndexChanged, self.again.toggled),
            *(self.limit.valueChanged, self.overlap.valueChanged),
        ):
            changed.connect(lambda _: self._show_preview())
        self._show_preview()
        fields = {
            "Curators": self.names,
            "Draw from": self.pool,
            "How many": self.limit,
            "Given to two": self.overlap,
            "Seed": self.seed,
            "Folder": self.folder,
        }
        about = (
            "Each curator gets a project file with their abstracts, the guidelines and the model. "
            "A file that is already in the folder is extended."
        )
        parts = (label(about, "muted", wrap=True), form(fields), self.blind, self.again)
        self.present(*parts, self._preview, action="Assign", then=self._start)
        self.names.setFocus()

    def _plan(self) -> Plan:
        return Plan(
            tuple(filter(None, map(str.strip, re.split("[,;\n]", self.names.text())))),
            self.overlap.value() / 100,
            self.seed.value(),
            list(_POOLS)[self.pool.currentIndex()],
            self.limit.value() or None,
            self.blind.isChecked(),
            self.again.isChecked(),
        )

    def _show_preview(self) -> None:
        plan = self._plan()
        count = len(assigning.waiting(self._session.store, plan)[: plan.limit])
        words = f"{counted(count, 'abstract')} to assign"
        if count and plan.curators:
            twice = plan.given_to_two(count)
            each = round((count + twice) / len(plan.curators))
            words += f": about {each:,} for each curator, and {twice:,} read by two"
        self._preview.setText(f"{words}.")

    def _start(self) -> None:
        plan, folder, session, owner = self._plan(), self.folder.path(), self._session, self._owner
        # Refuses here what can still be corrected here.
        assigning.places_for(session.store, plan, folder)
        name = session.curation.curator.name

        def done(handouts: list[Handout]) -> None:
            session.reload()
            advice = "Send each curator their file, and merge the files when they come back."
            tell(owner, "Assigned", advice, "\n".join(map(str, handouts)))

        session.jobs.run(
            "Assigning",
            lambda store, progress: assigning.assign(Curation(store, name), plan, folder, progress),
            done,
        )
