"""Who has which documents, how far each curator is, and agreement over time."""

import html
from collections.abc import Sequence
from datetime import datetime
from itertools import cycle

import pyqtgraph as pg
from PySide6.QtWidgets import QWidget

from abbrev_core.project.team import workload
from abbrev_core.project.team.agreement import Agreement
from abbrev_core.project.team.workload import Task, Workload
from abbrev_core.wording import rate
from abbrev_gui import theme
from abbrev_gui.progress import plots
from abbrev_gui.session import Session
from abbrev_gui.team.fields import fit_height
from abbrev_gui.widgets.basics import ElidedLabel, as_tooltip, card, column, label, row
from abbrev_gui.widgets.table import Table

_MOST_ROWS = 6
# Okabe and Ito's colours, each with a shape, so that colour is never the only cue.
_LINES = (
    *(("#0072B2", "o"), ("#E69F00", "s"), ("#009E73", "t1")),
    *(("#CC79A7", "d"), ("#56B4E9", "t"), ("#D55E00", "p")),
)
_ABOUT_THE_TABLE = (
    "As of each curator’s last merge. “Unassigned” is what they completed on their own."
)
_ABOUT_THE_CHART = "Each point is the F1 of a run of documents, at the date when the run ended."


def _cells(task: Task) -> tuple[str, ...]:
    state = f"{task.state}, in dispute" if task.disputed else task.state
    return task.id, state, ", ".join(task.shared_with), task.title


def _time_ticks(first: float, last: float) -> list[tuple[float, str]]:
    """Four even steps, with the time of day where the days would repeat."""
    layout = "%b" if last - first > 4 * 86_400 else "%b, %H:%M"
    places = (first + (last - first) * step / 3 for step in range(4))
    ticks = {f"{(at := datetime.fromtimestamp(x)).day} {at:{layout}}": x for x in places}
    return [(place, words) for words, place in ticks.items()]


class CuratorsView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._loads: Sequence[Workload] = ()
        self._tasks: Sequence[Task] = ()
        self.table = Table("Curators", workload.COLUMNS)
        self.table.setToolTip(as_tooltip(_ABOUT_THE_TABLE))
        self.table.selected.connect(self._show_documents)
        self._whose = ElidedLabel(role="heading")
        self.documents = Table(
            "The curator’s documents", ("Document", "State", "Shared with", "Title")
        )
        self.documents.opened.connect(lambda number: session.reveal(self._tasks[number].key))
        self.chart = plots.new_plot("Agreement over time")
        self._legend = self.chart.addLegend(offset=(10, -10), colCount=2)
        self._caption = label(role="muted", wrap=True)
        heading = label("Agreement over time", "heading")
        below = row(
            card(self._whose, self.documents, grow=self.documents),
            card(heading, self._caption, self.chart, None, grow=self.chart),
            spacing=12,
        )
        below.setStretch(0, 1)
        below.setStretch(1, 1)
        self.setLayout(column(card(self.table), below, spacing=12, grow=below))
        self.setFocusProxy(self.table)

    def show_team(self, loads: Sequence[Workload], pairs: Sequence[Agreement]) -> None:
        place, self._loads = max(self.table.currentIndex().row(), 0), loads
        self.table.show_rows([load.row() for load in loads])
        fit_height(self.table, _MOST_ROWS)
        self.table.selectRow(min(place, len(loads) - 1))
        self._draw([pair for pair in pairs if pair.over_time])

    def _show_documents(self, number: int) -> None:
        load = self._loads[number]
        self._tasks = load.tasks
        self._whose.setText(f"Documents of {load.curator}")
        self.documents.show_rows([_cells(task) for task in load.tasks])

    def _draw(self, pairs: Sequence[Agreement]) -> None:
        chart = self.chart
        plots.reset(chart)
        chart.setVisible(bool(pairs))
        # The stretch at the card's end takes the room while there is no chart.
        chart.parentWidget().layout().setStretch(3, int(not pairs))
        none_yet = "It appears once two curators have completed the same document."
        self._caption.setText(_ABOUT_THE_CHART if pairs else none_yet)
        if not pairs:
            return
        self._legend.setLabelTextColor(theme.colours().text)
        for pair, (colour, symbol) in zip(pairs, cycle(_LINES), strict=False):
            times, _, scores = zip(*pair.over_time, strict=True)
            look = {"symbol": symbol, "symbolBrush": colour, "symbolPen": None, "symbolSize": 9}
            name = html.escape(pair.names[:50])
            chart.plot(
                times, scores, pen=pg.mkPen(colour, width=2), name=name, antialias=True, **look
            )
        points = [period for pair in pairs for period in pair.over_time]
        first, last = min(p.until for p in points), max(p.until for p in points)
        margin, lowest = max((last - first) / 8, 60), min(0.8, *(p.f1 for p in points))
        # The room under the lowest point is for the legend.
        bottom = lowest - (1 - lowest) * 0.35
        chart.setRange(xRange=(first - margin, last + margin), yRange=(bottom, 1.02), padding=0)
        chart.getAxis("bottom").setTicks([_time_ticks(first, last)])
        step = 5 if lowest > 0.7 else 10 if lowest > 0.4 else 20
        chart.getAxis("left").setTicks([[(n / 100, f"{n / 100:.2f}") for n in range(0, 101, step)]])
        chart.setAccessibleDescription(
            "; ".join(f"{p.names}: {', '.join(rate(x.f1) for x in p.over_time)}" for p in pairs)
        )
