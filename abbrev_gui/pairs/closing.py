"""The last two steps: screening with its spot check, and the end of the work."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QScrollArea, QSpinBox, QWidget

from abbrev_core.project.screening import screen
from abbrev_core.project.screening.outcome import FINISHED, Outcome
from abbrev_core.wording import counted
from abbrev_gui.commands import Commands
from abbrev_gui.progress.estimate import EstimateView
from abbrev_gui.widgets.basics import Part, column, frame, label, row

_WIDTH = 720


def _bulleted(opening: str, items: list[str]) -> str:
    return "\n• ".join([opening, *items]) if items else ""


class _Panel(QScrollArea):
    def _lay_out(self, *parts: Part) -> None:
        body = QWidget(maximumWidth=_WIDTH)
        body.setLayout(column(*parts, None, spacing=14))
        layout = row(body, margins=(36, 26), grow=body)
        layout.addStretch(0)
        self.setWidget(frame("card", layout))
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)


class SpotCheckPanel(_Panel):
    width_chosen = Signal(float)

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self.wanted = QSpinBox(suffix=" points", minimum=1, maximum=50)
        self.wanted.setKeyboardTracking(False)
        self.wanted.setAccessibleName("Widest interval")
        self.wanted.valueChanged.connect(lambda value: self.width_chosen.emit(value / 100))
        self.state, self.advice = label(role="heading", wrap=True), label(wrap=True)
        self._held, self._estimate = label(role="muted", wrap=True), EstimateView()
        self._go_on = commands.button("go_on", role="primary")
        self._more = commands.button("judge_sample")
        self._hand_over = commands.button("hand_over", "Hand it to a colleague…")
        self._lay_out(
            label("Spot check", "title"),
            label(
                "Screening closes the documents in which nothing is left to decide, without "
                "reading them. Then you or a colleague read a random sample of them in full. "
                "What has to be changed there says how good the others are.",
                "muted",
                wrap=True,
            ),
            self.state,
            self.advice,
            row(label("I want intervals no wider than"), self.wanted, None),
            row(self._go_on, self._more, self._hand_over, None),
            self._held,
            self._estimate,
        )

    def show_outcome(self, found: Outcome) -> None:
        if not self.wanted.hasFocus():
            self.wanted.blockSignals(True)
            self.wanted.setValue(round(100 * found.wanted_width))
            self.wanted.blockSignals(False)
        steps, ready = found.overview, counted(found.ready, "document")
        if found.ready:
            self.state.setText(f"{ready} ready to screen")
        elif steps.sample_size:
            self.state.setText(
                f"{steps.sample_read:,} of {counted(steps.sample_size, 'document')} read"
            )
        else:
            self.state.setText("Nothing is ready to screen")
        self.advice.setText(_advice(found))
        self.advice.setVisible(bool(self.advice.text()))
        if not is_reading_due(found):
            self._go_on.setText(f"Screen {ready} and finish" if found.ready else "Finish")
        elif found.ready:
            self._go_on.setText(f"Screen them and read {found.to_read:,}")
        else:
            self._go_on.setText("Go on reading" if steps.sample_read else "Read the sample")
        more = "Read all {:,}" if found.is_too_small_to_sample else "Read {:,} more"
        self._more.setText(more.format(found.to_read))
        self._more.setVisible(bool(found.to_read) and not is_reading_due(found))
        self._hand_over.setVisible(bool(found.to_read))
        held = [f"{steps.outlook[why]:,} {why}" for why in screen.OBSTACLES if steps.outlook[why]]
        self._held.setText(_bulleted("These documents stay open:", held))
        self._held.setVisible(bool(held))
        self._estimate.show_estimate(found.estimate, found.why_no_estimate)
        self._estimate.setVisible(bool(steps.sample_read))


def is_reading_due(found: Outcome) -> bool:
    """Whether Enter leads to the sample. Reading more than that is the curator's choice."""
    if found.is_too_small_to_sample or not found.to_read or (found.awaited and not found.ready):
        return False
    return bool(found.ready or found.overview.sample_due)


def _advice(found: Outcome) -> str:
    if found.awaited:
        return f"It is with {' and '.join(found.awaited)}. Merge their file when it comes back."
    if found.ready and (found.overview.sure or found.overview.doubtful):
        return "Pairs are still open in steps 1 and 2. Decide them first, to need only one sample."
    if found.is_too_small_to_sample and not found.estimate:
        return (
            "No sample of less than half of them would give intervals that narrow. Read them all, "
            "allow wider intervals, or finish without knowing how good they are."
        )
    if found.ready:
        return (
            f"A sample of {found.sample_size:,} should give intervals that narrow. A colleague is "
            "the better reader, since you cannot notice your own conventions."
        )
    return ""


class FinishPanel(_Panel):
    def __init__(self, window: Commands) -> None:
        super().__init__()
        self.title, self.left = label(role="title"), label(wrap=True)
        self.holds, self._vouched = label(wrap=True), label(role="muted", wrap=True)
        self._estimate = EstimateView()
        self._lay_out(
            self.title,
            self.left,
            column(label("What it holds", "heading"), self.holds, spacing=4),
            row(window.button("export", role="primary"), window.button("release"), None),
            column(label("How good it is", "heading"), self._estimate, self._vouched, spacing=8),
        )

    def show_outcome(self, found: Outcome) -> None:
        self.title.setText(
            FINISHED if found.overview.is_finished else "The work is not finished yet"
        )
        self.left.setText(_bulleted("Still to do:", found.left_to_do))
        self.left.setVisible(bool(found.left_to_do))
        self.holds.setText(_holdings(found))
        self._estimate.show_estimate(found.estimate, found.why_no_estimate)
        self._vouched.setText("\n".join(found.vouched))
        self._vouched.setVisible(bool(found.vouched))


def _holdings(found: Outcome) -> str:
    done, (read, screened, _) = found.done, found.overview.progress
    documents = f"{counted(read + screened, 'finished document')}: {read:,} read in full"
    documents += f" and {screened:,} screened."
    if excluded := done.documents["excluded"]:
        documents += f" Excluded: {excluded:,}."
    by_sample = f", of which a sample accepted {done.by_sample:,}" if done.by_sample else ""
    return f"{documents}\n{counted(done.kept, 'pair')} kept{by_sample}."
