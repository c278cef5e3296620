"""The light and dark looks. Widgets that paint themselves ask `colours()` each time."""

from dataclasses import asdict, dataclass
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

from abbrev_core.paths import resource_path
from abbrev_gui import preferences

STATE_COLOURS = {"LG": "#9AA5B1", "M": "#009E73", "IG": "#E69F00"}


@dataclass(frozen=True)
class Colours:
    canvas: str
    surface: str
    border: str
    text: str
    muted: str
    accent: str
    on_accent: str
    tint: str
    good: str
    warning: str
    bad: str
    bad_tint: str
    # Behind what a search has found.
    found: str


LIGHT = Colours(
    canvas="#F4F5F7",
    surface="#FFFFFF",
    border="#DADFE5",
    text="#1B2430",
    muted="#5F6B7A",
    accent="#0072B2",
    on_accent="#FFFFFF",
    tint="#E1EEF7",
    good="#007A59",
    warning="#9A6700",
    bad="#B83A00",
    bad_tint="#FBE9E1",
    found="#FBEF9A",
)
DARK = Colours(
    canvas="#15191E",
    surface="#1E242B",
    border="#38424D",
    text="#E4E8ED",
    muted="#9AA5B1",
    accent="#56B4E9",
    on_accent="#0D1620",
    tint="#233A4B",
    good="#3FCB9F",
    warning="#E6B44C",
    bad="#FF8F66",
    bad_tint="#47281C",
    found="#5E5514",
)
_current, _zoom = LIGHT, 1.0
_ZOOM_STEP, _LEAST_ZOOM, _MOST_ZOOM = 1.1, 0.7, 2.5


def colours() -> Colours:
    return _current


def faded(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def font(scale: float = 1.0, *, bold: bool = False, zoomed: bool = True) -> QFont:
    """The font of content, which follows the zoom. A change of zoom is a StyleChange event."""
    result = QApplication.font()
    result.setPointSizeF(result.pointSizeF() * scale * (_zoom if zoomed else 1))
    result.setBold(bold)
    return result


def choose(name: str) -> None:
    """Remember and show "light", "dark" or "system"."""
    preferences.put("theme", name)
    apply()


def zoom(direction: int) -> None:
    """Make texts, cards and tables larger (1), smaller (-1) or normal (0), and remember it."""
    wanted = _zoom * _ZOOM_STEP**direction if direction else 1.0
    preferences.put("zoom", min(max(wanted, _LEAST_ZOOM), _MOST_ZOOM))
    apply()


def apply() -> None:
    global _current, _zoom
    _zoom = preferences.get("zoom", 1.0)
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    chosen = preferences.get("theme", "system")
    system_is_dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    _current = DARK if chosen == "dark" or (chosen == "system" and system_is_dark) else LIGHT
    app.setPalette(_palette(_current))
    sheet = Template(resource_path("window/style.qss").read_text("utf-8"))
    size = app.font().pointSizeF()
    app.setStyleSheet(
        sheet.substitute(
            asdict(_current),
            icons=resource_path("window").as_posix(),
            content=f"{size * _zoom:.1f}pt",
            small=f"{size * 0.9:.1f}pt",
            large=f"{size * 1.1:.1f}pt",
            huge=f"{size * 1.6:.1f}pt",
        )
    )


def install(app: QApplication) -> None:
    app.setStyle("Fusion")
    base = app.font()
    base.setPointSizeF(max(base.pointSizeF(), 10))
    app.setFont(base)
    app.styleHints().colorSchemeChanged.connect(lambda _: apply())
    apply()


def _palette(look: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(look.surface), QColor(look.canvas))
    for roles, colour in (
        ((role.Base, role.Button, role.ToolTipBase), look.surface),
        ((role.Window, role.AlternateBase), look.canvas),
        ((role.Text, role.WindowText, role.ButtonText, role.ToolTipText), look.text),
        ((role.PlaceholderText,), look.muted),
        ((role.Highlight, role.Link, role.Accent), look.accent),
        ((role.HighlightedText,), look.on_accent),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, faded(look.muted, 0.7))
    return palette
