"""Every short form, the senses of the chosen one, and the examples of the chosen sense."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit

from abbrev_core.errors import AbbrevError
from abbrev_core.progress import Progress
from abbrev_core.project.concepts.links import Links
from abbrev_core.project.glossary import catalogue, examples, mined_files, names
from abbrev_core.project.glossary.catalogue import Headword, Meaning
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_core.project.uses import finding
from abbrev_core.wording import counted
from abbrev_gui.commands import Commands
from abbrev_gui.glossary.example_list import ExampleList
from abbrev_gui.glossary.view import View, current, show_rows
from abbrev_gui.session import Session
from abbrev_gui.uses.indexing import Indexer
from abbrev_gui.widgets import dialogs
from abbrev_gui.widgets.basics import ElidedLabel, as_tooltip, card, column, label, row
from abbrev_gui.widgets.table import LazyRows, Table

_LISTING, _LOOKING_UP = "Listing the glossary", "Looking up a short form"
_SEARCHING = "Searching the mined files"
_FORM_COLUMNS: dict[str, Callable[[Headword], Any]] = {
    "Short form": lambda headword: headword.form.casefold(),
    "Meanings": lambda headword: headword.summary.casefold(),
    "Documents": lambda headword: -headword.documents,
    "Decided": lambda headword: -headword.decided,
    "Elsewhere": lambda headword: -headword.elsewhere,
}
_COLUMNS = ("Sense", "Documents", "Decided", "Built in", "Mined", "Dictionary")
_COLUMNS_EXPLAINED = (
    "Documents: how many of this project's use it. Decided: in how many a curator said so. "
    "Elsewhere: how many documents define it behind the built-in glossary and the mined files."
)


def _cells(h: Headword) -> tuple[object, ...]:
    return h.form, h.summary, h.documents or "", h.decided or "", h.elsewhere or ""


def _years_mined(meaning: Meaning) -> str:
    years = [year for each in meaning.mined for year in (each.first_year, each.last_year) if year]
    return f"; mined from {min(years)} to {max(years)}" if years else ""


class SensesView(View):
    def __init__(self, session: Session, keys: Commands) -> None:
        super().__init__(session)
        self._all: list[Headword] = []
        self._listed: list[Headword] = []
        self._meanings: list[Meaning] = []
        # What stays chosen through a refresh: a short form, and a spelling of one of its senses.
        self._headword: Headword | None = None
        self._spelling = ""
        # The column to sort by, and whether the other way round. At first, the best match leads.
        self._order: tuple[int, bool] | None = None
        self._has_mined = False

        self.search = QLineEdit(placeholderText="Short form or meaning", clearButtonEnabled=True)
        self.search.setAccessibleName("Find a short form or a meaning")
        self.every_layer = QCheckBox("Built-in, mined and dictionary entries too")
        self.every_layer.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.forms = Table("Short forms", tuple(_FORM_COLUMNS), wide=1)
        self.forms.hideColumn(4)
        header = self.forms.horizontalHeader()
        header.setToolTip(as_tooltip(f"Click a heading to sort. {_COLUMNS_EXPLAINED}"))
        header.sectionClicked.connect(self.sort_by)
        self._count = label("Reading…", "muted", wrap=True)
        self.senses = Table("Senses", _COLUMNS, wide=0)
        self.senses.horizontalHeader().setToolTip(as_tooltip(_COLUMNS_EXPLAINED))
        self._title, self._spellings = ElidedLabel(role="heading"), ElidedLabel(role="muted")
        self._rename = keys.button("rename", "Rename…")
        self._merge = keys.button("merge_sense", "Merge into…")
        self.examples = ExampleList(session, keys)

        left = card(self.search, self.every_layer, self.forms, self._count, grow=self.forms)
        heading = row(self._title, self._rename, self._merge, grow=self._title)
        right = column(spacing=12)
        for part in (card(heading, self.senses, self._spellings, grow=self.senses), self.examples):
            right.addWidget(part, 1)
        halves = row(spacing=12)
        halves.addWidget(left, 11)
        halves.addLayout(right, 9)
        self.setLayout(halves)
        self.setFocusProxy(self.forms)

        self.search.textChanged.connect(lambda _: self._list(None))
        self.every_layer.toggled.connect(lambda _: self.refresh())
        self.forms.selected.connect(self._look_up)
        self.forms.opened.connect(lambda _: self.senses.setFocus())
        self.senses.selected.connect(self._show_examples)
        self.senses.opened.connect(lambda _: self.examples.list.setFocus())
        self._indexer = Indexer(session, self.refresh)
        self._show_meanings(None, [])

    def refresh(self) -> None:
        every_layer = self.every_layer.isChecked()

        def work(store: Store, progress: Progress) -> tuple[list[Headword], bool]:
            is_indexed = not finding.stale(Curation(store, name))
            return catalogue.headwords(store, every_layer=every_layer), is_indexed

        def show(found: tuple[list[Headword], bool]) -> None:
            self._all, is_indexed = found
            if not is_indexed:
                self._indexer.start()
            self._has_mined = every_layer and bool(mined_files.paths(self.session.store))
            self.forms.setColumnHidden(4, not every_layer)
            self._list(chosen.key if (chosen := current(self.forms, self._listed)) else None)

        name = self.session.curation.curator.name
        self.read(_LISTING, work, show)

    def sort_by(self, number: int) -> None:
        """Words from A, and counts from the largest; again, the other way round."""
        self._order = number, self._order == (number, False)
        is_rising = (number < 2) != self._order[1]
        header, order = self.forms.horizontalHeader(), Qt.SortOrder
        header.setSortIndicatorShown(True)
        header.setSortIndicator(
            number, order.AscendingOrder if is_rising else order.DescendingOrder
        )
        self._list(None)

    def sort_by_next(self) -> None:
        shown = [n for n in range(len(_FORM_COLUMNS)) if not self.forms.isColumnHidden(n)]
        self.sort_by(next((n for n in shown if self._order and n > self._order[0]), 0))

    def start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.search.clear()
            self.forms.setFocus()
        elif self.search.hasFocus() and event.key() in (
            *(Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Down),
        ):
            self.forms.setFocus()
        else:
            super().keyPressEvent(event)

    def rename(self) -> None:
        if (meaning := current(self.senses, self._meanings)) and (headword := self._headword):
            dialogs.ask_text(
                self,
                f"Rename a sense of {headword.form}",
                "Expansions take the new name. No pair changes, here or in an export.",
                lambda name: self._name(f"Rename {meaning.name}", headword, [meaning], name),
                meaning.name,
                "Rename",
            )

    def merge(self) -> None:
        meaning, headword = current(self.senses, self._meanings), self._headword
        others = [other for other in self._meanings if other is not meaning]
        if not (meaning and headword and others):
            return
        dialog = dialogs.Dialog(self, f"Merge “{meaning.name}” into", 560)
        choices = Table("The sense that stays", _COLUMNS[:2], wide=0)
        show_rows(choices, [(other.name, other.documents) for other in others])
        choices.doubleClicked.connect(lambda _: dialog.main_button.click())

        def merge() -> None:
            target = others[choices.currentIndex().row()]
            self._name(f"Merge {meaning.name}", headword, [meaning, target], target.name)

        advice = label("The two become one sense, with this name. No pair changes.", "muted")
        dialog.present(advice, choices, action="Merge", then=merge, grow=choices)
        choices.setFocus()

    def _name(self, step: str, headword: Headword, meanings: Iterable[Meaning], name: str) -> None:
        if not name:
            raise AbbrevError("A sense needs a name")
        spellings = [s for meaning in meanings for s in (meaning.name, *meaning.spellings)]
        self.session.write(
            lambda curation: names.give_name(curation, step, headword.form, spellings, name),
            lambda _: self._tell_named(headword.form, name),
        )

    def _tell_named(self, form: str, name: str) -> None:
        is_disputed = Links.read(self.session.store).of_sense(form, name).is_disputed
        advice = ". It has two concepts; choose one under Concepts" if is_disputed else ""
        self.session.say(f"{form}: now “{name}”{advice}")

    def _list(self, wanted: str | None) -> None:
        query, listed = self.search.text(), self._all
        if self._has_mined:
            self.read(
                _SEARCHING,
                lambda store, _: catalogue.with_mined(store, listed, query),
                partial(self._show_list, wanted),
            )
        else:
            self.drop(_SEARCHING)
            self._show_list(wanted, catalogue.matching(listed, query))

    def _show_list(self, wanted: str | None, listed: list[Headword]) -> None:
        if self._order:
            number, backwards = self._order
            listed = sorted(listed, key=list(_FORM_COLUMNS.values())[number], reverse=backwards)
        self._listed = listed
        for number in (2, 3):
            self.forms.setColumnHidden(number, not any(each.documents for each in listed))
        place = next((n for n, headword in enumerate(listed) if headword.key == wanted), 0)
        show_rows(self.forms, LazyRows(listed, _cells), place)
        if listed:
            is_cut = self._has_mined and len(listed) >= catalogue.MOST_MINED
            more = ". Of a mined file, only the commonest are listed; search for the rest."
            self._count.setText(counted(len(listed), "short form") + more * is_cut)
            return
        self.drop(_LOOKING_UP)
        self._show_meanings(None, [])
        lack = "Nothing matches." if self._all else "This project defines no short form yet."
        wider = "" if self.every_layer.isChecked() else " Tick the box above to see more."
        self._count.setText(lack + wider)

    def _look_up(self, number: int) -> None:
        headword = self._listed[number]
        self.read(
            _LOOKING_UP,
            lambda store, _: catalogue.meanings_of(store, headword),
            partial(self._show_meanings, headword),
        )

    def _show_meanings(self, headword: Headword | None, meanings: list[Meaning]) -> None:
        self._headword, self._meanings = headword, meanings
        senses = counted(len(meanings), "sense")
        self._title.setText(f"{headword.form}: {senses}" if headword else "Senses")
        self._rename.setEnabled(bool(meanings))
        self._merge.setEnabled(len(meanings) > 1)
        self._spellings.setText("")
        self.examples.show_examples([], "")
        rows = [
            (
                f"{m.name} (model-written)" if m.is_model_written else m.name,
                *(m.documents or "", m.decided or "", m.shipped or ""),
                *(sum(each.documents for each in m.mined) or "", "yes" * m.in_dictionary),
            )
            for m in meanings
        ]
        for number in range(1, len(_COLUMNS)):
            self.senses.setColumnHidden(number, not any(cells[number] for cells in rows))
        place = next((n for n, m in enumerate(meanings) if self._spelling in m.spellings), 0)
        show_rows(self.senses, rows, place)

    def _show_examples(self, number: int) -> None:
        meaning = self._meanings[number]
        self._spelling = meaning.spellings[0]
        others = "; ".join(meaning.other_spellings)
        also = f" Also spelled: {others}" if others else ""
        self._spellings.setText(f"Written {', '.join(meaning.forms)}.{also}")
        if meaning.uses:
            note, store = counted(meaning.documents, "document"), self.session.store
            self.examples.show_examples(meaning.uses, note, partial(examples.of_use, store))
        else:
            mined = [examples.elsewhere(id_) for each in meaning.mined for id_ in each.examples]
            self.examples.show_examples(mined, f"None in this project{_years_mined(meaning)}")
