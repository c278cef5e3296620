"""An open project: the tabs, the pages and the status bar."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from abbrev_core.errors import AbbrevError
from abbrev_core.project.documents.statistics import ProgressCounts, progress_counts
from abbrev_core.project.ledger.commands import next_label
from abbrev_core.project.models import versions
from abbrev_core.project.storage.values import MalformedValue
from abbrev_core.records import Pair, Span
from abbrev_core.wording import counted
from abbrev_gui.command_table import PAGES
from abbrev_gui.commands import Commands
from abbrev_gui.model.automatic import AutomaticTraining
from abbrev_gui.page import Page
from abbrev_gui.review.page import ReviewPage
from abbrev_gui.session import Session
from abbrev_gui.shell import help_sheets
from abbrev_gui.shell.status_bar import StatusBar
from abbrev_gui.widgets import dialogs
from abbrev_gui.widgets.basics import button, column, frame, label, one_line, row

if TYPE_CHECKING:
    from abbrev_gui.pairs.page import PairsPage
    from abbrev_gui.uses.page import UsesPage

# Counting waits for a pause in the typing.
_RECOUNT_MS = 250
_COUNTING = "Counting documents"


class Workspace(QWidget):
    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__()
        self.session, self.commands = session, commands
        self._bind()
        self.review = ReviewPage(session, commands)
        self._pages: dict[str, Page] = {"Review": self.review}
        self._stack = QStackedWidget()
        self._stack.addWidget(self.review)
        self.status = StatusBar(session, commands)
        self._retrain = commands.button("retrain", "Retrain")
        self._alarm_text = label(wrap=True)
        self._reopen = commands.button("reopen_project", "Open it again", "link")
        self._save_copy = commands.button("save_copy", role="link")
        remedies = (
            self._save_copy,
            self._reopen,
            button("Dismiss", lambda: self._show_alarm(""), "link"),
        )
        self.alarm = frame(
            "alarm", row(self._alarm_text, *remedies, margins=(20, 8), grow=self._alarm_text)
        )
        self.alarm.hide()
        parts = (self._header(), self.alarm, self._news(), self._stack, self.status)
        self.setLayout(column(*parts, spacing=0, grow=self._stack))

        self.training = AutomaticTraining(session)
        self._recount_soon = QTimer(self, singleShot=True, interval=_RECOUNT_MS)
        self._recount_soon.timeout.connect(self._recount_in_background)
        session.edited.connect(lambda _: self._recount_soon.start())
        session.reloaded.connect(self._recount)
        session.save_failed.connect(self._show_alarm)
        session.refused.connect(self._show_refusal)
        session.troubled.connect(lambda cause: self._show_alarm(cause, "Nothing can be saved."))
        session.revealed.connect(self._reveal)
        session.pair_revealed.connect(self._reveal_pair)
        session.uses_revealed.connect(self._reveal_uses)
        session.jobs.failed.connect(lambda job, why: dialogs.tell(self, f"{job} failed", why))
        self._recount()

    @property
    def page(self) -> Page:
        return self._pages[self.tabs.tabText(self.tabs.currentIndex())]

    def show_page(self, name: str) -> Page:
        self.session.turning.emit()
        if name not in self._pages:
            self._pages[name] = resolve_name(PAGES[name])(self.session, self.commands)
            self._stack.addWidget(self._pages[name])
        self.tabs.setCurrentIndex(list(PAGES).index(name))
        self._stack.setCurrentWidget(self._pages[name])
        self._pages[name].setFocus()
        return self._pages[name]

    def shut(self) -> str:
        """Gives what the curator must know of the closed file, or nothing."""
        self._recount_soon.stop()
        self.training.stop()
        with suppress(AbbrevError, MalformedValue):
            self.review.shut()
        for dialog in self.window().findChildren(dialogs.Dialog):
            dialog.reject()
        self.hide()
        return self.session.close()

    def _header(self) -> QWidget:
        self.tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.tabs.setAccessibleName("Pages")
        self.tabs.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for name in PAGES:
            self.tabs.addTab(name)
        self.tabs.currentChanged.connect(lambda index: self.show_page(self.tabs.tabText(index)))
        transfer = (
            self.commands.button("import_files", "Import"),
            self.commands.button("export", "Export"),
        )
        return frame("header", row(self.tabs, None, *transfer, self._retrain, margins=(12, 0)))

    def _news(self) -> QWidget:
        """Read now, before the suggestions of an earlier release are renewed."""
        text = label(versions.renewal_notice(self.session.store), wrap=True)
        dismiss = button("Dismiss", lambda: bar.hide(), "link")
        bar: QWidget = frame("header", row(text, dismiss, margins=(20, 8), grow=text))
        if not text.text():
            bar.hide()

        def show(news: str) -> None:
            text.setText(news)
            bar.show()

        self.session.recovered.connect(show)
        return bar

    def _bind(self) -> None:
        handlers: dict[str, Callable[[], object]] = {
            "undo": self._undo,
            "redo": partial(self.session.undo_or_redo, undoing=False),
            "guidelines": lambda: help_sheets.guidelines(self.session, self),
        }
        handlers |= {name: partial(self.show_page, name) for name in PAGES}
        for name, command in self.commands.rows.items():
            if command.function:
                handlers[name] = partial(self._call, command.function)
        self.commands.bind(self, handlers, anywhere=True)

    def _undo(self) -> None:
        if not self.page.drop_unsaved():
            self.session.undo_or_redo(undoing=True)

    def _call(self, function: str) -> None:
        resolve_name(function)(self.session, self)

    def _reveal(self, key: int, span: Span | None) -> None:
        self.show_page("Review")
        self.review.reveal(key, span)

    def _reveal_pair(self, pair: Pair) -> None:
        cast("PairsPage", self.show_page("Pairs")).reveal(pair)

    def _reveal_uses(self, short_form: str) -> None:
        cast("UsesPage", self.show_page("Uses")).reveal(short_form)

    def _show_alarm(self, cause: str, effect: str = "Your last change was not saved.") -> None:
        self._alarm_text.setText(f"{effect} {cause}")
        self._reopen.setVisible(bool(cause) and self.session.store.path.is_file())
        self._save_copy.show()
        self.alarm.setVisible(bool(cause))

    def _show_refusal(self, cause: str) -> None:
        self._show_alarm(f"{cause}.", "Nothing was changed.")
        self._reopen.hide()
        self._save_copy.hide()

    def _recount_in_background(self) -> None:
        """Counting a large project's documents would hold up the next key."""
        if self.session.jobs.is_running(_COUNTING):
            self._recount_soon.start()
        else:
            self.session.jobs.run(
                _COUNTING,
                lambda store, _: progress_counts(store),
                self._recount,
                failed=lambda _: None,
                quiet=True,
            )

    def _recount(self, counts: ProgressCounts | None = None) -> None:
        store, curator = self.session.store, self.session.curation.curator
        new = versions.new_decisions(store)
        self._retrain.setText(f"Retrain: {counted(new, 'new decision')}" if new else "Retrain")
        for name in ("undo", "redo"):
            step = next_label(store, curator, undoing=name == "undo") or ""
            words = f"{name.capitalize()} {one_line(step)[:40]}".strip()
            self.commands.actions[name].setText(words.replace("&", "&&"))
        self.status.show_counts(counts or progress_counts(store))
