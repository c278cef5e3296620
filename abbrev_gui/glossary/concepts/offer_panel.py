"""The concepts that are offered for a sense, or that a search of the vocabularies has found."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFontMetricsF, QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit

from abbrev_core.project.glossary import linking
from abbrev_core.project.glossary.link_table import in_words
from abbrev_core.project.glossary.linking import MOST_OFFERS, ConceptOffer
from abbrev_core.vocabularies import Linker
from abbrev_gui import theme
from abbrev_gui.commands import Commands
from abbrev_gui.tracks.excerpts import Excerpt
from abbrev_gui.widgets.basics import ElidedLabel, column, label, row
from abbrev_gui.widgets.places import InContext, PlaceList

_MOST_SYNONYMS = 12


class _OfferList(PlaceList):
    def excerpt(self, shown: InContext) -> Excerpt:
        """The synonyms from the first on, and not the words around a place."""
        metrics, room = QFontMetricsF(theme.font()), self.viewport().width()
        words = metrics.elidedText(shown.text, Qt.TextElideMode.ElideRight, room)
        return Excerpt(words, (0, len(words)), 0)


class OfferPanel(QFrame):
    # Carries the Concept, after Enter in the search or a double click.
    taken = Signal(object)

    def __init__(self, keys: Commands) -> None:
        super().__init__()
        self.setProperty("role", "card")
        # None while the vocabularies load.
        self.linker: Linker | None = None
        self._offered: Sequence[ConceptOffer] = ()
        self.shown: Sequence[ConceptOffer] = ()
        self._title, self._about = ElidedLabel(role="heading"), ElidedLabel(role="muted")
        self.search = QLineEdit(clearButtonEnabled=True)
        self.search.setPlaceholderText(
            f"Search the vocabularies by name or id ({keys.rows['search_concepts'].key_hint})"
        )
        self.search.setAccessibleName("Search the vocabularies")
        self.list = _OfferList("Concepts")
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._lack = label("", "muted", wrap=True)
        self._accept = keys.button("accept", "Accept", "primary")
        self._none = keys.button("no_concept", "None fits")
        self._withdraw = keys.button("unlink", "Withdraw")
        buttons = row(self._accept, self._none, self._withdraw, None)
        heading = column(self._title, self._about, spacing=2)
        parts = heading, self.search, self._lack, self.list, buttons
        self.setLayout(column(*parts, margins=(18, 14), grow=self.list))
        self.search.textChanged.connect(lambda _: self._list())
        self.list.opened.connect(lambda number: self.taken.emit(self.shown[number].concept))

    @property
    def highlighted(self) -> ConceptOffer | None:
        return None if self.list.current is None else self.shown[self.list.current]

    def show_offers(self, title: str, about: str, offers: Sequence[ConceptOffer]) -> None:
        self._title.setText(title)
        self._about.setText(about)
        self._offered = offers
        self._list()

    def allow(self, *, linking: bool, ruling: bool = False, withdrawing: bool = False) -> None:
        for widget in (self.search, self.list, self._none):
            widget.setEnabled(linking)
        self._accept.setText("Rule" if ruling else "Accept")
        self._withdraw.setEnabled(withdrawing)

    def start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def move_highlight(self, step: int) -> None:
        if self.shown:
            number = min(max((self.list.current or 0) + step, 0), len(self.shown) - 1)
            self.list.setCurrentIndex(self.list.model().index(number, 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.move_highlight(1 if event.key() == Qt.Key.Key_Down else -1)
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif offer := self.highlighted:
            self.taken.emit(offer.concept)

    def _list(self) -> None:
        typed, before = self.search.text().strip(), self.shown
        shown = self._offered
        if typed:
            shown = linking.search(self.linker, typed) if self.linker else []
        self.shown = shown

        def describe(number: int) -> InContext:
            concept, synonyms, reason = shown[number]
            key = f"{number + 1} · " if number < MOST_OFFERS and not typed else ""
            names = " · ".join(filter(None, (concept.id, "; ".join(synonyms[:_MOST_SYNONYMS]))))
            return InContext(key + in_words(concept), names, (), reason)

        self.list.show_places(range(len(shown)), describe)
        if shown != before:
            self.move_highlight(-len(shown))
        self._accept.setEnabled(bool(shown))
        self._lack.setText(self._why_none(typed))
        self._lack.setVisible(bool(self._lack.text()))

    def _why_none(self, typed: str) -> str:
        if self.linker is None:
            return "Loading the vocabularies…"
        if not self.linker.vocabularies:
            return "No vocabulary is in use. Choose one under Vocabularies."
        if self.shown or not self.search.isEnabled():
            return ""
        return "No concept has such a name." if typed else "No concept is like it. Try a search."
