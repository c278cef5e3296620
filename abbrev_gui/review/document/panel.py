"""The middle of the page: the text with its tracks, the large alignment, and the buttons."""

from bisect import bisect_right
from functools import lru_cache

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QMenu, QSplitter, QWidget

from abbrev_core.project.review import words
from abbrev_core.project.review.findings import Stop
from abbrev_core.project.review.review_state import ReviewState
from abbrev_core.records import Pair, extent
from abbrev_gui.commands import Commands
from abbrev_gui.editor.edge_buttons import EdgeButtons
from abbrev_gui.review.actions import remarking
from abbrev_gui.review.document import verdicts, wording
from abbrev_gui.review.document.find_bar import FindBar
from abbrev_gui.tracks.alignment_view import AlignmentView, summary_of
from abbrev_gui.tracks.legend import Legend
from abbrev_gui.tracks.marks import Marks
from abbrev_gui.tracks.text_view import TextView
from abbrev_gui.widgets.basics import ElidedLabel, KeyButton, column, frame, label, row, set_role

_uses_of = lru_cache(maxsize=1)(words.uses_of)
_BEYOND_THE_PART = 2000
_MENU = (
    "new_pair add_second set_short set_long add_fragment drop_fragment",
    "swap next_edge delete",
    "next_place place_alone accept_everywhere",
    "flag note history",
    "next_other find fold_alignment",
)


