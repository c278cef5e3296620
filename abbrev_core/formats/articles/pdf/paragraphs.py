"""Gathering lines into paragraphs, by their spacing, size, font, indent and length."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from abbrev_core.formats.articles.assembly import is_caption, is_references_heading
from abbrev_core.formats.articles.authors_list import is_list_heading
from abbrev_core.formats.articles.pdf.lines import ITEM_MARK, Line
from abbrev_core.formats.articles.superscripts import without_marks
from abbrev_core.records import BlockKind

_SENTENCE_END = re.compile(r"(?<!\bet al)(?<!\b[Ff]ig)(?<!\bvs)(?<!\b[a-z]\.[a-z])[.!?][)\]”’\"]?$")
_ENTRY = re.compile(r"\S{1,15}(?:[:=]| [=–—-]) |\S*[A-Z]\S*[A-Z\d]\S* ")
_ITEM = re.compile(rf"{ITEM_MARK}\s")
_BOLD = re.compile(r"bold|black|heavy|demi|medi|[.-]B\b|BX\d", re.I)


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(without_marks(text[-40:], "paragraph")))


def is_bold(font: str) -> bool:
    return bool(_BOLD.search(font))


def are_alike(size: float, other: float) -> bool:
    return abs(size - other) <= 0.045 * max(size, other)


def font_of(lines: Iterable[Line]) -> str:
    fonts: Counter[str] = Counter()
    for line in lines:
        fonts.update(line.fonts)
    return fonts.most_common(1)[0][0]


@dataclass(eq=False)
class Paragraph:
    lines: list[Line]
    # Whether the last line reaches the margin, as it does where the text goes on elsewhere.
    is_cut: bool = False
    # Whether it is set like most of the paper.
    is_body: bool = False
    # Whether other text of its size has come since. Then only a small letter can go on with it.
    is_passed: bool = False
    kind: BlockKind = "paragraph"
    level: int | None = None
    text: str = ""

    @property
    def size(self) -> float:
        return self.lines[0].size

    @property
    def page(self) -> int:
        return self.lines[0].page

    @cached_property
    def font(self) -> str:
        return font_of(self.lines)

    def cells(self) -> list[list[str]]:
        """The lines of each cell. A paragraph that is no row has one."""
        row = self.lines[0]
        if not row.is_row:
            return [[line.text for line in self.lines]]
        cells: list[list[str]] = [[] for _ in row.cell_starts]
        for line in self.lines:
            places = range(len(cells)) if line is row else _places_in(row, line)
            for place, text in zip(places, line.text.split("\t"), strict=True):
                cells[place].append(text)
        return cells

    @property
    def look(self) -> tuple[str, int]:
        return self.font, round(self.size)


class Typography:
    """How most of the paper is set."""

    def __init__(self, columns: list[list[Line]]) -> None:
        lines = [line for column in columns for line in column]
        # The references, in smaller type at the end, can be longer than the body.
        ends = [at for at, line in enumerate(lines) if is_references_heading(line.text)]
        lines = lines[: max(ends[-1], 30)] if ends else lines
        sizes: Counter[float] = Counter()
        for line in lines:
            sizes[line.size] += 1 if line.is_row else len(line.text)
        [(self.size, _)] = sizes.most_common(1)
        self.font = font_of(line for line in lines if line.size == self.size)
        self._steps: dict[float, Counter[int]] = defaultdict(Counter)
        for above, line in (pair for column in columns for pair in pairwise(column)):
            if above.size == line.size and line.text[:1].islower() and not line.is_row:
                self._steps[line.size][round(line.baseline - above.baseline)] += 1

    def are_spaced(self, above: Line, line: Line) -> bool:
        """Whether more than the usual step lies between two lines."""
        usual = self._steps[line.size].most_common(1) or [(round(1.3 * line.size), 0)]
        return line.baseline - above.baseline > 1.2 * max(usual[0][0], line.size) + 1


def paragraphs_of(column: list[Line], typography: Typography) -> list[Paragraph]:
    paragraphs = []
    for stretch in _stretches(column, typography):
        left, right = stretch[0].column
        margin = max(line.right for line in stretch)
        # The lines of a list are all short, and say nothing of where the margin is.
        if margin - min(line.left for line in stretch) < 0.45 * (right - left) or len(stretch) < 3:
            margin = right
        paragraphs.append(Paragraph(stretch[:1]))
        for above, line in pairwise(stretch):
            if _wraps_cell(paragraphs[-1].lines[0], line):
                paragraphs[-1].lines.append(line)
            elif paragraphs[-1].lines[0].is_row or _begins(above, line, margin, typography):
                paragraphs.append(Paragraph([line]))
            else:
                paragraphs[-1].lines.append(line)
        last = stretch[-1]
        paragraphs[-1].is_cut = margin - last.right < 5 * last.size and len(last.text) > 25
    for each in paragraphs:
        each.is_body = each.font == typography.font and are_alike(each.size, typography.size)
    return paragraphs


def _stretches(column: list[Line], typography: Typography) -> Iterator[list[Line]]:
    """Lines of one size, with no space between them."""
    stretch = column[:1]
    for above, line in pairwise(column):
        is_large = line.size > 1.15 * typography.size
        is_close = is_large and line.baseline - above.baseline < 2.3 * line.size
        if not are_alike(above.size, line.size) or (
            typography.are_spaced(above, line) and not is_close
        ):
            yield stretch
            stretch = []
        stretch.append(line)
    yield stretch


def _places_in(row: Line, line: Line) -> list[int]:
    """For each cell of the line, the number of the row's cell that it stands under."""
    return [bisect_right(row.cell_starts, start + line.size) - 1 for start in line.cell_starts]


