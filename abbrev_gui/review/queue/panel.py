"""The search field, the choice of queue, and the queue itself, whose order stays as it was."""

from itertools import filterfalse

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QFrame, QLineEdit, QSplitter

from abbrev_core.project.documents import queues
from abbrev_core.project.ledger import slots
from abbrev_core.project.ledger.commands import Notice
from abbrev_core.project.review.curation import Curation
from abbrev_core.wording import counted
from abbrev_gui.review.queue.document_list import DocumentList
from abbrev_gui.widgets.basics import column, label, one_line

_TYPING_PAUSE_MS = 250


class QueuePanel(QFrame):
    # The queue or the search has changed.
    renewed = Signal()
    # The curator has finished with the search field or the choice of queue.
    left = Signal()

    def __init__(self, curation: Curation, queue: str) -> None:
        super().__init__()
        self.setProperty("role", "sidebar")
        self.setMinimumWidth(180)
        self._store = store = curation.store
        self.queue = queues.named(store, queue)
        self._queues: list[queues.Queue] = []
        # The queue as it was made, and those of it that have since been removed (or restored).
        self._order: list[int] = []
        self._gone: set[int] = set()
        self.searched = ""
        self.search = QLineEdit(placeholderText="Search documents", clearButtonEnabled=True)
        self.search.setAccessibleName("Search")
        self.choice = QComboBox(maxVisibleItems=20, minimumContentsLength=10)
        self.choice.setAccessibleName("Queue")
        self.choice.setToolTip("The queue: which documents are listed, and in what order")
        self.choice.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.choice.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.count = label(role="small")
        self.list = DocumentList(curation)
        top = column(self.search, self.choice, self.count, margins=(8, 0))
        # The page puts a paper's outline under the list.
        self.lists = QSplitter(Qt.Orientation.Vertical, handleWidth=5)
        self.lists.setProperty("role", "divided")
        self.lists.addWidget(self.list)
        self.setLayout(column(top, self.lists, margins=(1, 8), spacing=4, grow=self.lists))

        self._typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._typing.timeout.connect(self._search_if_changed)
        self.search.textChanged.connect(lambda _: self._typing.start())
        self.choice.activated.connect(self._choose)
        self._list_queues()
        self._fill()

    @property
    def keys(self) -> list[int]:
        return self.list.keys

    @property
    def why_empty(self) -> str:
        if self.searched:
            return f"Nothing in this queue matches “{self.searched}”."
        return self.queue.when_empty

    def unsearched_keys(self) -> list[int]:
        return queues.keys(self._store, self.queue) if self.searched else list(self.keys)

    def row_of(self, key: int | None) -> int | None:
        try:
            return self.keys.index(key or 0)
        except ValueError:
            return None

    def renew(self, name: str | None = None) -> None:
        self.queue = queues.named(self._store, name or self.queue.name)
        self._list_queues()
        self._fill()
        self.list.scrollToTop()
        self.renewed.emit()

    def catch_up(self) -> None:
        """Read the rows again. What has been imported since goes to the end."""
        self.list.outdate()
        if self._list_queues() and (self.queue.name != queues.SAMPLE or not self.keys):
            known = set(self._order)
            self._order += [key for key in self._query() if key not in known]
            self._show()

    def follow(self, notice: Notice) -> None:
        self.list.outdate(notice.documents or None)
        changes = notice.changes.items()
        removals = {s.document: value for s, value in changes if s.kind in slots.HIDING}
        if removals:
            here = self.queue.name == queues.REMOVED
            self._gone -= removals.keys()
            self._gone |= {key for key, value in removals.items() if bool(value) != here}
            if not (removals.keys() - self._gone).issubset(self._order):
                self._order = self._query()
            self._show()

    def shut(self) -> None:
        self._typing.stop()

    def _query(self) -> list[int]:
        return queues.keys(self._store, self.queue, self.searched)

    def _fill(self) -> None:
        self.searched = one_line(self.search.text())
        self._order, self._gone = self._query(), set()
        self._show()

    def _show(self) -> None:
        self.list.show_keys([*filterfalse(self._gone.__contains__, self._order)])
        self.count.setText(counted(len(self.keys), "document") + " found" * bool(self.searched))

    def _list_queues(self) -> bool:
        """Whether the list has changed, as it does with each import."""
        before, self._queues = self._queues, queues.available(self._store)
        if self._queues != before:
            self.choice.clear()
            self.choice.addItems([one_line(queue.label) for queue in self._queues])
        names = [queue.name for queue in self._queues]
        self.choice.setCurrentIndex(names.index(self.queue.name) if self.queue.name in names else 0)
        return self._queues != before

    def _choose(self, index: int) -> None:
        self.renew(self._queues[index].name)
        self.left.emit()

    def _search_if_changed(self) -> None:
        if one_line(self.search.text()) != self.searched:
            self.renew()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The keys that the search field passes on."""
        if event.key() == Qt.Key.Key_Escape:
            self.search.clear()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Down):
            event.ignore()
            return
        self._search_if_changed()
        self.left.emit()
