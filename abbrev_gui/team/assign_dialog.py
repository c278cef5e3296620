"""Choosing who gets which documents."""

import re

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from abbrev_core.project.ledger import curators
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_core.project.team import assigning, dealing, handouts
from abbrev_core.project.team.dealing import Plan
from abbrev_core.project.team.handouts import Handout
from abbrev_core.wording import counted
from abbrev_gui.session import Session
from abbrev_gui.team.fields import FolderField, form, number, percentage, team_folder
from abbrev_gui.widgets.basics import label
from abbrev_gui.widgets.dialogs import Dialog, tell

_POOLS = {"unfinished": "Not complete", "test-set": "The test set", "all": "All documents"}
_ABOUT = (
    "Each curator gets a project file with their documents, the guidelines, and a model that has "
    "not learnt from a colleague’s decisions on them. A file that is already in the folder is "
    "extended."
)


def _sources(store: Store) -> list[tuple[str, str, str]]:
    """What there is to draw from: each with its label, its pool, and its first reader if any."""
    readers = curators.who_have(store, "complete")
    return [
        *((words, pool, "") for pool, words in _POOLS.items()),
        *((f"Second reading: completed by {name}", "complete", name) for name in readers),
        *((f"Queue: {queue.label}", queue.name, "") for queue in dealing.assignable_queues(store)),
    ]


class AssignDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Assign to curators", 580)
        self._owner, self._session = parent, session
        earlier = ", ".join(assigning.assignees(session.store))
        self.names = QLineEdit(earlier, placeholderText="Names, separated by commas")
        self.pool = QComboBox()
        self._sources = _sources(session.store)
        self.pool.addItems([words[:70] for words, _, _ in self._sources])
        self.pool.currentIndexChanged.connect(lambda _: self._suit_overlap())
        self.search = QLineEdit(placeholderText="Optional: a word, a short form or an id")
        self.limit, self.overlap, self.seed = number(0), percentage(Plan.overlap), number(Plan.seed)
        self.limit.setSpecialValueText("All of them")
        self.folder = FolderField(team_folder(session.store))
        self.blind = QCheckBox("Blind: hide the model’s suggestions")
        self.again = QCheckBox("Include documents that were assigned before")
        self._preview = label(wrap=True)
        for changed in (
            *(self.names.textChanged, self.pool.currentIndexChanged, self.again.toggled),
            *(self.limit.valueChanged, self.overlap.valueChanged, self.search.textChanged),
        ):
            changed.connect(lambda _: self._show_preview())
        self._show_preview()
        fields = {
            "Curators": self.names,
            "Draw from": self.pool,
            "Matching": self.search,
            "How many": self.limit,
            "Given to two": self.overlap,
            "Seed": self.seed,
            "Folder": self.folder,
        }
        parts = (label(_ABOUT, "muted", wrap=True), form(fields), self.blind, self.again)
        self.present(*parts, self._preview, action="Assign", then=self._start)
        self.names.setFocus()

    def _suit_overlap(self) -> None:
        """What is complete has had one reading already."""
        is_read = self._sources[self.pool.currentIndex()][1] == "complete"
        self.overlap.setValue(0 if is_read else round(100 * Plan.overlap))

    def _plan(self) -> Plan:
        _, pool, first_reader = self._sources[self.pool.currentIndex()]
        return Plan(
            tuple(filter(None, map(str.strip, re.split("[,;\n]", self.names.text())))),
            self.overlap.value() / 100,
            self.seed.value(),
            pool,
            self.limit.value() or None,
            self.blind.isChecked(),
            self.again.isChecked(),
            self.search.text().strip(),
            first_reader,
        )

    def _show_preview(self) -> None:
        plan = self._plan()
        count = len(dealing.waiting(self._session.store, plan)[: plan.limit])
        words = f"{counted(count, 'document')} to assign"
        if count and plan.curators:
            twice = plan.given_to_two(count)
            each = round((count + twice) / len(plan.curators))
            words += f": about {each:,} for each curator"
            words += f", and {twice:,} read by two" if twice else ""
        self._preview.setText(f"{words}.")

    def _start(self) -> None:
        plan, folder, session, owner = self._plan(), self.folder.path(), self._session, self._owner
        # Refuses here what can still be corrected here.
        handouts.places_for(session.store, plan.curators, folder, blind=plan.blind)
        name = session.curation.curator.name

        def done(files: list[Handout]) -> None:
            session.reload()
            advice = "Send each curator their file, and merge the files when they come back."
            tell(owner, "Assigned", advice, "\n".join(map(str, files)))

        session.jobs.run(
            "Assigning",
            lambda store, progress: assigning.assign(Curation(store, name), plan, folder, progress),
            done,
        )
