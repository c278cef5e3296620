"""The middle of the page: the text with its tracks, the large alignment, and the buttons."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QSplitter, QWidget

from abbrev_core.project.documents.sheet import Sheet
from abbrev_core.wording import counted
from abbrev_gui.commands import Commands
from abbrev_gui.review import remarking
from abbrev_gui.review.cards import remark_text
from abbrev_gui.review.desk import Desk
from abbrev_gui.review.findings import Stop, uses_of
from abbrev_gui.tracks.alignment_view import AlignmentView, summary_of
from abbrev_gui.tracks.legend import Legend
from abbrev_gui.tracks.marks import Marks
from abbrev_gui.tracks.text_view import TextView
from abbrev_gui.widgets.basics import (
    ElidedLabel,
    KeyButton,
    card,
    frame,
    label,
    one_line,
    row,
    set_role,
)


def _citation(sheet: Sheet) -> str:
    meta = sheet.document.meta
    parts = (sheet.document.id, meta.get("year"), meta.get("journal"), meta.get("note"))
    return " · ".join(str(part) for part in parts if part)


def _standing(sheet: Sheet) -> str:
    """What has been said of the abstract as a whole."""
    excluded = [f"Excluded: {r.excluded}" for r in sheet.document.reviews if r.excluded is not None]
    remarks = [
        remark_text(remark) if sheet.is_own(review) else f"{review.curator}: {remark_text(remark)}"
        for review in sheet.document.reviews
        for remark in review.remarks
        if not (remark.spans and sheet.is_own(review) and sheet.pair_at(remark.spans))
    ]
    return " · ".join(filter(None, ("Removed" * sheet.removed, *excluded, *remarks)))


def _prompt(desk: Desk) -> str:
    if desk.confirming:
        count = len(desk.sheet.open_pairs)
        still = f"{counted(count, 'suggestion')} {'is' if count == 1 else 'are'} still open."
        return f"{still} Enter again accepts {'it' if count == 1 else 'them'}; Esc goes back."
    if desk.draft and desk.selection:
        return "N adds the pair with the selection as its other form."
    if desk.draft:
        return "A adds it as shown. Or take a reading, move an edge, or select the other form."
    if desk.selection and desk.pair:
        name = one_line(desk.pair.short_form)[:20]
        return f"N starts a new pair. For {name}: S short form, L long form, F fragment."
    return "N starts a pair from the selection." if desk.selection else ""


def _advice(desk: Desk) -> str:
    if desk.acronym:
        return f"No pair defines {desk.acronym.text} here.\nIf the text does define it, press N."
    if isinstance(desk.focus, Stop):
        return "No pair was suggested here.\nN starts one; Tab goes on."
    if desk.sheet.review.complete:
        return "This abstract is complete."
    return (
        "Tab visits each bracket and acronym that could be a miss.\nEnter completes the abstract."
    )


def _marks(desk: Desk) -> Marks:
    shown, acronym = desk.preview or desk.pair, desk.acronym
    pairs = [pair for pair in desk.sheet.pairs if pair is not desk.pair]
    stops = desk.findings.stops
    unlikely = {stop.span for stop in stops if stop.site and not stop.site.readings}
    stop = desk.focus if isinstance(desk.focus, Stop) and not desk.draft else None
    return Marks(
        pairs=sorted([*pairs, shown], key=lambda pair: pair.short_span) if shown else pairs,
        current=shown,
        misses=[stop.span for stop in stops if stop.span not in unlikely],
        tinted=uses_of(desk.text, shown.short_form) if shown else acronym.spans if acronym else (),
        selection=desk.selection or (stop.span if stop else None),
        edge=desk.edge,
    )


class SheetPanel(QSplitter):
    def __init__(self, desk: Desk, commands: Commands) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=10)
        self._desk, self._commands = desk, commands
        self.text, self.alignment = TextView(), AlignmentView()
        self.addWidget(self._text_card())
        self.addWidget(self._alignment_card())
        self.setStretchFactor(0, 1)
        self.text.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.text.customContextMenuRequested.connect(self._show_menu)

    def _text_card(self) -> QWidget:
        button = self._commands.button
        self.citation, self.standing = ElidedLabel(role="small"), ElidedLabel(role="warning")
        self._pubmed = button("pubmed", "PubMed", "link")
        self._reopen = button("reopen", "✓ Complete · Reopen", "link")
        links = (button("flag_abstract", "Flag", "link"), button("note_abstract", "Note", "link"))
        for link in links:
            link.hide_key()
        self.prompt, self._legend = label(wrap=True), Legend(misses=True)
        self._prompt_frame = frame("prompt", row(self.prompt, margins=(10, 5)))
        head = row(self.citation, self._reopen, self._pubmed, *links, spacing=2, grow=self.citation)
        head.setContentsMargins(6, 0, 0, 0)
        self.standing.setContentsMargins(6, 0, 0, 0)
        return card(
            head, self.standing, self.text, self._legend, self._prompt_frame, grow=self.text
        )

    def _alignment_card(self) -> QWidget:
        button = self._commands.button
        self.summary = ElidedLabel(role="small")
        self.accept, self.reject = button("accept"), button("reject", "Reject")
        self._arrows = button("edge_left", "←"), button("edge_right", "→")
        for arrow in self._arrows:
            arrow.hide_key()
        self.complete = button("complete", "Complete")
        self.add = button("new_pair", "Add pair")
        more = KeyButton("More…")
        more.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        more.clicked.connect(
            lambda: self._show_menu(self.text.mapFromGlobal(more.mapToGlobal(QPoint())))
        )
        arrows = row(*self._arrows, spacing=2)
        return card(
            row(label("Alignment", "heading"), self.summary, spacing=14, grow=self.summary),
            self.alignment,
            row(self.accept, self.reject, arrows, self.add, more, None, self.complete, spacing=6),
            grow=self.alignment,
        )

    def _show_menu(self, point: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for section in (
            "new_pair set_short set_long add_fragment drop_fragment",
            "swap next_edge delete",
            "accept_everywhere reject_everywhere",
            "flag note history",
        ):
            menu.addSeparator()
            menu.addActions([self._commands.actions[name] for name in section.split()])
        menu.popup(self.text.mapToGlobal(point))

    def show_desk(self) -> None:
        desk, sheet = self._desk, self._desk.sheet
        self.text.show_text(desk.text, _marks(desk))
        self.citation.setText(_citation(sheet))
        self.standing.setText(_standing(sheet))
        self.standing.setVisible(bool(self.standing.text()))
        self._pubmed.setVisible(bool(remarking.pubmed_address(sheet.document)))
        self._reopen.setVisible(sheet.review.complete)
        self.prompt.setText(_prompt(desk))
        self._legend.setVisible(not self.prompt.text())
        self._prompt_frame.setVisible(bool(self.prompt.text()))

        pair = desk.preview or desk.pair
        if pair and not pair.alignment:
            pair = desk.session.aligned(desk.text, pair)
        self.alignment.show_pair(desk.text, pair, _advice(desk))
        waits = pair and not pair.alignment and not desk.session.engine
        summary = summary_of(desk.text, pair) if pair else ""
        self.summary.setText("Aligned as soon as the model has loaded" if waits else summary)
        self._show_buttons()

    def _show_buttons(self) -> None:
        desk = self._desk
        self.accept.setEnabled(bool(desk.pair or desk.acronym or desk.readings))
        self.reject.setEnabled(bool(desk.pair or desk.acronym))
        for arrow in self._arrows:
            arrow.setEnabled(desk.pair is not None)
        # The main button is the one that is most likely next.
        finishing = not desk.draft and (desk.confirming or not desk.sheet.open_pairs)
        set_role(self.accept, "" if finishing else "primary")
        set_role(self.complete, "primary" if finishing else "")
        done = "Next" if desk.sheet.review.complete else "Complete"
        self.complete.setText("Accept all" if desk.confirming else done)
