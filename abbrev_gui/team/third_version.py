"""Entering a version that no curator gave."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from abbrev_core.errors import AbbrevError
from abbrev_core.project.review.editor import PairEditor
from abbrev_core.project.team.adjudication import Case
from abbrev_core.records import Mention, Pair, extent
from abbrev_gui.commands import Commands
from abbrev_gui.editor.edge_buttons import EdgeButtons
from abbrev_gui.editor.keys import ACCEPT, CANCEL, SHAPING, SHAPING_BY_SELECTION
from abbrev_gui.session import Session
from abbrev_gui.tracks.alignment_view import AlignmentView
from abbrev_gui.tracks.marks import Marks
from abbrev_gui.tracks.text_view import TextView
from abbrev_gui.widgets.basics import label, row
from abbrev_gui.widgets.dialogs import Dialog, ask_text

Rule = Callable[[Sequence[Pair] | Mention], None]
_BUTTONS = {
    "set_long": "Long form",
    "set_short": "Short form",
    "add_fragment": "Fragment",
    "drop_fragment": "Drop",
    "swap": "Swap",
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
        ruling = case.disagreement.ruling
        offered = (ruling.pairs if ruling else (), *case.disagreement.pairs.values())
        first = next(pair for version in offered for pair in version)
        self.editor = editor = PairEditor(session.aligned, self._say, self._show)
        self._save = save
        self.view, self._alignment = TextView(), AlignmentView()
        self.view.selected.connect(editor.select)
        self.view.edge_dragged.connect(editor.drag_edge)
        keys = Commands((ACCEPT, CANCEL, *SHAPING, *SHAPING_BY_SELECTION))
        own = {"accept": self._confirm, "cancel": self._cancel}
        keys.bind(self, editor.commands() | own)
        self.edges = EdgeButtons(keys)
        self.resize(860, 600)
        self.present(
            label("Move an edge, or select words and say what they are. A adjudicates.", "muted"),
            self.view,
            row(self.edges, *(keys.button(name, text) for name, text in _BUTTONS.items()), None),
            self._alignment,
            action="Adjudicate",
            then=self._adjudicate,
            grow=self.view,
        )
        text = case.document.text
        pair = session.aligned(text, Pair.at(text, first.short_span, first.long_spans))
        editor.open(case.document, pair)
        self._show()
        self.view.scroll_to(extent(pair))

    def _adjudicate(self) -> None:
        assert self.editor.pair
        if not self.editor.may_save(self.editor.pair):
            raise AbbrevError(self.problem.text())
        self._save([self.editor.pair])

    def _cancel(self) -> None:
        if not self.editor.cancel():
            self.reject()

    def _say(self, message: str) -> None:
        self.problem.setText(message)
        self.problem.setVisible(bool(message))

    def _show(self) -> None:
        editor, document, pair = self.editor, self.editor.document, self.editor.pair
        assert pair
        self._say(editor.question)
        self.edges.show_edge(editor)
        marks = Marks([pair], pair, selection=editor.selection, edge=editor.edge)
        self.view.show_text(document.text, marks, document.blocks)
        self._alignment.show_pair(document.text, pair)
