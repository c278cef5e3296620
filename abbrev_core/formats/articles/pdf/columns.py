"""Reading order, from where the text stands rather than from the order in the file."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise
from statistics import median

from abbrev_core.formats.articles.pdf.runs import Run, rows_of

Rows = list[list[Run]]
_Test = Callable[[list[Run], list[Run]], bool]

_GUTTERS_TRIED = 8
_DEEPEST = 8
# Most lines of a column of prose have this many characters, and most cells of a table fewer.
_SHORTEST_PROSE = 25


def columns_of(runs: list[Run], depth: int = 0) -> Iterator[Rows]:
    """The stretches of the page that are read from top to bottom, each as its rows.

    The best gutter is found. Text that crosses it cuts the page into bands, each of which is
    read left side first. The same is then done within each piece.
    """
    rows = rows_of(runs)
    edges: dict[int, list[Run]] = defaultdict(list)
    for run in runs:
        edges[round(run.left)].append(run)
    likeliest = sorted(edges, key=lambda edge: -_length(edges[edge]))
    cuts = (
        _cut(rows, edge - 3, _are_columns if len(edges[edge]) > 2 else _are_prose)
        for edge in likeliest[: _GUTTERS_TRIED if depth < _DEEPEST else 0]
    )
    _, pieces = max(cuts, key=lambda cut: cut[0], default=(0, []))
    if len(pieces) > 1:
        for piece in pieces:
            yield from columns_of(piece, depth + 1)
    elif rows:
        yield rows


def _cut(rows: Rows, gutter: float, are_columns: _Test) -> tuple[int, list[list[Run]]]:
    """How much text stands side by side at this gutter, and the pieces in reading order."""

    def sides(band: Rows) -> list[list[Run]]:
        left = [run for row in band for run in row if run.left < gutter]
        right = [run for row in band for run in row if run.left >= gutter]
        # In a single line, the gap may be a stretched space.
        return (
            [left, right] if len(band) > 1 and left and right and are_columns(left, right) else []
        )

    pieces: list[list[Run]] = [[]]
    score = 0
    for is_crossed, group in groupby(rows, lambda row: any(r.left < gutter < r.right for r in row)):
        whole = list(group)
        # A table may leave the gutter free, and hide the few lines of prose below it.
        for band in [whole] if is_crossed or sides(whole) else _bands(whole):
            if columns := [] if is_crossed else sides(band):
                pieces += [*columns, []]
                score += min(map(_length, columns))
            else:
                pieces[-1] += [run for row in band for run in row]
    return score, list(filter(None, pieces))


def _bands(rows: Rows) -> list[Rows]:
    """Parted at each empty line and each change of size."""
    bands = [rows[:1]]
    for above, row in pairwise(rows):
        if row[0].baseline - above[0].baseline > 2.5 * row[0].size or above[0].size != row[0].size:
            bands.append([])
        bands[-1].append(row)
    return bands


def _length(runs: list[Run]) -> int:
    return sum(len(run.text) for run in runs)


def _is_prose(runs: list[Run]) -> bool:
    return 2 * _length([run for run in runs if len(run.text) >= _SHORTEST_PROSE]) > _length(runs)


def _width(runs: list[Run]) -> float:
    return max(run.right for run in runs) - min(run.left for run in runs)


def _is_justified(runs: list[Run]) -> bool:
    margin = median(run.right for run in runs)
    return sum(abs(run.right - margin) < 1 for run in runs) > max(0.6 * len(runs), 5)


def _are_prose(left: list[Run], right: list[Run]) -> bool:
    return _is_prose(left) and _is_prose(right)


def _are_columns(left: list[Run], right: list[Run]) -> bool:
    """Not the two sides of a table or a list, whose cells are short and share their baselines."""
    if _is_prose(left) == _is_prose(right):
        return _is_prose(left)
    cells, prose = (right, left) if _is_prose(left) else (left, right)
    if _is_justified(prose) and _width(cells) > 0.6 * _width(prose):
        return True  # A list beside a column of text, in a journal that keeps their lines level.
    baselines = {round(run.baseline) + slip for run in prose for slip in (-1, 0, 1)}
    return sum(round(run.baseline) in baselines for run in cells) < 0.6 * len(cells)
