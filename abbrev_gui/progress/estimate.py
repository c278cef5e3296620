"""The spot check's estimate, as the Pairs and Progress pages show it."""

from PySide6.QtWidgets import QLabel, QWidget

from abbrev_core.project.screening.spot_check import Estimate
from abbrev_core.wording import counted
from abbrev_gui.widgets.basics import column, label, row

_MEANINGS = {"Precision": "of the kept pairs are right", "Recall": "of the true pairs were kept"}


class EstimateView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._rates: dict[str, tuple[QLabel, QLabel]] = {
            name: (label(role="title"), label(role="small", wrap=True)) for name in _MEANINGS
        }
        tiles = [
            column(label(name, "muted"), *parts, None, spacing=4)
            for name, parts in self._rates.items()
        ]
        self._figures, self._words = QWidget(), label(role="muted", wrap=True)
        self._figures.setLayout(row(*tiles, spacing=24))
        self.setLayout(column(self._figures, self._words, spacing=12))

    def show_estimate(self, found: Estimate | None, why_none: str) -> None:
        self._figures.setVisible(found is not None)
        if not found:
            self._words.setText(why_none)
            return
        for name, rate in zip(_MEANINGS, (found.precision, found.recall), strict=True):
            figure, detail = self._rates[name]
            figure.setText(f"{rate.value:.1%}" if rate else "–")
            detail.setText(
                f"{_MEANINGS[name]}\n95% interval: {rate.low:.1%} to {rate.high:.1%}"
                if rate
                else "The sample has no pair to judge by"
            )
        scope = f"These are estimates for the {counted(found.rest, 'other screened document')}."
        self._words.setText(" ".join([found.basis, scope, *found.remarks]))
