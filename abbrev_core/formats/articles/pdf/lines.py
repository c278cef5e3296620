"""The lines of a column, with what is needed to tell where paragraphs begin."""

import re
from collections import Counter
from itertools import groupby, pairwise
from statistics import median

from abbrev_core.formats.articles.pdf.columns import Rows
from abbrev_core.formats.articles.pdf.glyphs import with_accents
from abbrev_core.formats.articles.pdf.runs import Run, Word
from abbrev_core.formats.articles.superscripts import raised

ITEM_MARK = r"(?:[•●▪◦■·∙*–-]|\(?(?:\d{1,3}|[a-z]|[ivx]{2,4})\)|\[\d{1,3}\]|\d{1,3}\.)"
_NO_CELL = re.compile(rf"{ITEM_MARK}|\d(?:\.\d+)+\.?|(?i:fig\.|figure|table) ?\w{{1,3}}[.:]?")
# So many letters in a row, each with a space after it, are a heading that is spaced out.
_SPACED_OUT = re.compile(r"(?:[A-Za-z]\s){6,}[A-Za-z](?:\s?:)?")


class Line:
    def __init__(self, row: list[Run], page: int, column: tuple[float, float]) -> None:
        self.page, self.column = page, column
        # Whether it stands in the authors' list of abbreviations.
        self.is_listed = False
        self.left, self.right = row[0].left, max(run.right for run in row)
        longest = max(row, key=lambda run: len(run.text))
        self.size, self.baseline = longest.size, longest.baseline
        self.words = [word for run in row for word in run.words]
        self.fonts: Counter[str] = Counter()
        for word in self.words:
            self.fonts[word.font] += len(word.text)
        cells = self._cells(row)
        self.cell_starts = [cell[0].left for cell in cells]
        self.text = "\t".join(" ".join(map(self._spelled, cell)) for cell in cells)
        if _SPACED_OUT.fullmatch(self.text) and not any(map(_are_far_apart, pairwise(self.words))):
            self.text, self.cell_starts = _closed_up(self.words), [self.left]

    def set_cells(self, cells: list[list[Word]]) -> None:
        self.words = [word for cell in cells for word in cell]
        self.cell_starts = [cell[0].left for cell in cells]
        self.left = self.cell_starts[0]
        self.text = "\t".join(self._spelled(Run(cell)) for cell in cells)

    def _cells(self, row: list[Run]) -> list[list[Run]]:
        """In a justified line all gaps may be wide. Between cells they are wider than a space."""
        spaces = [b.left - a.right for a, b in pairwise(self.words) if b.after_space]
        narrowest = min((space for space in spaces if space > 0), default=0)
        least = min(2 * narrowest, 2 * self.size) if len(spaces) > 2 else self.size
        cells = [row[:1]]
        for before, run in pairwise(row):
            is_label = before is row[0] and (_NO_CELL.fullmatch(before.text) or self._runs_in(row))
            if run.left - before.right > max(least, 0.85 * self.size) and not is_label:
                cells.append([])
            cells[-1].append(run)
        return cells

    def _runs_in(self, row: list[Run]) -> bool:
        """Whether the line is a heading in its own font, and the start of the text under it."""
        heading, text = row[:2]
        return (
            len(row) == 2
            and heading.words[-1].font != text.words[0].font
            and bool(re.search("[a-z]{5}", heading.text))
            and text.left - heading.right < 2.2 * self.size
            and len(text.text) > 20
        )

    def _spelled(self, run: Run) -> str:
        text = ""
        for is_raised, group in groupby(pairwise([run.words[0], *run.words]), self._is_raised):
            piece = "".join(" " * self._are_apart(*pair) + pair[1].text for pair in group)
            text += " " * piece.startswith(" ") + raised(piece.lstrip()) if is_raised else piece
        return with_accents(text)

    def _is_raised(self, neighbours: tuple[Word, Word]) -> bool:
        word = neighbours[1]
        return word.size < 0.9 * self.size and self.baseline - word.baseline > 0.15 * self.size

    def _are_apart(self, before: Word, word: Word) -> bool:
        """PDFium may break the line at a change of height, though no space is there."""
        is_shifted = abs(word.baseline - before.baseline) > 0.1 * self.size
        is_tight = is_shifted and word.left - before.right < 0.12 * self.size
        return word is not before and word.after_space and not is_tight

    @property
    def is_row(self) -> bool:
        return len(self.cell_starts) > 1


def _are_far_apart(neighbours: tuple[Word, Word]) -> bool:
    before, after = neighbours
    return after.left - before.right > 1.5 * before.size


def _closed_up(letters: list[Word]) -> str:
    gaps = [after.left - before.right for before, after in pairwise(letters)]
    between_words = median(gaps) + 0.2 * letters[0].size
    return letters[0].text + "".join(
        f" {letter.text}" if gap > between_words else letter.text
        for gap, letter in zip(gaps, letters[1:], strict=True)
    )


def lines_of(rows: Rows, page: int) -> list[Line]:
    column = min(row[0].left for row in rows), max(row[-1].right for row in rows)
    lines = [Line(row, page, column) for row in rows]
    for pair in pairwise(lines):
        for line, neighbour in (pair, pair[::-1]):
            if line.is_row and _is_justified_like(line, neighbour):
                line.text, line.cell_starts = line.text.replace("\t", " "), [line.left]
    return lines


def _is_justified_like(line: Line, neighbour: Line) -> bool:
    """Then its wide gaps are only stretched spaces."""
    return (
        not neighbour.is_row
        and neighbour.size == line.size
        and abs(neighbour.baseline - line.baseline) < 2.5 * line.size
        and abs(neighbour.right - line.right) < 0.35 * line.size
        and abs(neighbour.left - line.left) < 2.2 * line.size
        and sum(map(str.isalpha, line.text)) > 0.5 * len(line.text)
    )
