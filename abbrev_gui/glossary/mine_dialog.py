"""Mining a literature from the window, into a file that the project then uses."""

from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from abbrev_core.errors import AbbrevError
from abbrev_core.formats import ReadReport
from abbrev_core.mining import run
from abbrev_core.mining.mined_file import is_mined
from abbrev_core.progress import Progress
from abbrev_core.project.glossary import mined_files
from abbrev_core.project.models import versions
from abbrev_core.project.store import Store, is_project
from abbrev_core.wording import counted
from abbrev_gui.glossary.view import show_rows
from abbrev_gui.session import Session
from abbrev_gui.widgets import dialogs
from abbrev_gui.widgets.basics import button, label, row
from abbrev_gui.widgets.table import Table

_MINING, _LAST_RUN = "Mining", "last mining"
_MOST_LINES = 500
_ADVICE = (
    "This project's model finds the abbreviations in any number of documents, and they are counted "
    "in one file, which then serves as a dictionary. The documents are not imported. If you cancel "
    "or quit, mine into the same file again to go on where it stopped."
)


def mine(session: Session, parent: QWidget) -> None:
    if session.jobs.is_running(_MINING):
        session.said.emit("Mining is already under way")
    else:
        MineDialog(session, parent)


class MineDialog(dialogs.Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent, "Mine a literature", 680)
        self._session, self._window = session, parent.window()
        project = session.store.path
        first_run = [str(project.with_name(f"{project.stem}-mined.sqlite"))]
        out, *inputs = session.store.setting(_LAST_RUN, first_run)
        self._inputs: list[Path] = []
        self.table = Table("What to mine", ("Files, folders and archives to mine",))
        self.out = QLineEdit(out)
        self.out.setAccessibleName("The mined file")
        adding = row(
            button("Add files…", lambda: dialogs.choose_files(self, "Mine", "", self._add)),
            button(
                "Add a folder…",
                lambda: dialogs.choose_folder(self, "Mine a folder", lambda p: self._add([p])),
            ),
            button("Remove", self._remove),
            None,
        )
        into = row(label("Into"), self.out, button("Choose…", self._choose_out), grow=self.out)
        self._add([Path(path) for path in inputs])
        parts = label(_ADVICE, "muted", wrap=True), self.table, adding, into
        self.present(*parts, action="Mine", then=self._start, grow=self.table)

    def _add(self, paths: list[Path]) -> None:
        self._inputs = list(dict.fromkeys([*self._inputs, *paths]))
        show_rows(self.table, [(str(path),) for path in self._inputs])

    def _remove(self) -> None:
        if (number := self.table.currentIndex().row()) >= 0:
            del self._inputs[number]
            self._add([])

    def _choose_out(self) -> None:
        dialogs.choose_new_file(
            self,
            "A new mined file, or one to add to",
            "Mined files (*.sqlite)",
            self.out.text() or "mined.sqlite",
            lambda path: self.out.setText(str(path)),
            may_replace=False,
        )

    def _start(self) -> None:
        session, window, inputs = self._session, self._window, list(self._inputs)
        out = session.store.path.parent / Path(self.out.text().strip()).expanduser()
        if not inputs:
            raise AbbrevError("Add the files or the folder to mine.")
        if is_project(out) or (out.exists() and not is_mined(out)):
            raise AbbrevError("Give the name of a new file, or of a mined file to add to.")
        report = ReadReport()

        def work(store: Store, progress: Progress) -> run.Mined:
            store.set_setting(_LAST_RUN, [str(path) for path in (out, *inputs)])
            mined = run.mine(inputs, out, versions.load(store), report, progress=progress)
            mined_files.add(store, out)
            return mined

        def tell(mined: run.Mined) -> None:
            session.reload()
            skipped = f", with {counted(len(report.problems), 'fault')}" * bool(report.problems)
            dialogs.tell(
                window,
                f"Mined{skipped}",
                f"{out.name} holds {mined}. It now helps to expand acronyms in this project. To "
                "browse it, tick the box above the list on the Glossary page.",
                "\n".join([*report.problems, *report.warnings][:_MOST_LINES]),
            )

        session.jobs.run(_MINING, work, tell)
