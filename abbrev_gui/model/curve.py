"""The project's learning curve: each version's F1 against the decisions that it was trained on."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg

from abbrev_core.project.models.report import ListedVersion
from abbrev_gui import theme
from abbrev_gui.progress.plots import reset


def show_curve(plot: pg.PlotWidget, listed: Sequence[ListedVersion]) -> None:
    points = sorted(
        (each.details.pairs + each.details.rejections, m.total.score.f1, *m.interval)
        for each in listed
        if (m := each.measured) and not (each.details.loaded_from or each.details.received)
    )
    reset(plot)
    plot.setVisible(bool(points))
    plot.setAccessibleDescription(", ".join(f"{n:,}: {f1:.1f}" for n, f1, *_ in points))
    if not points:
        return
    decisions, scores, lows, highs = np.array(points).T
    look, reach = theme.colours(), max(decisions.max(), 10)
    bars = {"top": highs - scores, "bottom": scores - lows, "beam": reach / 50}
    plot.addItem(pg.ErrorBarItem(x=decisions, y=scores, pen=pg.mkPen(look.muted), **bars))
    dots = {"symbol": "o", "symbolSize": 8, "symbolBrush": look.accent, "symbolPen": None}
    plot.plot(decisions, scores, pen=pg.mkPen(look.accent, width=2), antialias=True, **dots)
    plot.setLabel("left", "F1", color=look.muted)
    plot.setLabel("bottom", "Decisions trained on", color=look.muted)
    plot.getAxis("bottom").enableAutoSIPrefix(False)
    for side in ("left", "bottom"):
        plot.getAxis(side).setStyle(maxTickLevel=0)
    plot.setRange(xRange=(0, reach), yRange=(lows.min(), highs.max()), padding=0.08)
