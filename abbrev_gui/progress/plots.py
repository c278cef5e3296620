"""Charts in the product's look."""

from collections.abc import Sequence

import pyqtgraph as pg

from abbrev_gui import theme


def new_plot(name: str) -> pg.PlotWidget:
    plot = pg.PlotWidget(enableMenu=False)
    plot.setAccessibleName(name)
    plot.setMouseEnabled(x=False, y=False)
    plot.hideButtons()
    plot.setAntialiasing(True)
    return plot


def reset(plot: pg.PlotWidget) -> None:
    look = theme.colours()
    plot.clear()
    plot.setBackground(look.surface)
    for side in ("left", "bottom"):
        axis = plot.getAxis(side)
        axis.setPen(look.border)
        axis.setTextPen(look.muted)
        axis.setStyle(tickLength=0, tickTextOffset=8, tickFont=theme.font(0.95))


def show_bars(plot: pg.PlotWidget, bars: Sequence[tuple[str, int, str]]) -> None:
    """One bar for each name, count and colour, with the count at its end."""
    reset(plot)
    names, counts, colours = zip(*bars, strict=True)
    places = [-number for number in range(len(bars))]
    plot.addItem(
        pg.BarGraphItem(
            x0=0, y=places, height=0.6, width=counts, brushes=colours, pen=pg.mkPen(None)
        )
    )
    for place, count in zip(places, counts, strict=True):
        text = pg.TextItem(f"{count:,}", theme.colours().text, anchor=(0, 0.5))
        text.setPos(count, place)
        plot.addItem(text)
    plot.getAxis("left").setTicks([list(zip(places, names, strict=True))])
    plot.getAxis("left").setWidth(90)
    plot.hideAxis("bottom")
    plot.setRange(xRange=(0, 1.18 * max(*counts, 1)), yRange=(places[-1] - 0.5, 0.5), padding=0)
    plot.setAccessibleDescription(", ".join(f"{count} {name}" for name, count, _ in bars))
