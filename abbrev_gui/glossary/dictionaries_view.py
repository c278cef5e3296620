"""The dictionaries that the project keeps."""

from pathlib import Path

from abbrev_core.formats import ReadReport
from abbrev_core.project.glossary import dictionaries
from abbrev_core.project.glossary.dictionaries import Dictionary
from abbrev_core.wording import counted
from abbrev_gui.commands import Commands
from abbrev_gui.glossary.view import View, current, show_rows
from abbrev_gui.session import Session
from abbrev_gui.widgets import dialogs
from abbrev_gui.widgets.basics import card, column, label, row
from abbrev_gui.widgets.table import Table

_ADVICE = (
    "A dictionary adds senses for acronyms that no abstract defines. Load the LRABR file of UMLS, "
    "the ADAM database, or a table with a column of short forms and one of long forms. Its entries "
    "are copied into the project; a file of the same name replaces the earlier one."
)


class DictionariesView(View):
    def __init__(self, session: Session, keys: Commands) -> None:
        super().__init__(session)
        self._loaded: list[Dictionary] = []
        self.table = Table("Dictionaries", ("File", "Entries"), wide=0)
        self._remove = keys.button("unload", "Remove…")
        buttons = keys.button("load", role="primary"), self._remove
        heading = row(label("Dictionaries", "heading"), None, *buttons)
        advice = label(_ADVICE, "muted", wrap=True)
        self.setLayout(column(card(heading, advice, self.table, grow=self.table)))
        self.setFocusProxy(self.table)

    def refresh(self) -> None:
        self._loaded = dictionaries.loaded(self.session.store)
        show_rows(self.table, self._loaded, self.table.currentIndex().row())
        self._remove.setEnabled(bool(self._loaded))

    def load(self) -> None:
        dialogs.choose_file(self, "Load a dictionary", "All files (*)", self._load)

    def remove(self) -> None:
        if chosen := current(self.table, self._loaded):
            dialogs.confirm(
                self,
                f"Remove {chosen.name}?",
                "Its senses leave the glossary until you load the file again. No decision changes.",
                "Remove",
                lambda: self.session.jobs.run(
                    "Removing the dictionary",
                    lambda store, _: dictionaries.remove(store, chosen.name),
                    lambda _: self._changed(f"Removed {chosen.name}"),
                ),
            )

    def _load(self, path: Path) -> None:
        report = ReadReport()

        def tell(loaded: Dictionary) -> None:
            entries = "1 entry" if loaded.entries == 1 else f"{loaded.entries:,} entries"
            self._changed(outcome := f"Loaded {entries} from {loaded.name}")
            if report.problems:
                title = f"Loaded, with {counted(len(report.problems), 'row')} skipped"
                dialogs.tell(self, title, f"{outcome}.", "\n".join(report.problems))

        self.session.jobs.run(
            "Loading the dictionary",
            lambda store, progress: dictionaries.load(store, path, report, progress),
            tell,
        )

    def _changed(self, outcome: str) -> None:
        self.session.reload()
        self.session.said.emit(outcome)
