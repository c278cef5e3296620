"""How far the work has come, what was decided, and how fast it goes."""

from datetime import date, timedelta
from itertools import accumulate

import pyqtgraph as pg
from PySide6.QtWidgets import QLabel, QStackedLayout, QWidget

from abbrev_core.project.documents import statistics
from abbrev_core.project.documents.statistics import Statistics
from abbrev_gui import theme
from abbrev_gui.commands import Commands
from abbrev_gui.page import Page
from abbrev_gui.progress.plots import new_plot, reset, show_bars
from abbrev_gui.session import Session
from abbrev_gui.widgets.basics import EmptyState, card, column, label, row

_FEWEST_DAYS, _DATE_TICKS = 7, 7
_FIGURES = ("Abstracts complete", "Pairs kept", "Pace", "Time remaining")


def duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:,.1f} h"


def _show_days(plot: pg.PlotWidget, completed: dict[date, int]) -> None:
    reset(plot)
    last = max([date.today(), *completed])
    first = min([last - timedelta(_FEWEST_DAYS - 1), *completed])
    days = [first + timedelta(n) for n in range((last - first).days + 1)]
    counts, places = [completed.get(day, 0) for day in days], list(range(len(days)))
    green, accent = theme.STATE_COLOURS["M"], theme.colours().accent
    plot.addItem(
        pg.BarGraphItem(x=places, height=counts, width=0.6, brush=green, pen=pg.mkPen(None))
    )
    plot.plot(places, list(accumulate(counts)), pen=pg.mkPen(accent, width=2), antialias=True)
    named = places[:: -max(len(days) // _DATE_TICKS, 1)]
    plot.getAxis("bottom").setTicks([[(n, f"{days[n].day} {days[n]:%b}") for n in named]])
    top = max(sum(counts), 4)
    step = max(round(top / 4, 1 - len(str(top // 4))), 1)
    plot.getAxis("left").setTicks([[(n, f"{n:,}") for n in range(0, top + 1, int(step))]])
    plot.setRange(xRange=(-0.6, len(days) - 0.4), yRange=(0, 1.08 * top), padding=0)


class ProgressPage(Page):
    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__(session, commands)
        self.figures: dict[str, tuple[QLabel, QLabel]] = {
            name: (label(role="title"), label(role="small", wrap=True)) for name in _FIGURES
        }
        tiles = [card(label(name, "muted"), *parts, None) for name, parts in self.figures.items()]
        titles = ("Abstracts", "Decisions on pairs", "Completed each day (bars) and in all (line)")
        self.abstracts, self.decisions, self.days = plots = [new_plot(title) for title in titles]
        cards = [card(label(p.accessibleName(), "heading"), p, grow=p) for p in plots]
        lines = row(*tiles, spacing=12), row(*cards[:2], spacing=12)
        for line in lines:
            for number in range(line.count()):
                line.setStretch(number, 1)
        body = column(*lines, cards[2], spacing=12, margins=(14, 14), grow=cards[2])
        body.setStretch(1, 1)
        self._content = QWidget()
        self._content.setLayout(body)
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self._content)
        self._stack.addWidget(
            EmptyState("No abstracts yet", "Import some, and your progress shows here.")
        )

    def refresh(self) -> None:
        self.session.jobs.run("Counting", lambda s, _: statistics.gather(s), self._show, quiet=True)

    def _show(self, found: Statistics) -> None:
        self._stack.setCurrentIndex(0 if found.documents.total() else 1)
        look, states = theme.colours(), theme.STATE_COLOURS
        documents, decisions = found.documents, found.decisions
        show_bars(
            self.abstracts,
            [
                ("complete", documents["complete"], states["M"]),
                ("started", documents["started"], look.accent),
                ("unread", documents["new"], states["LG"]),
                ("excluded", documents["excluded"], look.border),
            ],
        )
        colours = {
            "accepted": states["M"],
            "corrected": states["IG"],
            "added": look.accent,
            "rejected": look.bad,
        }
        show_bars(self.decisions, [(name, decisions[name], c) for name, c in colours.items()])
        _show_days(self.days, found.finished_by_day)
        for parts, texts in zip(self.figures.values(), _figures(found), strict=True):
            for part, text in zip(parts, texts, strict=True):
                part.setText(text)


def _figures(found: Statistics) -> list[tuple[str, str]]:
    done, total = found.documents["complete"], found.documents.total() - found.documents["excluded"]
    kept = found.decisions.total() - found.decisions["rejected"]
    unknown = "–", "known after two complete abstracts"
    pace, left = found.seconds_per_document, found.seconds_left
    return [
        (f"{done:,} of {total:,}", f"{done / max(total, 1):.0%} of the project"),
        (f"{kept:,}", f"{found.in_bulk:,} decisions were made in bulk"),
        unknown if pace is None else (duration(pace), "for each abstract, without breaks"),
        unknown if left is None else (duration(left), "of work at that pace"),
    ]
