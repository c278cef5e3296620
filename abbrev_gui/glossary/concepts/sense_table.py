"""The senses, commonest first, each with its concept or with the one that is suggested."""

from collections.abc import Sequence
from functools import cache

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QFrame, QHeaderView, QLineEdit

from abbrev_core.project.concepts.links import Links, sense_slot
from abbrev_core.project.glossary import linking
from abbrev_core.project.glossary.link_table import SELECTIONS, LinkTable, in_words
from abbrev_core.project.glossary.linking import ConceptOffer, SenseToLink
from abbrev_core.project.ledger.commands import Notice
from abbrev_core.project.ledger.slots import PROJECT
from abbrev_core.project.store import Store
from abbrev_core.vocabularies import Linker
from abbrev_gui.commands import Commands
from abbrev_gui.glossary.view import current, show_rows
from abbrev_gui.widgets.basics import ElidedLabel, column, frame, label, row
from abbrev_gui.widgets.table import LazyRows, Muted, Table

_COLUMNS = ("", "Short form", "Sense", "Docs", "Concept")


class SenseTable(QFrame):
    # Another sense is current, or none.
    moved = Signal()

    def __init__(self, store: Store, keys: Commands) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._store = store
        self.contents = LinkTable([], Links())
        self.listed: list[SenseToLink] = []
        # None while the vocabularies load.
        self.linker: Linker | None = None
        # The sense that would stay, and the one that would be merged into it.
        self.to_merge: tuple[SenseToLink, SenseToLink] | None = None
        self.suggestion = cache(self._suggest)

        self.filter = QLineEdit(placeholderText="Filter the senses", clearButtonEnabled=True)
        self.filter.setAccessibleName("Filter the senses")
        self.selection = QComboBox()
        self.selection.addItems([*SELECTIONS])
        self.selection.setAccessibleName("Which senses are listed")
        self.selection.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.table = Table("Senses to link", _COLUMNS, wide=2)
        self.table.horizontalHeader().setMinimumSectionSize(10)
        self.table.horizontalHeader().setSectionResizeMode(4, QHeaderView.ResizeMode.Stretch)
        self.tally = ElidedLabel(role="muted")
        self.tally.setText("Reading…")
        self._problems = label("", "warning", wrap=True)
        self._twins, merge = label("", wrap=True), keys.button("merge_twins", "Merge")
        self._merge_prompt = frame(
            "prompt", row(self._twins, merge, margins=(10, 6), grow=self._twins)
        )
        self._problems.hide()
        self._merge_prompt.hide()

        top = row(self.filter, self.selection, grow=self.filter)
        screen = keys.button("accept_screen", "Accept the screen’s suggestions")
        bottom = row(self.tally, screen, grow=self.tally)
        parts = top, self._problems, self.table, self._merge_prompt, bottom
        self.setLayout(column(*parts, margins=(18, 14), grow=self.table))
        self.filter.textChanged.connect(lambda _: self.renew(None))
        self.selection.currentIndexChanged.connect(lambda _: self.renew(None))
        self.table.selected.connect(lambda _: self._announce())

    @property
    def sense(self) -> SenseToLink | None:
        return current(self.table, self.listed)

    @property
    def number(self) -> int:
        return self.table.currentIndex().row()

    @property
    def on_screen(self) -> range:
        """The rows that are wholly in sight."""
        cut = self.table.rowAt(self.table.viewport().height())
        return range(max(self.table.rowAt(0), 0), cut if cut >= 0 else len(self.listed))

    def renew(self, wanted: SenseToLink | None) -> None:
        """Filter the senses afresh, and keep the `wanted` one where it is on screen."""
        bar, was_at = self.table.verticalScrollBar(), self.number
        top = bar.value()
        self.listed = self.contents.shown(self.selection.currentText(), self.filter.text())
        self.suggestion.cache_clear()
        found = (n for n, s in enumerate(self.listed) if wanted and wanted.spellings & s.spellings)
        rows = LazyRows(self.listed, self._cells)
        show_rows(self.table, rows, next(found, was_at) if wanted else 0)
        if wanted:
            self.table.doItemsLayout()
            bar.setValue(top)
            self.table.scrollTo(self.table.currentIndex())
        if not self.listed:
            self._announce()

    def repaint_rows(self) -> None:
        self.suggestion.cache_clear()
        self.table.viewport().update()
        self.offer_merge(self.sense)

    def show_problems(self, problems: Sequence[str]) -> None:
        self._problems.setText("\n".join(problems))
        self._problems.setVisible(bool(problems))

    def select_others(self) -> None:
        self.selection.setCurrentIndex((self.selection.currentIndex() + 1) % len(SELECTIONS))

    def go_on(self, start: int, *, to_dispute: bool = False) -> None:
        """To the next row without an answer. Past the screen's end, it turns the page.

        Disputes are passed over unless they are wanted, so that a run of keys makes no ruling.
        """
        is_wanted = self.contents.is_disputed if to_dispute else self.contents.is_open
        for number in range(start, len(self.listed)):
            if is_wanted(self.listed[number]):
                if number not in self.on_screen:
                    top = self.table.ScrollHint.PositionAtTop
                    self.table.scrollTo(self.table.model().index(number, 0), top)
                self.table.selectRow(number)
                return

    def go_to_step(self, step: Notice) -> None:
        """Show the sense whose link an undo or a redo has changed."""
        changed = {
            slot._replace(owner=PROJECT) for slot in step.changes if slot.kind == "sense link"
        }
        for number, sense in enumerate(self.listed if changed and self.isVisible() else ()):
            if any(sense_slot(PROJECT, spelling) in changed for spelling in sense.spellings):
                self.table.selectRow(number)
                return

    def offer_merge(self, *senses: SenseToLink | None) -> None:
        """For the first of these senses that has a twin. The commoner of the two would stay."""
        self.to_merge = None
        for sense in filter(None, senses):
            if twin := self.contents.twin(sense):
                stays, goes = sorted((twin, sense), key=lambda each: -len(each.documents))
                self.to_merge = stays, goes
                self._twins.setText(
                    f"{stays.short_form}: “{goes.name}” has the same concept as “{stays.name}”."
                )
                break
        self._merge_prompt.setVisible(bool(self.to_merge))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        ends_typing = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Down)
        if event.key() == Qt.Key.Key_Escape:
            self.filter.clear()
            self.table.setFocus()
        elif ends_typing and self.filter.hasFocus():
            self.table.setFocus()
        else:
            super().keyPressEvent(event)

    def _announce(self) -> None:
        self.offer_merge(self.sense)
        self.moved.emit()

    def _suggest(self, sense: SenseToLink) -> ConceptOffer | None:
        if self.linker is None:
            return None
        return linking.suggestion(self._store, self.linker, sense, self.contents.links)

    def _cells(self, sense: SenseToLink) -> tuple[object, ...]:
        link, places = self.contents.link(sense), self.contents.about_places(sense)
        if link.concept:
            mark, words = "✓" if link.concept.id else "✕", in_words(link.concept)
        elif link.is_disputed:
            mark, words = "!", "In dispute"
        else:
            offer = self.suggestion(sense)
            mark, words = "", f"{in_words(offer.concept)}?" if offer else ""
        # First, where a long name cannot push it out of sight.
        words = f"({places}) {words}".strip() if places else words
        concept = words if link.votes else Muted(words)
        return mark, sense.short_form, sense.name, len(sense.documents), concept
