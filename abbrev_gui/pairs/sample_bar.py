"""The bar above the sure pairs, where a random sample can vouch for most of them."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QDoubleSpinBox, QFrame

from abbrev_core.project.ledger.commands import Notice
from abbrev_core.project.ledger.indexes import PlaceState
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.screening import table, vouching
from abbrev_core.project.screening.sure_sample import SureSample
from abbrev_core.project.store import Store
from abbrev_core.wording import counted
from abbrev_gui.commands import Commands
from abbrev_gui.pairs.table_panel import TablePanel
from abbrev_gui.session import Session
from abbrev_gui.widgets.basics import column, label, row

_WEIGHING = "Weighing the sample"
_RETRY_MS = 50
_UNDER_WAY = "These rows were drawn at random, and speak for all the others. Judge each with care."
_FLAGGED = "The sample cannot go without its flagged rows. Enter lists them, for you to decide."


class SampleBar(QFrame):
    accepted = Signal(Notice)

    def __init__(self, session: Session, commands: Commands, panel: TablePanel) -> None:
        super().__init__()
        self._session, self._table = session, panel
        # What the bar shows, and whether the project has stayed as it was since.
        self.sample: SureSample | None = None
        self.is_current = False
        self._is_wanted, self._changes = False, 0
        # The spellings of the rows that were listed to be judged.
        self._listed: set[str] = set()
        self.words = label(wrap=True)
        # The table must not move under the curator's eyes when the words change.
        self.words.setMinimumHeight(2 * self.words.fontMetrics().lineSpacing())
        self.precision = QDoubleSpinBox(
            decimals=1, suffix="%", minimum=90, maximum=99.5, singleStep=0.5
        )
        self.precision.setKeyboardTracking(False)
        self.precision.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.precision.setAccessibleName("Precision wanted")
        self._accept = commands.button("go_on", role="primary")
        self._judge = commands.button("judge_sample")
        self._errors = commands.button("sample_errors", "Look at those rejected")
        self._all = commands.button("step_1", "List all")
        wanted = label("Precision wanted", "muted"), self.precision
        buttons = row(self._accept, self._judge, self._errors, self._all, None, *wanted, spacing=6)
        self.setProperty("role", "card")
        self.setLayout(column(self.words, buttons, spacing=6, margins=(14, 10)))
        self.hide()

        self._weigh_soon = QTimer(self, singleShot=True)
        self._weigh_soon.timeout.connect(self._weigh)
        self.precision.valueChanged.connect(self._ask_for)
        session.edited.connect(lambda _: self._follow_edit())
        for news in (session.reloaded, session.undone_or_redone, panel.decider.exhausted):
            news.connect(lambda *_: self._renew())

    def set_wanted(self, is_wanted: bool) -> None:
        self._is_wanted, self._listed = is_wanted, set()
        self.setVisible(is_wanted and self.sample is not None)
        self._renew()

    def _renew(self) -> None:
        self._changes += 1
        self.is_current = False
        self._weigh_soon.start(0)

    def _follow_edit(self) -> None:
        """Weighing goes through every place, so it waits until the listed rows are decided."""
        self._changes += 1
        self.is_current = False
        if self._is_wanted and not self._table.has_work():
            self._renew()

    def go_on(self) -> bool:
        """What Enter does while there is a sample. False if that is left to the page."""
        if self.precision.hasFocus():
            self._table.take_focus()
        elif not (self._is_wanted and self.sample):
            return False
        elif self._table.chosen and self._table.has_work() and not self.sample.vouches:
            self._session.say("Rows of the sample are still open")
        elif not self.is_current:
            # Nothing is accepted that the bar has not offered.
            self._renew()
        elif self.sample.vouches:
            self.is_current = False
            self._session.say("Accepting the other sure pairs…")
            self._session.write(vouching.accept_rest, self.accepted.emit, slow=True)
        elif self.sample.due and (self.sample.is_promising or self._has_open_rows()):
            self.list_sample()
        elif self._table.chosen:
            self._table.show_listing("sure")
            self.set_wanted(True)
        else:
            return False
        return True

    def list_sample(self) -> None:
        def drawn(curation: Curation) -> list[str]:
            vouching.draw(curation.store)
            found = vouching.offer(curation.store)
            return found.sample.due if found else []

        if self._is_wanted and self.sample and self.sample.due:
            self._session.write(drawn, partial(self._list, "suggested"))

    def list_errors(self) -> None:
        if self._is_wanted and self.sample:
            self._list("rejected", self.sample.errors)

    def _list(self, state: PlaceState, spellings: list[str]) -> None:
        session = self._session
        rows = partial(
            table.rows_spelt, session.store, spellings, state, session.curation.curator.id
        )
        if not self._is_wanted:
            return
        if rows():
            self._listed = set(spellings)
            self._table.show_listing("sure", chosen=rows)
            self._table.take_focus()
            self._renew()
        else:
            session.say("There is no such row")

    def _ask_for(self, percent: float) -> None:
        self._session.write(
            lambda curation: vouching.ask_for(curation.store, round(percent / 100, 3)),
            lambda _: self._renew(),
        )

    def _weigh(self) -> None:
        def weigh(store: Store, progress: object) -> SureSample | None:
            found = vouching.offer(store)
            # The slow part of the sample is worked out here, off the window's thread.
            return found.sample if found and str(found.sample) else None

        if self._session.jobs.is_running(_WEIGHING) or self._session.is_saving:
            self._weigh_soon.start(_RETRY_MS)
        elif self._is_wanted:
            self._session.jobs.run(_WEIGHING, weigh, partial(self._show, self._changes), quiet=True)

    def _has_open_rows(self) -> bool:
        rows = self.sample.rows if self.sample and self._listed else ()
        return any(each.is_open and each.spelling in self._listed for each in rows)

    def _show(self, changes: int, sample: SureSample | None) -> None:
        if not self._is_wanted:
            return
        self.sample, self.is_current = sample, changes == self._changes
        if sample:
            self._describe(sample)
        self.setVisible(sample is not None)

    def _describe(self, sample: SureSample) -> None:
        if not self.precision.hasFocus():
            self.precision.blockSignals(True)
            self.precision.setValue(100 * sample.asked)
            self.precision.blockSignals(False)
        is_under_way = self._has_open_rows() and not sample.vouches
        words = _UNDER_WAY if self._table.has_work() else _FLAGGED
        self.words.setText(words if is_under_way else str(sample))
        self._accept.setText(f"Accept the other {counted(sample.rows_left, 'row')}")
        self._accept.setVisible(sample.vouches)
        more = "more row" if sample.judged else "random row"
        self._judge.setText(f"Judge {counted(len(sample.due), more)}")
        self._judge.setVisible(bool(sample.due) and not is_under_way)
        self._errors.setVisible(bool(sample.errors) and not is_under_way)
        self._all.setVisible(bool(self._table.chosen))
