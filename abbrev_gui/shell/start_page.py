"""What shows while no project is open."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLayout, QWidget

from abbrev_core.paths import resource_path
from abbrev_gui import preferences
from abbrev_gui.commands import Commands
from abbrev_gui.widgets.basics import ElidedLabel, button, column, frame, label, row


class StartPage(QWidget):
    def __init__(
        self,
        commands: Commands,
        open_project: Callable[[Path], object],
        try_examples: Callable[[], object],
        start_from_files: Callable[[], object],
    ) -> None:
        super().__init__()
        icon = label()
        icon.setPixmap(QIcon(str(resource_path("window/icon.svg"))).pixmap(56, 56))
        name = column(
            label("Abbrev Curator", "title"),
            label("Find, review and export the abbreviations in biomedical text.", "muted"),
            spacing=2,
        )
        choices = (
            (button("Try the examples", try_examples, "primary"), "Twelve invented abstracts"),
            (
                button("Start from files…", start_from_files),
                "PubMed and other exports, tables, papers",
            ),
            (commands.button("new_project"), "An empty one, to import or fetch into"),
            (commands.button("open_project"), "Yours, or one that was assigned to you"),
        )
        for choice, _ in choices:
            choice.setFixedWidth(210)
        body = column(
            row(icon, name, None, spacing=16),
            column(
                *(row(choice, label(use, "muted"), None, spacing=16) for choice, use in choices)
            ),
            self._recent(open_project),
            label("You can also drop files or a project anywhere on this window.", "small"),
            spacing=24,
            margins=(40, 34),
        )
        panel = frame("card", body)
        panel.setMinimumWidth(640)
        self.setLayout(column(None, row(None, panel, None), None))

    @staticmethod
    def _recent(open_project: Callable[[Path], object]) -> QLayout:
        lines = []
        for path in preferences.recent_projects():
            place = ElidedLabel(str(path.parent), "small")
            link = button(path.stem[:50], partial(open_project, path), "link")
            lines.append(row(link, place, grow=place))
        nothing = [] if lines else [label("Projects that you open will be listed here.", "muted")]
        return column(label("Recent", "heading"), *lines, *nothing, spacing=4)
