"""The two arrows, and between them the name of the edge that they move."""

from PySide6.QtWidgets import QWidget

from abbrev_core.project.review.editor import PairEditor
from abbrev_gui.commands import Commands
from abbrev_gui.widgets.basics import row


class EdgeButtons(QWidget):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        left, right = commands.button("edge_left", "←"), commands.button("edge_right", "→")
        left.hide_key()
        right.hide_key()
        self.name = commands.button("next_edge", "Start of fragment 1", "link")
        # Or the arrows would move away under the pointer.
        self.name.ensurePolished()
        self.name.setMinimumWidth(self.name.sizeHint().width())
        self.setLayout(row(left, self.name, right, spacing=2))

    def show_edge(self, editor: PairEditor) -> None:
        self.setEnabled(editor.pair is not None)
        self.name.setText(editor.edge_name)
