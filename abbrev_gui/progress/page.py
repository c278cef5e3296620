"""How far the work has come, what was decided, how fast it goes and how good it is."""

from datetime import date, timedelta
from itertools import accumulate

import pyqtgraph as pg
from PySide6.QtWidgets import QLabel, QStackedLayout, QWidget

from abbrev_core.progress import Progress
from abbrev_core.project.documents import statistics
from abbrev_core.project.documents.statistics import Statistics
from abbrev_core.project.screening import spot_check
from abbrev_core.project.screening.spot_check import Estimate
from abbrev_core.project.store import Store
from abbrev_core.project.uses import overview
from abbrev_core.project.uses.overview import UseCounts
from abbrev_core.wording import counted
from abbrev_gui import theme
from abbrev_gui.commands import Commands
from abbrev_gui.page import Page
from abbrev_gui.progress.estimate import EstimateView
from abbrev_gui.progress.plots import new_plot, reset, show_bars
from abbrev_gui.session import Session
from abbrev_gui.widgets.basics import EmptyState, card, column, label, row

_FEWEST_DAYS, _DATE_TICKS = 7, 7
_FIGURES = ("Documents finished", "Pairs kept", "Uses finished", "Pace", "Time remaining")


def duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.1f} s" if 0 < seconds < 10 else f"{seconds:.0f} s"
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


def _count(store: Store, progress: Progress) -> tuple[Statistics, UseCounts, Estimate | None, str]:
    with store.snapshot():
        found = statistics.gather(store), overview.counts(store)
        return *found, spot_check.estimate(store), spot_check.why_none(store)


class ProgressPage(Page):
    def __init__(self, session: Session, commands: Commands) -> None:
        super().__init__(session, commands)
        self.figures: dict[str, tuple[QLabel, QLabel]] = {
            name: (label(role="title"), label(role="small", wrap=True)) for name in _FIGURES
        }
        tiles = [card(label(name, "muted"), *parts, None) for name, parts in self.figures.items()]
        titles = ("Documents", "Decisions on pairs", "Finished each day (bars) and in all (line)")
        self.documents, self.decisions, self.days = plots = [new_plot(title) for title in titles]
        cards = [card(label(p.accessibleName(), "heading"), p, grow=p) for p in plots]
        self.estimate = EstimateView()
        quality = card(label("Quality of the screened documents", "heading"), self.estimate, None)
        lines = [row(*parts, spacing=12) for parts in (tiles, cards[:2], (quality, cards[2]))]
        for line in lines:
            for number in range(line.count()):
                line.setStretch(number, 1)
        body = column(*lines, spacing=12, margins=(14, 14))
        for number, share in enumerate((0, 2, 3)):
            body.setStretch(number, share)
        self.documents.setMinimumHeight(110)
        self._content = QWidget()
        self._content.setLayout(body)
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self._content)
        self._stack.addWidget(
            EmptyState("No documents yet", "Import some, and your progress shows here.")
        )

    def refresh(self) -> None:
        self.session.jobs.run("Counting", _count, lambda found: self._show(*found), quiet=True)

    def _show(
        self, found: Statistics, uses: UseCounts, estimate: Estimate | None, why_none: str
    ) -> None:
        self.estimate.show_estimate(estimate, why_none)
        self._stack.setCurrentIndex(0 if found.documents.total() else 1)
        look, states = theme.colours(), theme.STATE_COLOURS
        documents, decisions = found.documents, found.decisions
        show_bars(
            self.documents,
            [
                ("read in full", documents["complete"], states["M"]),
                ("screened", documents["screened"], states["IG"]),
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
        for parts, texts in zip(self.figures.values(), _figures(found, uses), strict=True):
            for part, text in zip(parts, texts, strict=True):
                part.setText(text)


def _figures(found: Statistics, uses: UseCounts) -> list[tuple[str, str]]:
    read, screened = found.documents["complete"], found.documents["screened"]
    total = found.documents.total() - found.documents["excluded"]
    unknown = "–", "known once two documents are finished"
    unseen = f"{counted(found.in_bulk - found.by_sample, 'decision')} made in bulk"
    if found.by_sample:
        unseen += f", {found.by_sample:,} by sample"
    pace, left = found.seconds_per_document, found.seconds_left
    return [
        (f"{read + screened:,} of {total:,}", f"{read:,} read in full, {screened:,} screened"),
        (f"{found.kept:,}", unseen),
        (f"{uses.finished:,} of {total:,}", f"documents; {uses.in_words}"),
        unknown if pace is None else (duration(pace), "for each document, without breaks"),
        unknown if left is None else (duration(left), "of work at that pace"),
    ]
