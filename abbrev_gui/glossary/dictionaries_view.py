"""The dictionaries that the project keeps, and the mined files that it uses."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from abbrev_core.errors import AbbrevError
from abbrev_core.formats import ReadReport
from abbrev_core.mining.mined_file import MinedFile, is_mined
from abbrev_core.progress import Progress
from abbrev_core.project.glossary import dictionaries, mined_files
from abbrev_core.project.glossary.dictionaries import Dictionary
from abbrev_core.project.models import versions
from abbrev_core.project.store import Store
from abbrev_core.wording import counted
from abbrev_gui.commands import Commands
from abbrev_gui.glossary.view import View, current, show_rows
from abbrev_gui.session import Session
from abbrev_gui.widgets import dialogs
from abbrev_gui.widgets.basics import card, column, label, row
from abbrev_gui.widgets.table import Table

_ADVICE = (
    "A dictionary adds senses for acronyms that no document defines. Load the LRABR file of UMLS, "
    "the ADAM database, or a table with a column of short forms and one of long forms: its entries "
    "are copied into the project. A mined file is not copied, so keep it where it is, or beside "
    "the project."
)


class _Listed(NamedTuple):
    name: str
    entries: int | str
    remark: str
    # Of a mined file.
    path: Path | None = None


def _listed_mined(file: MinedFile, is_lexicon: bool) -> _Listed:
    try:
        with closing(file):
            remark = f"Mined from {counted(file.documents, 'document')}"
            remark += ", and used for suggestions too" * is_lexicon
            return _Listed(file.path.name, file.count_pairs(), remark, file.path)
    except AbbrevError as error:
        return _Listed(file.path.name, "", f"Not in use. {error}", file.path)


def _lexicon(store: Store) -> Path | None:
    return Path(path) if (path := store.setting("lexicon")) else None


class DictionariesView(View):
    def __init__(self, session: Session, keys: Commands) -> None:
        super().__init__(session)
        self._loaded: list[_Listed] = []
        self.table = Table("Dictionaries", ("File", "Entries", "What it is"))
        self._remove = keys.button("unload", "Remove…")
        self._lexicon = keys.button("lexicon", "Use for suggestions")
        buttons = keys.button("load", "Load…", "primary"), keys.button("mine_here")
        heading = row(label("Dictionaries", "heading"), None, *buttons, self._lexicon, self._remove)
        advice = label(_ADVICE, "muted", wrap=True)
        self.setLayout(column(card(heading, advice, self.table, grow=self.table)))
        self.setFocusProxy(self.table)
        self.table.selected.connect(lambda _: self._offer_lexicon())

    def refresh(self) -> None:
        store = self.session.store
        self._loaded = [
            *(_Listed(*each, "Copied into the project") for each in dictionaries.loaded(store)),
            *(_listed_mined(f, f.path == _lexicon(store)) for f in mined_files.opened(store)),
        ]
        show_rows(self.table, [each[:3] for each in self._loaded], self.table.currentIndex().row())
        self._remove.setEnabled(bool(self._loaded))
        self._offer_lexicon()

    def _offer_lexicon(self) -> None:
        path = chosen.path if (chosen := current(self.table, self._loaded)) else None
        is_used = path is not None and path == _lexicon(self.session.store)
        self._lexicon.setEnabled(path is not None)
        self._lexicon.setText("Stop using for suggestions" if is_used else "Use for suggestions")

    def switch_lexicon(self) -> None:
        if not ((chosen := current(self.table, self._loaded)) and (path := chosen.path)):
            return
        stop = path == _lexicon(self.session.store)

        def switch(store: Store, progress: Progress) -> None:
            if not stop:
                MinedFile(path).checked().close()
            versions.set_mined_lexicon(store, None if stop else path)

        outcome = f"Suggestions {'no longer' if stop else 'now'} draw on {chosen.name}"
        self.session.jobs.run("Changing the lexicon", switch, lambda _: self._changed(outcome))

    def load(self) -> None:
        dialogs.choose_file(self, "Load a dictionary or a mined file", "All files (*)", self._load)

    def remove(self) -> None:
        if not (chosen := current(self.table, self._loaded)):
            return

        def remove(store: Store, progress: Progress) -> None:
            if chosen.path is None:
                dictionaries.remove(store, chosen.name)
                return
            if chosen.path == _lexicon(store):
                versions.set_mined_lexicon(store, None)
            mined_files.remove(store, chosen.path)

        dialogs.confirm(
            self,
            f"Remove {chosen.name}?",
            "Its senses leave the glossary until you load the file again. No decision changes, "
            "and the file is not deleted.",
            "Remove",
            lambda: self.session.jobs.run(
                "Removing the dictionary", remove, lambda _: self._changed(f"Removed {chosen.name}")
            ),
        )

    def _load(self, path: Path) -> None:
        report = ReadReport()

        def tell(loaded: Dictionary) -> None:
            entries = counted(loaded.entries, "entry", "entries")
            self._changed(outcome := f"Loaded {entries} from {loaded.name}")
            if report.problems:
                title = f"Loaded, with {counted(len(report.problems), 'row')} skipped"
                dialogs.tell(self, title, f"{outcome}.", "\n".join(report.problems))

        def load(store: Store, progress: Progress) -> Dictionary:
            if not is_mined(path):
                return dictionaries.load(store, path, report, progress)
            with closing(MinedFile(path).checked()) as file:
                mined_files.add(store, path.absolute())
                return Dictionary(path.name, file.count_pairs())

        self.session.jobs.run("Loading the dictionary", load, tell)

    def _changed(self, outcome: str) -> None:
        # The lexicon may have changed, so the extractor is fetched again.
        self.session.engine_version = 0
        self.session.reload()
        self.session.said.emit(outcome)