def _wraps_cell(row: Line, line: Line) -> bool:
    """Whether the line only goes on with some of the row's cells."""
    if len(line.cell_starts) >= len(row.cell_starts):
        return False
    places = _places_in(row, line)
    is_aligned = all(
        place >= 0 and start - row.cell_starts[place] < 1.1 * line.size
        for place, start in zip(places, line.cell_starts, strict=True)
    )
    is_narrow = line.is_row or places[0] > 0 or line.right < row.cell_starts[1]
    goes_on = line.text[0].islower() or line.text[0] == "(" or (places[0] > 0 and not line.is_row)
    return is_aligned and is_narrow and goes_on


def _begins(above: Line, line: Line, margin: float, typography: Typography) -> bool:
    """Whether a paragraph begins at this line, though no space comes before it."""
    if line.is_row or _is_known_heading(above) or _is_known_heading(line):
        return True
    first_word = next((b.left for b in line.words[1:] if b.after_space), line.right) - line.left
    is_short = above.right + first_word + line.size < margin
    if line.is_listed and not above.text.endswith(("-", ",")):
        has_room = above.right + first_word + 2 * line.size < above.column[1]
        is_hanging = line.left - above.left > 0.5 * line.size
        return not is_hanging and (has_room or is_next_entry(above, line))
    is_after_stop = ends_sentence(above.text)
    if line.text[:1].islower() or above.text.endswith(("-", ",", ";")):
        return is_short and is_after_stop
    changes_font = above.words[-1].font != line.words[0].font
    if line.size > 1.15 * typography.size:
        return changes_font and not above.fonts.keys() & line.fonts.keys()
    # Unjustified lines may end well before the margin, and the widest line may overshoot it.
    if is_short and (is_after_stop or margin - above.right > 0.15 * (margin - above.left)):
        # The lines of a heading are often broken early.
        is_heading = typography.font not in above.fonts and line.size >= typography.size
        return changes_font or not is_heading or is_after_stop or line.text[:1].isdigit()
    if is_after_stop:
        is_indented = 0.5 * line.size < line.left - above.left
        is_set_apart = changes_font and font_of([above]) not in line.fonts
        return is_indented or is_set_apart or is_caption(line.text) or bool(_ITEM.match(line.text))
    # A heading that fills its line.
    return all(map(is_bold, above.fonts)) and not is_bold(line.words[0].font)


def _is_known_heading(line: Line) -> bool:
    is_named = is_list_heading(line.text) or is_references_heading(line.text)
    return is_named and not line.text[0].islower()


def is_next_entry(above: Line, line: Line) -> bool:
    """In a list that has an entry a line, rather than semicolons."""
    return line.is_listed and ";" not in above.text + line.text and bool(_ENTRY.match(line.text))
