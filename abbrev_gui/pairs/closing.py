"""The last two steps: screening the documents, and reading a sample of them."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDoubleSpinBox, QFrame, QWidget

from abbrev_core.project.screening import screen
from abbrev_core.project.screening.overview import Overview
from abbrev_core.project.screening.spot_check import Estimate
from abbrev_core.wording import counted
from abbrev_gui.commands import Commands
from abbrev_gui.progress.estimate import EstimateView
from abbrev_gui.widgets.basics import Part, column, label, row

_WIDTH = 640
# So many more are offered when the estimate cannot say how many would help.
_SOME_MORE = 20


class _Panel(QFrame):
    def _lay_out(self, title: str, explanation: str, *parts: Part) -> None:
        self.setProperty("role", "card")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        body = QWidget(maximumWidth=_WIDTH)
        heading = label(title, "title"), label(explanation, "muted", wrap=True)
        body.setLayout(column(*heading, *parts, None, spacing=18))
        self.setLayout(row(body, margins=(36, 30), grow=body))
        self.layout().addStretch(0)  # type: ignore[union-attr]


class ScreenPanel(_Panel):
    stop_chosen = Signal(float)

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self.stop = QDoubleSpinBox(decimals=2, suffix="%", maximum=100, singleStep=0.5)
        self.stop.setKeyboardTracking(False)
        self.stop.setAccessibleName("Stop at")
        self.stop.valueChanged.connect(lambda value: self.stop_chosen.emit(round(value / 100, 4)))
        self._ready, self._rest = label(role="heading"), label(wrap=True)
        self._unsettled = label(role="warning", wrap=True)
        self._button = commands.button("go_on", role="primary")
        self._lay_out(
            "Screen",
            "Close the documents in which nothing is left to decide, without reading them. "
            "A screened document is not complete: its decisions train the model and can be "
            "exported, but it may still hide a pair. The spot check then measures how many.",
            row(label("Pass over likely misses of"), self.stop, label("or less"), None),
            self._ready,
            self._rest,
            self._unsettled,
            row(self._button, None),
        )

    def show_overview(self, found: Overview) -> None:
        if not self.stop.hasFocus():
            self.stop.blockSignals(True)
            self.stop.setValue(100 * found.stop)
            self.stop.blockSignals(False)
        ready = found.outlook[screen.READY]
        self._ready.setText(f"{counted(ready, 'document')} ready to screen")
        held = [f"{found.outlook[why]:,} {why}" for why in screen.OBSTACLES if found.outlook[why]]
        self._rest.setText("\n• ".join(["These stay open:", *held]))
        self._rest.setVisible(bool(held))
        self._unsettled.setText(
            f"Something is open again in {counted(found.unsettled, 'screened document')}, as "
            "happens when the model changes. The first three steps list it."
        )
        self._unsettled.setVisible(bool(found.unsettled))
        onward = "Go on to the spot check"
        self._button.setText(f"Screen {counted(ready, 'document')}" if ready else onward)
        self._button.setEnabled(bool(ready or found.sample_size))


def more_to_offer(found: Overview, estimate: Estimate | None) -> int:
    """By how many the sample would grow if the curator went on."""
    if found.sample_read < found.sample_size:
        return 0
    return min((estimate and estimate.more_to_read) or _SOME_MORE, found.progress.screened)


class SpotCheckPanel(_Panel):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self._read, self._estimate = label(role="heading"), EstimateView()
        self._button = commands.button("go_on", role="primary")
        self._lay_out(
            "Spot check",
            "Read a random sample of the screened documents in full, in the order given. Mend "
            "what is wrong, add what is missing, and complete each with Enter. What you had to "
            "change says how good the others are.",
            self._read,
            self._estimate,
            row(self._button, None),
        )

    def show_overview(self, found: Overview, estimate: Estimate | None, why_none: str) -> None:
        read, size, more = found.sample_read, found.sample_size, more_to_offer(found, estimate)
        self._read.setText(f"{read:,} of {counted(size, 'document')} read")
        self._read.setVisible(bool(size))
        self._estimate.show_estimate(estimate, why_none)
        start = "Go on reading" if read else "Read the sample"
        self._button.setText(f"Read {more:,} more" if more else start)
        self._button.setVisible(bool(more) or read < size)
