"""Removing what the margins hold: running heads and feet, page numbers and line numbers."""

import re
from collections import defaultdict
from itertools import pairwise

from abbrev_core.formats.articles.pdf.runs import Page, Run, rows_of

# As shares of the page's height: where a running head may be, and where no text begins.
_MARGIN, _EDGE = 0.16, 0.07
_MOST_ROWS = 5
_PAGE_NUMBER = re.compile(r"\W{0,2}(?:page )?\d{1,5}(?: ?(?:of|/) ?\d{1,4})?\W{0,2}", re.I)


def without_margins(pages: list[Page]) -> list[str]:
    """Changes the pages, and returns the text of the heads and feet, which may hold the DOI."""
    _remove_line_numbers(pages)
    margins = [(page, rows) for page in pages for rows in _outer_rows(page)]
    places: dict[str, set[tuple[int, float]]] = defaultdict(set)
    for page, rows in margins:
        for run in (run for row in rows for run in row):
            places[_wording(run)].add((page.number, run.baseline))
    count = len({page.number for page in pages})

    def is_repeated(run: Run) -> bool:
        level = {number for number, at in places[_wording(run)] if abs(at - run.baseline) < 4}
        return len(level) >= (2 if count < 7 else 3)

    removed: list[Run] = []
    for page, rows in margins:
        found = 0
        for at, row in enumerate(rows[:_MOST_ROWS]):
            depth = min(row[0].baseline - page.top, page.bottom - row[0].baseline)
            depth /= page.bottom - page.top or 1
            repeated = sum(len(run.text) for run in row if is_repeated(run))
            is_number = len(row) == 1 and _PAGE_NUMBER.fullmatch(row[0].text)
            if depth > _MARGIN or not (is_number or 2 * repeated > sum(len(r.text) for r in row)):
                break
            found = at + 1 if depth < _EDGE or _stands_apart(row, rows[at + 1 :]) else found
        runs = [run for row in rows[:found] for run in row]
        page.runs = [run for run in page.runs if run not in runs]
        removed += runs
    return [run.text for run in removed]


def _stands_apart(row: list[Run], inner: list[list[Run]]) -> bool:
    """Otherwise it is the first or last line of the text, which may be like another page's."""
    if not inner or row[0].size != inner[0][0].size:
        return True
    return abs(row[0].baseline - inner[0][0].baseline) > 1.5 * row[0].size


def _outer_rows(page: Page) -> tuple[list[list[Run]], list[list[Run]]]:
    """From the top inwards, and from the bottom inwards."""
    rows = rows_of(page.runs)
    return rows[: _MOST_ROWS + 1], rows[::-1][: _MOST_ROWS + 1]


def _wording(run: Run) -> str:
    return re.sub(r"[\d\s]+", "", run.text)


def _remove_line_numbers(pages: list[Page]) -> None:
    """They count evenly down a strip that other text keeps out of."""
    for page in pages:
        _detach_line_numbers(page)
    strips = {strip for page in pages for strip in _numbered_strips(page)}
    for page in pages:
        for left, right in strips:
            inside = [run for run in page.runs if run.left < right and left < run.right]
            numbers = {run for run in inside if _is_number(run)}
            if len(inside) - len(numbers) <= max(len(numbers) / 5, 2):
                page.runs = [run for run in page.runs if run not in numbers]


def _detach_line_numbers(page: Page) -> None:
    """Where they stand so close to the text that each has become its line's first word."""
    firsts = [row[0] for row in rows_of(page.runs)]
    numbered = [run for run in firsts if re.match(r"[0-9]{1,5}(?: |$)", run.text)]
    values = [int(run.text.partition(" ")[0]) for run in numbered]
    if sum(after - before == 1 for before, after in pairwise(values)) > max(0.6 * len(firsts), 2):
        for run in numbered:
            if len(run.words) > 1 and run.words[0].text.isdecimal():
                page.runs.remove(run)
                page.runs.append(Run(run.words[1:]))


def _is_number(run: Run) -> bool:
    return run.text.isdecimal() and len(run.text) < 6


def _numbered_strips(page: Page) -> list[tuple[int, int]]:
    columns: list[list[Run]] = []
    for run in sorted(filter(_is_number, page.runs), key=lambda run: run.left):
        if columns and run.left < columns[-1][0].right:
            columns[-1].append(run)
        else:
            columns.append([run])
    strips = []
    for column in columns:
        values = [int(run.text) for run in sorted(column, key=lambda run: run.baseline)]
        steps = [after - before for before, after in pairwise(values)]
        left, right = column[0].left, max(run.right for run in column)
        crossing = sum(run.left < right and left < run.right for run in page.runs) - len(column)
        is_even = max(steps.count(1), steps.count(5)) >= max(0.8 * len(steps), 2)
        if is_even and crossing <= len(column) / 5:
            strips.append((round(left), round(right)))
    return strips
