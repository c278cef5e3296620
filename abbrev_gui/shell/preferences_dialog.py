"""The choices that this user makes once for all projects."""

from typing import Any, NamedTuple

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from abbrev_core.paths import data_folder
from abbrev_gui import preferences, theme
from abbrev_gui.widgets.basics import button, label
from abbrev_gui.widgets.dialogs import Dialog


class _Choice(NamedTuple):
    name: str
    label: str
    default: Any
    options: dict[Any, str]


_CHOICES = (
    _Choice(
        "theme", "Theme", "system", {"system": "As the system", "light": "Light", "dark": "Dark"}
    ),
    _Choice(
        "zoom", "Text size", 1.0, {z: f"{z:.0%}" for z in (0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 2.0)}
    ),
    _Choice(
        "retrain automatically",
        "Retrain the model",
        True,
        {True: "By itself, as decisions accumulate", False: "Only when I ask"},
    ),
)


def present(parent: QWidget) -> None:
    form, boxes = QFormLayout(), {}
    for choice in _CHOICES:
        box = boxes[choice.name] = QComboBox()
        box.setAccessibleName(choice.label)
        now = preferences.get(choice.name, choice.default)
        # The keys for larger and smaller text reach sizes that the list lacks.
        options = choice.options if now in choice.options else {now: "As now"} | choice.options
        for value, words in options.items():
            box.addItem(words, value)
        box.setCurrentIndex(list(options).index(now))
        form.addRow(label(choice.label), box)

    def save() -> None:
        for name, box in boxes.items():
            preferences.put(name, box.currentData())
        theme.apply()

    folder = QUrl.fromLocalFile(data_folder())
    show = button("Show the folder of backups", lambda: QDesktopServices.openUrl(folder), "link")
    Dialog(parent, "Preferences", 520).present(form, action="Save", then=save, others=(show,))
    next(iter(boxes.values())).setFocus()
