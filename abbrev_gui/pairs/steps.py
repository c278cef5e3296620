"""The five steps at the left of the page, each with its count."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QButtonGroup, QFrame

from abbrev_core.project.screening import screen
from abbrev_core.project.screening.overview import Overview
from abbrev_gui import theme
from abbrev_gui.tracks.patterns import fill_rounded
from abbrev_gui.widgets.basics import column

SURE, DOUBTFUL, MISSES, SPOT_CHECK, FINISH, DECIDED, FLAGGED = range(7)
_NAMES = (
    "Sure pairs",
    "Doubtful pairs",
    "Likely misses",
    "Spot check",
    "Finish",
    "Decided pairs",
    "Flagged rows",
)
_SIGNS = {DECIDED: "≡", FLAGGED: "⚑"}
_CIRCLE = 22


class Status(NamedTuple):
    figure: str = ""
    caption: str = ""
    done: bool = False


def statuses(found: Overview) -> list[Status]:
    """One for each step, and for the two lists below them."""

    def of_table(rows: int, caption: str, when_done: str = "None is open") -> Status:
        if rows:
            return Status(f"{rows:,}", caption)
        if found.outlook[screen.WAITING]:
            return Status("…", "Waiting for the model")
        return Status("done", when_done, True)

    complete, screened, _ = found.progress
    ready, read, size = found.outlook[screen.READY], found.sample_read, found.sample_size
    checking = f"{ready:,} ready to screen" if ready else "Read a sample to measure quality"
    ending = f"{found.unsettled:,} with something new" if found.unsettled else "Export and release"
    real = f"Perhaps {max(found.expected_real, 1):,.0f} of them real"
    checked = f"{read:,} / {size:,}" if size else ""
    return [
        of_table(found.sure, "Skim a screen at a time"),
        of_table(found.doubtful, "Worth a look each"),
        of_table(found.misses, real, f"None is above {round(100 * found.stop, 1):g}%"),
        Status(checked, checking, 0 < size == read and not ready),
        Status(
            f"{complete + screened:,} / {sum(found.progress):,}",
            ending,
            found.is_finished,
        ),
        Status(caption="List and change your decisions"),
        Status(f"{found.flagged:,}" if found.flagged else "", "Doubts that you left with M"),
    ]


class _Step(QAbstractButton):
    def __init__(self, number: int) -> None:
        super().__init__(checkable=True, text=_NAMES[number])
        self._number = number
        self.status = Status()
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setToolTip(f"Alt+{number + 1}")

    def sizeHint(self) -> QSize:
        metrics = QFontMetrics(theme.font(0.9, zoomed=False))
        width = metrics.horizontalAdvance("Read a sample to measure quality") + 22
        return QSize(width, 2 * metrics.height() + 34)

    def paintEvent(self, event: QPaintEvent) -> None:
        look, (figure, caption, done) = theme.colours(), self.status
        current, middle = self.isChecked(), Qt.AlignmentFlag.AlignVCenter
        with QPainter(self) as painter:

            def write(box: QRectF, how: Qt.AlignmentFlag, words: str, colour: str) -> None:
                painter.setPen(QColor(colour))
                painter.drawText(box, how, words)

            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if current or self.underMouse():
                fill = QColor(look.tint if current else look.canvas)
                fill_rounded(painter, QRectF(self.rect()), fill, 7)
            circle = QRectF(10, 9, _CIRCLE, _CIRCLE)
            fill_name = theme.STATE_COLOURS["M"] if done else look.accent if current else None
            painter.setPen(QPen(QColor(fill_name or look.border), 1))
            painter.setBrush(QColor(fill_name or look.surface))
            painter.drawEllipse(circle)
            painter.setFont(theme.font(0.9, bold=True, zoomed=False))
            sign = "✓" if done else _SIGNS.get(self._number, str(self._number + 1))
            ink = look.on_accent if fill_name else look.muted
            write(circle, Qt.AlignmentFlag.AlignCenter, sign, ink)
            line = QRectF(circle.right() + 9, 9, self.width() - circle.right() - 19, _CIRCLE)
            painter.setFont(theme.font(1.05, bold=current, zoomed=False))
            write(line, middle, self.text(), look.text)
            painter.setFont(theme.font(0.9, zoomed=False))
            write(line, middle | Qt.AlignmentFlag.AlignRight, figure, look.muted)
            below = QRectF(
                11, circle.bottom(), self.width() - 14, self.height() - circle.bottom() - 3
            )
            write(below, middle, caption, look.muted)


class StepList(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "sidebar")
        self.steps = [_Step(number) for number in range(len(_NAMES))]
        self.group = QButtonGroup(self)
        for number, step in enumerate(self.steps):
            self.group.addButton(step, number)
        *five, decided, flagged = self.steps
        self.setLayout(column(*five, None, decided, flagged, spacing=6, margins=(10, 14)))

    def show_statuses(self, found: Sequence[Status]) -> None:
        for step, status in zip(self.steps, found, strict=False):
            step.status = status
            step.setAccessibleDescription(f"{status.figure}. {status.caption}")
            step.update()
