"""Before anything is added: what each file was taken for, its count, and its first document."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox, QRadioButton, QWidget

from abbrev_core.formats import READERS
from abbrev_core.formats.streams.encodings import ENCODINGS
from abbrev_core.formats.streams.report import UnclearColumn, some
from abbrev_core.records import Document
from abbrev_core.wording import counted
from abbrev_gui.jobs import Job
from abbrev_gui.session import Session
from abbrev_gui.transfer.column_dialog import ask_column
from abbrev_gui.transfer.import_item import Contents, ImportItem
from abbrev_gui.transfer.system_choice import SystemChoice
from abbrev_gui.widgets.basics import ElidedLabel, Part, button, column, frame, label, row
from abbrev_gui.widgets.dialogs import Dialog, read_only_text
from abbrev_gui.widgets.table import Table

_CHARACTERS_SHOWN = 4000
_ROWS_SHOWN = 4
_REMARKS_SHOWN = 3
_USUAL_HEIGHT = 440
# These name the same reader as another format does.
_SYNONYMS = ("json", "tsv")


def explained(choice: QRadioButton, explanation: str) -> Part:
    choice.setAccessibleDescription(explanation)
    note = label(explanation, "muted", wrap=True)
    note.setIndent(22)
    return column(choice, note, spacing=1)


def _count_of(contents: Contents) -> str:
    documents = counted(contents.count, "document")
    return documents if contents.is_counted else f"over {documents} (counting…)"


def _shown_of(document: Document) -> str:
    pairs = (f"{pair.short_form} = {pair.long_form}" for pair in document.pairs)
    senses = (f"{use.text} means {use.expansion}" for use in document.mentions)
    return document.text or "\n".join([*pairs, *senses]) or "The system found nothing in it."


def _system_name(item: ImportItem) -> str:
    is_ab3p = READERS["ab3p"].label in item.contents.report.taken_for
    return "ab3p" if is_ab3p else "" if item.is_pasted else item.name.partition(".")[0]


class PreviewDialog(Dialog):
    """`then` is given the items that can be read, and whether their annotations are complete.

    If they are a system's suggestions, `then_of_system` is given its name instead.
    """

    def __init__(
        self,
        session: Session,
        parent: QWidget,
        items: list[ImportItem],
        then: Callable[[list[ImportItem], bool], object],
        then_of_system: Callable[[str], object],
    ) -> None:
        super().__init__(parent, "Check before importing", 720)
        self._session, self._items, self._item = session, items, items[0]
        self._counting: Job | None = None
        self.files = Table("The files", ("File", "Read as", "Documents"), wide=0)
        self._headline, self._remarks = label(wrap=True), label(role="warning", wrap=True)
        self._refusal, self._caption = label(role="error", wrap=True), ElidedLabel(role="muted")
        self.first = read_only_text("", "The first document")
        self.first.setPlaceholderText("No document could be read.")
        self.first.setMinimumHeight(6 * self.fontMetrics().lineSpacing())
        self.format = self._format_choice()
        self.encoding = self._encoding_choice()
        self._encoding_label = label("Encoding")
        self._owners = label(wrap=True)
        self.is_own = QCheckBox("Take them as my own: I annotated or checked this file")
        self.is_own.toggled.connect(self._show_owners)
        self._choose_column = button("Choose the column of the text…", self._ask_column, "link")
        self._is_complete = QRadioButton("Every pair is marked")
        self._completeness = self._ask_whether_complete()
        self.system = SystemChoice(
            session.store, _system_name(items[0]), is_chosen=items[0].of_a_system
        )
        self.system.is_chosen.toggled.connect(self._take_system)

        def take() -> None:
            if self._item.of_a_system:
                then_of_system(self.system.checked_name())
            else:
                then(self._chosen(), self._is_complete.isChecked())

        self._show_items()
        rows = self.files.verticalHeader().defaultSectionSize() * min(len(items), _ROWS_SHOWN)
        self.files.setFixedHeight(rows + self.files.horizontalHeader().sizeHint().height() + 4)
        self.files.selected.connect(self._select)
        self.finished.connect(self._stop_counting)
        self.present(
            *([self.files] if len(items) > 1 else []),
            column(self._headline, self._refusal, self._remarks, spacing=4),
            shown := column(self._caption, self.first, spacing=4, grow=self.first),
            row(label("Read as"), self.format, self._encoding_label, self.encoding, None),
            row(self._choose_column, None),
            self.system,
            self._completeness,
            action="Import",
            then=take,
            grow=shown,
        )
        self.resize(self.width(), _USUAL_HEIGHT)
        self._show_items()
        (self.main_button if self._readable else self.format).setFocus()
        self._count()

    @property
    def _readable(self) -> list[ImportItem]:
        return [item for item in self._items if not item.contents.error]

    def _chosen(self) -> list[ImportItem]:
        for item in self._readable:
            item.is_own = self.is_own.isChecked() and item.contents.may_be_own
        return self._readable

    def _format_choice(self) -> QComboBox:
        choice = QComboBox(maxVisibleItems=16)
        choice.setAccessibleName("Read as")
        choice.addItem("whatever the content shows")
        labels = {reader.label: name for name, reader in READERS.items() if name not in _SYNONYMS}
        for title in sorted(labels, key=str.casefold):
            choice.addItem(title, labels[title])
        choice.activated.connect(self._take_format)
        return choice

    def _encoding_choice(self) -> QComboBox:
        choice = QComboBox(maxVisibleItems=16)
        choice.setAccessibleName("Encoding")
        choice.addItem("Unicode, or else Western European")
        for name, title in ENCODINGS.items():
            choice.addItem(title, name)
        choice.activated.connect(self._take_encoding)
        return choice

    def _ask_whether_complete(self) -> QWidget:
        is_open = QRadioButton("Some may be missing")
        is_open.setChecked(True)
        parts = (
            self._owners,
            self.is_own,
            explained(is_open, "The documents stay open, and the model suggests what they lack."),
            explained(
                self._is_complete,
                "The documents are marked complete, even those with no pair, and count as gold. "
                "One that was skipped, or has an annotation that is not understood, stays open.",
            ),
        )
        return frame("prompt", column(*parts, margins=(14, 10)))

    def _show_items(self) -> None:
        current = next(at for at, item in enumerate(self._items) if item is self._item)
        self.files.show_rows(
            [
                (item.name, "cannot be read", "none")
                if item.contents.error
                else (item.name, item.contents.taken_for, _count_of(item.contents))
                for item in self._items
            ]
        )
        self.files.selectRow(current)
        if self.layout():
            of_a_system = self._item.of_a_system
            may_be_complete = any(item.contents.may_be_complete for item in self._readable)
            self._completeness.setVisible(may_be_complete and not of_a_system)
            may_be_a_systems = any(i.contents.has_pairs or i.contents.error for i in self._items)
            is_blind = self._session.curation.blind
            self.system.setVisible(of_a_system or (may_be_a_systems and not is_blind))
            self._show_owners()
            # A system's files replace its earlier pairs, so none of them may be left out.
            needed = len(self._items) if of_a_system else 1
            self.main_button.setEnabled(len(self._readable) >= needed)
            self._select(current)

    def _show_owners(self) -> None:
        contents = [item.contents for item in self._readable]
        self.is_own.setVisible(any(each.may_be_own for each in contents))
        others = (each for each in contents if not (each.may_be_own and self.is_own.isChecked()))
        names = sorted({name for each in others for name in each.annotators})
        whose = f"the decisions of {some(names)}" if names else "your decisions"
        self._owners.setText(f"The abbreviations that are annotated come in as {whose}.")

    def _select(self, position: int) -> None:
        self._item = item = self._items[position]
        contents, report = item.contents, item.contents.report
        without = report.without_abstract
        lacking = f", {without:,} without an abstract" if without else ""
        read_as = f"{item.name} is read as {contents.taken_for}: {_count_of(contents)}{lacking}."
        remarks = [*report.remarks, *(f"Will be skipped: {line}" for line in report.problems)]
        if len(remarks) > _REMARKS_SHOWN:
            remarks[_REMARKS_SHOWN - 1 :] = [f"… and {len(remarks) - _REMARKS_SHOWN + 1:,} more."]
        first = None if contents.error else contents.first
        for line, text in (
            (self._headline, "" if contents.error else read_as),
            (self._refusal, self._in_words(item, str(contents.error or ""))),
            (self._remarks, "" if contents.error else self._in_words(item, "\n".join(remarks))),
        ):
            line.setText(text)
            line.setVisible(bool(text))
        self._caption.setText(f"The first document: {first.id}" if first else "")
        self.first.setPlainText(_shown_of(first)[:_CHARACTERS_SHOWN] if first else "")
        self.format.setCurrentIndex(max(self.format.findData(item.format), 0))
        self.encoding.setCurrentIndex(max(self.encoding.findData(item.encoding), 0))
        for part in (self._encoding_label, self.encoding):
            part.setVisible(not item.is_pasted)
        self._choose_column.setVisible(isinstance(contents.error, UnclearColumn))
        needed = self.layout().minimumHeightForWidth(self.width())  # type: ignore[union-attr]
        self.resize(self.width(), max(self.height(), needed))

    @staticmethod
    def _in_words(item: ImportItem, message: str) -> str:
        """A reader's message without the file's folder, and with this dialog for the flags."""
        message = message.replace("say --format text", "choose “plain text” under Read as")
        message = message.replace("give --encoding", "choose another under Encoding")
        message = message.replace(" (--suggestions NAME)", "")
        message = message.partition("; give the name or number of one")[0]
        return message.replace(item.folder, "")

    def _take_format(self) -> None:
        self._item.format = self.format.currentData()
        self._look_again(self._item)

    def _take_system(self, is_chosen: bool) -> None:
        for item in self._items:
            item.of_a_system, item.contents = is_chosen, Contents()
        self._look_again(self._item)

    def _take_encoding(self) -> None:
        self._item.encoding = self.encoding.currentData()
        self._look_again(self._item)

    def _ask_column(self) -> None:
        def take(item: ImportItem, position: int) -> None:
            item.text_column = str(position + 1)
            self._look_again(item)

        if isinstance(unclear := self._item.contents.error, UnclearColumn):
            ask_column(self, self._item.name, unclear, partial(take, self._item))

    def _stop_counting(self) -> None:
        if self._counting:
            self._counting.cancel()

    def _look(self, item: ImportItem, *, to_the_end: bool) -> None:
        def done(contents: Contents) -> None:
            if not job.cancelled:
                item.contents = contents
                self._show_items()
                if not to_the_end and self._readable:
                    self.main_button.setFocus()
                self._count()

        self._stop_counting()
        self._counting = job = self._session.jobs.run(
            "Counting",
            lambda _, progress: item.look(progress, to_the_end=to_the_end),
            done,
            quiet=True,
        )

    def _look_again(self, item: ImportItem) -> None:
        self.main_button.setEnabled(False)
        item.contents = Contents()
        self._look(item, to_the_end=False)

    def _count(self) -> None:
        if item := next((item for item in self._items if not item.contents.is_counted), None):
            self._look(item, to_the_end=True)
