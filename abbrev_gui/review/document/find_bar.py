"""Finding words within the document."""

import re
from bisect import bisect_left
from itertools import islice

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from abbrev_core.records import Span
from abbrev_gui.widgets.basics import button, label, row

_MOST_HITS = 20_000


def hits_of(text: str, sought: str) -> list[Span]:
    """Letter case and the kind of white space do not matter."""
    if not (parts := sought.split()):
        return []
    pattern = re.compile(r"\s+".join(map(re.escape, parts)), re.IGNORECASE)
    return [match.span() for match in islice(pattern.finditer(text), _MOST_HITS)]


class FindBar(QWidget):
    # The hits or the current one have changed.
    changed = Signal()
    # The curator has closed it.
    left = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.field = QLineEdit(placeholderText="Find in this document")
        self.field.setAccessibleName("Find in this document")
        self.count = label(role="small")
        links = (
            button("Previous", lambda: self.step(-1), "link"),
            button("Next", lambda: self.step(1), "link"),
            button("Close", self.leave, "link"),
        )
        for link in links:
            link.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(row(self.field, self.count, *links, spacing=6, grow=self.field))
        self.hits: list[Span] = []
        self._text, self._origin, self._number = "", 0, 0
        self.field.textChanged.connect(self._search)
        self.hide()

    @property
    def current(self) -> Span | None:
        return self.hits[self._number] if self.hits else None

    def open(self, text: str, origin: int, sought: str = "") -> None:
        """The first hit is the one from `origin` on. With nothing `sought`, the last words stay."""
        self._text, self._origin = text, origin
        self.show()
        if sought and sought != self.field.text():
            self.field.setText(sought)
        else:
            self._search()

    def shut(self) -> None:
        self.hide()
        self.hits = []

    def leave(self) -> None:
        self.left.emit()

    def step(self, direction: int) -> None:
        if self.hits:
            self._number = (self._number + direction) % len(self.hits)
            self._origin = self.hits[self._number][0]
        self._show()

    def _search(self) -> None:
        self.hits = hits_of(self._text, self.field.text())
        self._number = bisect_left(self.hits, (self._origin,)) % max(len(self.hits), 1)
        self._show()

    def _show(self) -> None:
        more = "+" * (len(self.hits) == _MOST_HITS)
        found = f"{self._number + 1:,} of {len(self.hits):,}{more}" if self.hits else "Not found"
        self.count.setText(found if self.field.text().strip() else "")
        self.changed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The keys that the field passes on."""
        if event.key() == Qt.Key.Key_Escape:
            self.leave()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        else:
            event.ignore()
