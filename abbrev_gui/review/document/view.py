"""The open document's text, cards and outline, kept in step with the desk and with each other."""

from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QSplitter

from abbrev_gui import theme
from abbrev_gui.commands import Commands
from abbrev_gui.review.actions import correcting, pointing
from abbrev_gui.review.document.cards import CardWriter
from abbrev_gui.review.document.outline import Outline
from abbrev_gui.review.document.panel import DocumentPanel
from abbrev_gui.review.state.desk import Desk
from abbrev_gui.widgets.basics import one_line
from abbrev_gui.widgets.card_list import CardList

# In line heights, so that larger letters get wider cards.
_NARROWEST_CARDS = 14


class DocumentView(QSplitter):
    def __init__(self, desk: Desk, commands: Commands) -> None:
        super().__init__(handleWidth=8)
        self._desk, self._writer, self._shown_key = desk, CardWriter(desk, commands), 0
        self.panel, self.cards = DocumentPanel(desk, commands), CardList("Pairs and acronyms")
        self.outline = Outline()
        self.addWidget(self.panel)
        self.addWidget(self.cards)
        self._fit_cards()
        self.text, self.find_bar = text, find_bar = self.panel.text, self.panel.find_bar
        self.cards.setFocusProxy(text)
        text.explain = partial(pointing.explain, desk)
        text.clicked.connect(partial(pointing.click, desk))
        text.selected.connect(partial(pointing.drag_over, desk))
        text.edge_dragged.connect(partial(correcting.drag_edge, desk))
        text.scrolled.connect(self._follow_scrolling)
        desk.changed.connect(self._show_desk)
        desk.moved.connect(self._bring_into_view)
        find_bar.changed.connect(self._show_hit)
        find_bar.left.connect(self.stop_finding)
        self.outline.chosen.connect(self._go_to_heading)

    @property
    def is_finding(self) -> bool:
        return not self.find_bar.isHidden()

    def start_finding(self, sought: str = "") -> None:
        if selection := self._desk.selection:
            sought = one_line(self._desk.text[slice(*selection)])
            self._desk.select(None)
        self.find_bar.open(self._desk.text, self.text.visible_span[0], sought)
        self.find_bar.field.selectAll()
        self.find_bar.field.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def step_hit(self, direction: int, sought: str = "") -> None:
        if self.is_finding:
            self.find_bar.step(direction)
        else:
            after = self._desk.selection[1] if self._desk.selection else self.text.visible_span[0]
            self._desk.select(None)
            self.find_bar.open(self._desk.text, after, sought)

    def stop_finding(self) -> None:
        """The hit stays selected, so that N can start a pair from it."""
        hit = self.find_bar.current
        self.text.setFocus()
        self.find_bar.shut()
        if hit and not self._desk.draft:
            # The keys must not join the hit to a pair or a miss that has been left behind.
            self._desk.go_to(None)
            self._desk.place = hit[0]
        self._desk.select(hit)

    def step_section(self, direction: int) -> None:
        sections, top = self.outline.sections, self.text.visible_span[0]
        beyond = (s for s in sections[::direction] if (s.start - top) * direction > 0)
        if section := next(beyond, None):
            self._go_to_heading(section.start)
        else:
            self._desk.say("No further section" if sections else "This document has no headings")

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.count() == 2:
            self._fit_cards()

    def _fit_cards(self) -> None:
        self.cards.setMinimumWidth(min(_NARROWEST_CARDS * QFontMetrics(theme.font()).height(), 400))

    def _go_to_heading(self, offset: int) -> None:
        """The first open pair in view becomes current, so that A decides nothing out of sight."""
        desk = self._desk
        self.text.put_at_top(offset)
        visible = range(offset, self.text.visible_span[1])
        desk.go_to(next((p for p in desk.sheet.questions if p.short_span[0] in visible), None))
        desk.place = offset - 1
        self.outline.mark(offset)

    def _show_desk(self) -> None:
        if self._shown_key != (key := self._desk.sheet.key):
            self._shown_key = key
            if self.find_bar.field.hasFocus():
                self.text.setFocus()
            self.find_bar.shut()
        self.outline.show_sheet(self._desk.sheet)
        self.panel.show_desk()
        self.cards.show_cards(self._writer.cards())

    def _show_hit(self) -> None:
        self.panel.show_desk()
        if hit := self.find_bar.current:
            self.text.scroll_to(hit)

    def _bring_into_view(self) -> None:
        if self.is_finding:
            # The curator has gone back to the pairs.
            self.text.setFocus()
            self.find_bar.shut()
            self.panel.show_desk()
        if span := self._desk.span:
            self.text.scroll_to(span)
        self._show_place()
        self.cards.scroll_to_current()

    def _show_place(self) -> None:
        self.outline.mark(self.panel.place_in_view())
        self.panel.show_page_number()

    def _follow_scrolling(self) -> None:
        top, bottom = self.text.visible_span
        self._show_place()
        if self._desk.look_at((top, bottom)):
            self.panel.show_marks()
            self.cards.show_cards(self._writer.cards())
            rows = (row for row, offset in self._writer.offsets.items() if offset >= top)
            row = next(rows, 0)
            self.cards.put_at_top(row if row > 1 else 0)
