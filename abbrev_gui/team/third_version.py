"""Entering a version that no curator gave."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from abbrev_core.errors import AbbrevError
from abbrev_core.project.review import reshaping, words
from abbrev_core.project.team.adjudication import Case
from abbrev_core.records import Mention, Pair, Span, edges, extent
from abbrev_gui.commands import Commands
from abbrev_gui.session import Session
from abbrev_gui.team.keys import SHAPING
from abbrev_gui.tracks.alignment_view import AlignmentView
from abbrev_gui.tracks.marks import Marks
from abbrev_gui.tracks.text_view import TextView
from abbrev_gui.widgets.basics import label, row
from abbrev_gui.widgets.dialogs import Dialog, ask_text

Rule = Callable[[Sequence[Pair] | Mention], None]
_BUTTONS = {
    "set_long": "Long form",
    "set_short": "Short form",
    "add_fragment": "Add fragment",
    "drop_fragment": "Drop fragment",
    "swap": "Swap",
    "next_edge": "Next edge",
}


def ask(parent: QWidget, session: Session, case: Case, rule: Rule) -> None:
    def save_sense(expansion: str) -> None:
        if not expansion:
            raise AbbrevError("Type what it stands for")
        use = Mention(case.short_form, case.disagreement.site, status="corrected")
        is_unclear = expansion == "?"
        rule(replace(use, expansion=None if is_unclear else expansion, cannot_tell=is_unclear))

    if case.kind == "sense":
        question = f"What does {case.short_form} stand for here? Type ? if one cannot tell."
        ask_text(parent, "Another version", question, save_sense, action="Adjudicate")
    else:
        PairDialog(parent, session, case, rule)


class PairDialog(Dialog):
    def __init__(
        self, parent: QWidget, session: Session, case: Case, save: Callable[[list[Pair]], None]
    ) -> None:
        super().__init__(parent, "Another version", 860)
        self._session, self._text = session, case.document.text
        ruling = case.disagreement.ruling
        offered = (ruling.pairs if ruling else (), *case.disagreement.pairs.values())
        first = next(pair for version in offered for pair in version)
        self._pair = Pair.at(self._text, first.short_span, first.long_spans)
        self._edge = reshaping.far_edge(first)
        self._selection: Span | None = None
        self.view, self._alignment = TextView(), AlignmentView()
        self.view.selected.connect(self._select)
        self.view.edge_dragged.connect(self._drag_edge)
        keys = Commands(SHAPING)
        keys.bind(self, self._handlers())
        self.resize(860, 600)
        self.present(
            label("Move the edge with ← and →, or select words and say what they are.", "muted"),
            self.view,
            row(*(keys.button(name, text) for name, text in _BUTTONS.items()), None),
            self._alignment,
            action="Adjudicate",
            then=lambda: save([self._pair]),
            grow=self.view,
        )
        self._become(self._pair)
        self.view.scroll_to(extent(self._pair))

    def _handlers(self) -> dict[str, Callable[[], object]]:
        text = self._text
        shapes: dict[str, Callable[[Pair], Pair | None]] = {
            "set_short": lambda pair: reshaping.pair_of(text, self._selection, pair.long_spans),
            "set_long": lambda pair: reshaping.pair_of(text, pair.short_span, [self._selection]),
            "swap": partial(reshaping.swapped, text),
            "add_fragment": lambda pair: reshaping.with_fragment(text, pair, self._selection),
            "drop_fragment": lambda pair: reshaping.without(
                text, pair, self._selection or pair.spans[self._edge // 2 or -1]
            ),
        }
        return {name: partial(self._reshape, shape) for name, shape in shapes.items()} | {
            "edge_left": partial(self._move, -1, by_word=True),
            "edge_right": partial(self._move, 1, by_word=True),
            "nudge_left": partial(self._move, -1, by_word=False),
            "nudge_right": partial(self._move, 1, by_word=False),
            "next_edge": partial(self._step_edge, 1),
            "previous_edge": partial(self._step_edge, -1),
        }

    def _reshape(self, shape: Callable[[Pair], Pair | None]) -> None:
        if pair := shape(self._pair):
            self._edge, self._selection = reshaping.far_edge(pair), None
        self._become(pair)

    def _move(self, direction: int, *, by_word: bool) -> None:
        self._become(
            reshaping.moved(self._text, self._pair, self._edge, direction, by_word=by_word)
        )

    def _step_edge(self, direction: int) -> None:
        self._edge = (self._edge + direction) % len(edges(self._pair))
        self._become(self._pair)

    def _drag_edge(self, edge: int, offset: int, exact: bool, let_go: bool) -> None:
        offset = words.nearest_edge(self._text, offset, is_end=bool(edge % 2), by_word=not exact)
        self._edge = edge
        self._become(reshaping.with_edge(self._text, self._pair, edge, offset))

    def _select(self, start: int, end: int, exact: bool) -> None:
        span = words.trimmed(self._text, (start, end))
        self._selection = words.whole_words(self._text, span) if span and not exact else span
        self._become(self._pair)

    def _become(self, pair: Pair | None) -> None:
        self.problem.setText("That would leave no pair. Select words, or choose another edge.")
        self.problem.setVisible(pair is None)
        pair = self._pair = self._session.aligned(self._text, pair or self._pair)
        marks = Marks([pair], pair, selection=self._selection, edge=self._edge)
        self.view.show_text(self._text, marks)
        self._alignment.show_pair(self._text, pair)