class DocumentPanel(QFrame):
    def __init__(self, state: ReviewState, commands: Commands) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._state, self._commands = state, commands
        self.text, self.alignment, self.find_bar = TextView(), AlignmentView(), FindBar()
        self.splitter = QSplitter(Qt.Orientation.Vertical, handleWidth=5)
        self.splitter.setProperty("role", "divided")
        self.splitter.addWidget(self.text)
        self.splitter.addWidget(self._alignment_part())
        self.standing, self.prompt = ElidedLabel(role="warning"), label(wrap=True)
        self._prompt_frame = frame("prompt", row(self.prompt, margins=(10, 5)))
        standing = row(self.standing, margins=(6, 0))
        parts = standing, self.find_bar, self.splitter, self._prompt_frame, self._buttons()
        self.setLayout(column(self._head(), *parts, spacing=2, margins=(8, 4), grow=self.splitter))
        self.text.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.text.customContextMenuRequested.connect(self._show_menu)

    def _head(self) -> QWidget:
        button = self._commands.button
        self.citation, self.page_number = ElidedLabel(role="small"), label(role="small")
        self.misses = button("next_miss", role="link")
        self._reopen = button("reopen", "✓ Complete · Reopen", "link")
        self._pubmed = button("pubmed", "PubMed", "link")
        self._list = button("list_abbreviations", "Abbreviations", "link")
        remarks = button("flag_document", "Flag", "link"), button("note_document", "Note", "link")
        links = self._list, self._pubmed, *remarks
        for link in links:
            link.hide_key()
        head = QWidget()
        parts = self.citation, self.page_number, self.misses, self._reopen, *links
        head.setLayout(row(*parts, spacing=2, margins=(6, 0), grow=self.citation))
        self.page_number.setContentsMargins(6, 0, 6, 0)
        return head

    def _alignment_part(self) -> QWidget:
        self.summary, part = ElidedLabel(role="small"), QWidget()
        fold = self._commands.button("fold_alignment", "Hide", "link")
        fold.hide_key()
        head = row(self.summary, Legend(misses=True), fold, grow=self.summary)
        part.setLayout(column(head, self.alignment, spacing=2, margins=(6, 0), grow=self.alignment))
        return part

    def _buttons(self) -> QWidget:
        button = self._commands.button
        self.accept, self.reject = button("accept", "Accept"), button("reject", "Reject")
        self.edges = EdgeButtons(self._commands)
        self.complete, self.add = button("complete", "Complete"), button("new_pair", "Add pair")
        more = KeyButton("More…")
        more.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        more.clicked.connect(
            lambda: self._show_menu(self.text.mapFromGlobal(more.mapToGlobal(QPoint())))
        )
        parts = self.accept, self.reject, self.edges, self.add, more
        buttons = QWidget()
        buttons.setLayout(row(*parts, None, self.complete, spacing=6, margins=(4, 2)))
        return buttons

    def _show_menu(self, point: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for section in _MENU:
            menu.addSeparator()
            menu.addActions([self._commands.actions[name] for name in section.split()])
        menu.popup(self.text.mapToGlobal(point))

    def show_state(self) -> None:
        state, document = self._state, self._state.document
        pair = self._current()
        self.show_marks()
        self.citation.setText(wording.citation(document))
        for widget, text in (
            (self.standing, wording.standing(document)),
            (self.misses, wording.miss_counter(state)),
        ):
            widget.setText(text)
            widget.setVisible(bool(text))
        self._pubmed.setVisible(bool(remarking.pubmed_address(document.document)))
        self._list.setVisible(state.is_long or bool(document.document.blocks))
        self._reopen.setVisible(document.review.complete)
        self.prompt.setText(wording.prompt(state))
        self._prompt_frame.setVisible(bool(self.prompt.text()))
        self._show_alignment(pair or next(iter(state.readings), None))
        self._show_buttons()

    def show_marks(self) -> None:
        state = self._state
        marks = self._marks(self._current())
        self.text.show_text(state.text, marks, state.document.document.blocks)

    def _current(self) -> Pair | None:
        """What is drawn as the current pair. Where it has been overruled, that is the ruling."""
        state = self._state
        if state.pair and not state.draft and not state.editor.is_changed:
            site = state.document.sites.get(state.pair.spans)
            is_complete = state.document.review.complete
            if site and site.state != "disputed" and (site.disagreement or is_complete):
                return verdicts.as_they_stand(state.document, state.pair)[0]
        return state.shown or state.pair

    def _marks(self, current: Pair | None) -> Marks:
        state, document = self._state, self._state.document
        # A long form can be in view while its short form is not.
        near = state.part[0] - _BEYOND_THE_PART, state.part[1] + _BEYOND_THE_PART
        focused = state.pair
        pairs = [pair for pair in document.pairs_between(*near) if pair is not focused]
        if document.sites:
            standing = {
                p.spans: p for pair in pairs for p in verdicts.as_they_stand(document, pair)
            }
            pairs = list(standing.values())
        if current:
            pairs = sorted([*pairs, current], key=lambda pair: pair.short_span)
        acronym = state.acronym
        stop = state.focus if isinstance(state.focus, Stop) and not state.draft else None
        uses = _uses_of(state.text, current.short_form) if current else acronym and acronym.spans
        return Marks(
            pairs=pairs,
            current=current,
            misses=[miss.span for miss in state.findings.misses_between(*near)],
            tinted=uses or (),
            selection=state.selection or self.find_bar.current or (stop.span if stop else None),
            edge=None
            if document.review.complete or (state.draft and state.selection)
            else state.editor.edge,
            hits=self.find_bar.hits,
        )

    def _show_alignment(self, pair: Pair | None) -> None:
        state = self._state
        if pair and not pair.alignment:
            pair = state.session.aligned(state.text, pair)
        self.alignment.show_pair(state.text, pair, wording.advice(state))
        waits = pair and not pair.alignment and not state.session.engine
        summary = summary_of(state.text, pair) if pair else ""
        summary = f"Reading 1: {summary}" if pair and state.stop else summary
        self.summary.setText("Aligned as soon as the model has loaded" if waits else summary)

    def _show_buttons(self) -> None:
        state = self._state
        self.accept.setEnabled(bool(state.pair or state.acronym or state.stop))
        self.reject.setEnabled(bool(state.pair or state.acronym or state.readings))
        self.edges.show_edge(state.editor)
        # The main button is the one that is most likely next.
        is_shaping = state.draft or state.editor.is_changed
        finishing = not is_shaping and (state.confirming or not state.document.open_pairs)
        set_role(self.accept, "" if finishing else "primary")
        set_role(self.complete, "primary" if finishing else "")
        done = "Next" if state.document.review.complete else "Complete"
        done = "Accept all" if state.confirming else done
        self.complete.setText(done if self.find_bar.isHidden() else "Next hit")

    def place_in_view(self) -> int:
        """Where the curator is reading: at the current item if it is in view, else at the top."""
        (top, bottom), focus = self.text.visible_span, self._state.focus
        start = extent(focus)[0] if isinstance(focus, Pair) else focus.span[0] if focus else top
        return start if top <= start < bottom else top

    def show_page_number(self) -> None:
        blocks = self._state.document.document.blocks
        number = bisect_right(blocks, self.place_in_view(), key=lambda block: block.span[0])
        page = blocks[max(number - 1, 0)].page if blocks else None
        self.page_number.setText(f"Page {page}" if page else "")
        self.page_number.setVisible(bool(page))
