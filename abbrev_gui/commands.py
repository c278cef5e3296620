"""Commands as rows of data, which feed the menus, the keys, the buttons and the help sheet."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenuBar, QWidget

from abbrev_gui.widgets.basics import KeyButton
from abbrev_gui.widgets.held_keys import HeldKeys

_KEY_NAMES = {"Return": "Enter", "Left": "←", "Right": "→", "Up": "↑", "Down": "↓"}
# A longer menu would not fit a small screen, so its later groups become submenus.
_MOST_MENU_ITEMS = 20


@dataclass(frozen=True)
class Command:
    name: str
    label: str
    # Separated by spaces. The first is the one that is shown.
    keys: str = ""
    # "Menu/Group": a line divides the groups of a menu, and a group heads its part of the help.
    place: str = ""
    # Whether holding the key down repeats it. A decision never does.
    repeats: bool = False
    # For a command that lives in a module of its own: "module:function(session, parent)".
    function: str = ""

    @property
    def key_hint(self) -> str:
        first = QKeySequence(self.keys.partition(" ")[0])
        hint = first.toString(QKeySequence.SequenceFormat.NativeText)
        *modifiers, key = hint.split("+")
        return "+".join([*modifiers, _KEY_NAMES.get(key, key)])


class Commands:
    """The actions of some rows. One appears in menus once it has been bound."""

    def __init__(self, rows: Iterable[Command]) -> None:
        self.rows = {row.name: row for row in rows}
        self.actions: dict[str, QAction] = {}

    def bind(
        self,
        scope: QWidget,
        handlers: Mapping[str, Callable[[], object]],
        *,
        anywhere: bool = False,
    ) -> None:
        """The keys work while the focus is within `scope` or, with `anywhere`, in its window."""
        context, keys = Qt.ShortcutContext, HeldKeys(scope)

        def run(row: Command, handler: Callable[[], object]) -> None:
            if row.repeats or not keys.repeating:
                handler()

        for name, handler in handlers.items():
            row = self.rows[name]
            action = self.actions[name] = QAction(row.label, scope)
            action.setShortcuts([QKeySequence(key) for key in row.keys.split()])
            action.setShortcutContext(
                context.WindowShortcut if anywhere else context.WidgetWithChildrenShortcut
            )
            action.setAutoRepeat(row.repeats)
            action.triggered.connect(lambda _=False, row=row, handler=handler: run(row, handler))
            scope.addAction(action)

    def button(self, name: str, label: str = "", role: str = "") -> KeyButton:
        """A button that shows the command's key, and leaves the focus where it is."""
        row = self.rows[name]
        button = KeyButton(label or row.label, row.key_hint, role)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.setToolTip(row.label)
        button.clicked.connect(lambda: self.actions[name].trigger())
        return button

    def fill(self, bar: QMenuBar) -> None:
        places: dict[str, dict[str, list[QAction]]] = {}
        for name, row in self.rows.items():
            title, _, group = row.place.partition("/")
            if title and name in self.actions:
                places.setdefault(title, {}).setdefault(group, []).append(self.actions[name])
        for title, groups in places.items():
            menu = bar.addMenu(f"&{title}")
            is_long = sum(map(len, groups.values())) > _MOST_MENU_ITEMS
            for number, (group, actions) in enumerate(groups.items()):
                menu.addSeparator()
                (menu.addMenu(group) if is_long and number else menu).addActions(actions)
