"""The open document's text, cards and outline, kept in step with the state and with each other."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QSplitter

from abbrev_core.project.review.review_state import ReviewState
from abbrev_gui import theme
from abbrev_gui.commands import Commands
from abbrev_gui.review.actions import correcting, pointing
from abbrev_gui.review.document.cards import CardWriter
from abbrev_gui.review.document.outline import Outline
from abbrev_gui.review.document.panel import DocumentPanel
from abbrev_gui.widgets.basics import one_line
from abbrev_gui.widgets.card_list import CardList

# In line heights, so that larger letters get wider cards.
_NARROWEST_CARDS = 14
_STEP_MS, _PAUSE_MS, _LONG_PAUSE_MS = 1, 40, 300


class DocumentView(QSplitter):
    def __init__(self, state: ReviewState, commands: Commands) -> None:
        super().__init__(handleWidth=8)
        self._state, self._writer, self._shown_key = state, CardWriter(state, commands), 0
        self.panel, self.cards = DocumentPanel(state, commands), CardList("Pairs and acronyms")
        self.outline = Outline()
        self.addWidget(self.panel)
        self.addWidget(self.cards)
        self._fit_cards()
        self.text, self.find_bar = text, find_bar = self.panel.text, self.panel.find_bar
        self.cards.setFocusProxy(text)
        text.explain = partial(pointing.explain, state)
        text.clicked.connect(partial(pointing.click, state))
        text.selected.connect(state.editor.select)
        text.edge_dragged.connect(partial(correcting.drag_edge, state))
        text.scrolled.connect(self._follow_scrolling)
        state.show = self._follow_state
        self._steps: Iterator[None] = iter(())
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self._look_further)
        find_bar.changed.connect(self._show_hit)
        find_bar.left.connect(self.stop_finding)
        self.outline.chosen.connect(self._go_to_heading)

    @property
    def is_finding(self) -> bool:
        return not self.find_bar.isHidden()

    def start_finding(self, sought: str = "") -> None:
        if selection := self._state.selection:
            sought = one_line(self._state.text[slice(*selection)])
            self._state.select(None)
        self.find_bar.open(self._state.text, self.text.visible_span[0], sought)
        self.find_bar.field.selectAll()
        self.find_bar.field.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def step_hit(self, direction: int, sought: str = "") -> None:
        if self.is_finding:
            self.find_bar.step(direction)
        else:
            after = self._state.selection[1] if self._state.selection else self.text.visible_span[0]
            self._state.select(None)
            self.find_bar.open(self._state.text, after, sought)

    def stop_finding(self) -> None:
        """The hit stays selected, so that N can start a pair from it."""
        hit = self.find_bar.current
        self.text.setFocus()
        self.find_bar.shut()
        if hit and not (self._state.draft or self._state.editor.is_changed):
            # The keys must not join the hit to a pair or a miss that has been left behind.
            self._state.go_to(None)
            self._state.place = hit[0]
        self._state.select(hit)

    def step_section(self, direction: int) -> None:
        sections, top = self.outline.sections, self.text.visible_span[0]
        beyond = (s for s in sections[::direction] if (s.start - top) * direction > 0)
        if section := next(beyond, None):
            self._go_to_heading(section.start)
        else:
            self._state.say("No further section" if sections else "This document has no headings")

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.count() == 2:
            self._fit_cards()

    def _fit_cards(self) -> None:
        self.cards.setMinimumWidth(min(_NARROWEST_CARDS * QFontMetrics(theme.font()).height(), 400))

    def _go_to_heading(self, offset: int) -> None:
        """The first open pair in view becomes current, so that A decides nothing out of sight."""
        state = self._state
        if not state.editor.may_leave():
            return
        self.text.put_at_top(offset)
        visible = range(offset, self.text.visible_span[1])
        state.go_to(next((p for p in state.document.questions if p.short_span[0] in visible), None))
        state.place = offset - 1
        self.outline.mark(offset)

    def shut(self) -> None:
        self._pause.stop()

    def _follow_state(self, moved: bool) -> None:
        self._look_further_soon()
        self._show_state()
        if moved:
            self._bring_into_view()

    def _look_further_soon(self) -> None:
        """What takes longer than a key may is worked out in a pause."""
        state = self._state
        self._steps = state.acronyms.preparing(state.document, state.part)
        self._pause.start(_LONG_PAUSE_MS if state.is_long else _PAUSE_MS)

    def _look_further(self) -> None:
        for _ in self._steps:
            # A key that has come meanwhile goes first.
            self._pause.start(_STEP_MS)
            return
        self._state.find_acronyms()
        self._writer.count_elsewhere()
        self._show_state()

    def _show_state(self) -> None:
        if self._shown_key != (key := self._state.document.key):
            self._shown_key = key
            if self.find_bar.field.hasFocus():
                self.text.setFocus()
            self.find_bar.shut()
        self.outline.show_document(self._state.document)
        self.panel.show_state()
        self.cards.show_cards(self._writer.cards())

    def _show_hit(self) -> None:
        self.panel.show_state()
        if hit := self.find_bar.current:
            self.text.scroll_to(hit)

    def _bring_into_view(self) -> None:
        if self.is_finding:
            # The curator has gone back to the pairs.
            self.text.setFocus()
            self.find_bar.shut()
            self.panel.show_state()
        if span := self._state.span:
            self.text.scroll_to(span)
        self._show_place()
        self.cards.scroll_to_current()

    def _show_place(self) -> None:
        self.outline.mark(self.panel.place_in_view())
        self.panel.show_page_number()

    def _follow_scrolling(self) -> None:
        top, bottom = self.text.visible_span
        self._show_place()
        if self._state.look_at((top, bottom)):
            self._look_further_soon()
            self.panel.show_marks()
            self.cards.show_cards(self._writer.cards())
            rows = (row for row, offset in self._writer.offsets.items() if offset >= top)
            row = next(rows, 0)
            self.cards.put_at_top(row if row > 1 else 0)
