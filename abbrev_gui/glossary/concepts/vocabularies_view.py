"""The vocabularies that the project uses, and loading one's own."""

from pathlib import Path

from abbrev_core.formats import ReadReport
from abbrev_core.progress import Progress
from abbrev_core.project.concepts import vocabularies
from abbrev_core.project.concepts.vocabularies import ListedVocabulary
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_core.vocabularies import BUILT_IN
from abbrev_core.wording import counted
from abbrev_gui.commands import Commands
from abbrev_gui.glossary.view import View, current, show_rows
from abbrev_gui.session import Session
from abbrev_gui.widgets import dialogs
from abbrev_gui.widgets.basics import card, column, label, row
from abbrev_gui.widgets.table import Table

_ADVICE = (
    "Concepts are offered from the ticked vocabularies. To add your own, load an OBO file, MeSH’s "
    "XML, HGNC’s table, or any table with ids and names: it is copied into the project. Links that "
    "have been made stay, whatever happens to their vocabulary."
)


class VocabulariesView(View):
    def __init__(self, session: Session, keys: Commands) -> None:
        super().__init__(session)
        self._listed: list[ListedVocabulary] = []
        self.table = Table("Vocabularies", ("In use", "Vocabulary", "Concepts", "What it is"))
        self._use = keys.button("use_vocabulary", "Use")
        self._remove = keys.button("remove_vocabulary", "Remove…")
        load = keys.button("load", "Load…", "primary")
        heading = row(label("Vocabularies", "heading"), None, load, self._use, self._remove)
        self._about = label("", "muted", wrap=True)
        advice = label(_ADVICE, "muted", wrap=True)
        self.setLayout(column(card(heading, advice, self.table, self._about, grow=self.table)))
        self.setFocusProxy(self.table)
        self.table.selected.connect(lambda number: self._show_chosen(self._listed[number]))
        self.table.doubleClicked.connect(lambda _: self._switch())
        keys.bind(self, {"use_vocabulary": self._switch, "remove_vocabulary": self._ask_to_remove})

    def refresh(self) -> None:
        self.read("Listing the vocabularies", lambda s, _: vocabularies.listed(s), self._show)

    def _show(self, listed: list[ListedVocabulary]) -> None:
        self._listed = listed
        rows = [("✓" if v.is_used else "", v.title, v.concepts or "", v.about) for v in listed]
        show_rows(self.table, rows, self.table.currentIndex().row())

    def _show_chosen(self, chosen: ListedVocabulary) -> None:
        self._use.setText("Stop using" if chosen.is_used else "Use")
        self._remove.setEnabled(chosen.name not in BUILT_IN)
        self._about.setText(chosen.about)

    def _switch(self) -> None:
        def switch(curation: Curation) -> object:
            is_used = name in vocabularies.in_use(curation.store)
            return vocabularies.use(curation, name, wanted=not is_used)

        if chosen := current(self.table, self._listed):
            name = chosen.name
            self.session.write(switch)

    def load(self) -> None:
        dialogs.choose_file(self, "Load a vocabulary", "All files (*)", self._load)

    def _load(self, path: Path) -> None:
        report, curator = ReadReport(), self.session.curation.curator.name

        def load(store: Store, progress: Progress) -> ListedVocabulary:
            return vocabularies.load(Curation(store, curator), path, report, progress)

        def tell(loaded: ListedVocabulary) -> None:
            self.session.reload()
            outcome = f"Loaded {counted(loaded.concepts, 'concept')} from {loaded.name}"
            self.session.say(outcome)
            if report.problems:
                title = f"Loaded, with {counted(len(report.problems), 'row')} skipped"
                dialogs.tell(self, title, f"{outcome}.", "\n".join(report.problems))

        self.session.jobs.run("Loading the vocabulary", load, tell)

    def _ask_to_remove(self) -> None:
        if not (chosen := current(self.table, self._listed)) or chosen.name in BUILT_IN:
            return
        dialogs.confirm(
            self,
            f"Remove {chosen.name}?",
            "Its concepts are no longer offered until you load the file again. No link changes, "
            "and the file is not deleted.",
            "Remove",
            lambda: self.session.write(
                lambda curation: vocabularies.remove(curation, chosen.name),
                lambda _: self.session.say(f"Removed {chosen.name}"),
            ),
        )
