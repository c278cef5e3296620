"""The lines of the table of uses: one short form after another, read a part at a time."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from abbrev_core.progress import Progress
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.uses import deciding, section
from abbrev_core.project.uses.overview import ShortForm
from abbrev_core.project.uses.section import Section, UseLine

_LONGEST_SECTION, _LINES_READ_AT_ONCE = 200, 50


class Part(NamedTuple):
    """A section that is yet to be read."""

    form: ShortForm
    keys: list[int]


def read(curation: Curation, parts: Iterable[Part], progress: Progress) -> list[Section]:
    return [section.load(curation, form, keys, progress) for form, keys in parts]


class Worklist:
    def __init__(self) -> None:
        self.lines: list[UseLine] = []
        self._forms: dict[str, ShortForm] = {}
        self._sections: list[Section] = []
        self._section_of: dict[UseLine, Section] = {}
        self._unread: deque[ShortForm] = deque()
        # By short form, the documents that have been read.
        self._read: defaultdict[str, set[int]] = defaultdict(set)
        # The uses of all its short forms, and the open ones, be they read or not.
        self.total = self.open = 0
        # The short form with which the table begins. Its answered lines are listed too.
        self._chosen = ""

    def __len__(self) -> int:
        return len(self.lines)

    def __contains__(self, line: UseLine) -> bool:
        return line in self._section_of

    @property
    def has_unread(self) -> bool:
        return bool(self._unread)

    def section_of(self, line: UseLine) -> Section:
        return self._section_of[line]

    def start(self, forms: Sequence[ShortForm], chosen: str = "") -> None:
        self._sections, self._chosen = [], chosen
        self.follow(forms)

    def follow(self, forms: Sequence[ShortForm]) -> None:
        """Keep the lines that are still part of the work where they are, and queue the others."""
        self._forms = {form.text: form for form in forms}
        for each in self._sections:
            each.lines = [line for line in each.lines if self._is_asked(line)]
        self._list()
        self.total = sum(len(form.documents) for form in forms)
        self.open = self.total - sum(len(form.answered) for form in forms)
        self._read.clear()
        # Those counts may be older than the last answers.
        for line in self.lines:
            self._count(line)
            self._read[line.short_form].add(line.key)
        first = next((n for n, form in enumerate(forms) if form.text == self._chosen), 0)
        self._unread = deque(chain(forms[first:], forms[:first]))
        self._pass_what_is_read()

    def next_parts(self) -> list[Part]:
        """What to read now, on any thread. `take` is then given these and their sections."""
        parts, size = [], 0
        for form in self._unread:
            if keys := self._wanted(form)[:_LONGEST_SECTION]:
                parts.append(Part(ShortForm(form.text, {*form.documents}, {*form.answered}), keys))
            if (size := size + len(keys)) >= _LINES_READ_AT_ONCE:
                break
        return parts

    def take(self, parts: Iterable[Part], sections: Iterable[Section]) -> None:
        for form, keys in parts:
            self._read[form.text].update(keys)
        self._sections += sections
        self._list()
        self._pass_what_is_read()

    def group(self, line: UseLine, among: range) -> list[UseLine]:
        """The open lines with these numbers that have this one's short form and sense."""
        alike = (line.short_form, line.shown)
        lines = self.lines[among.start : among.stop]
        return [each for each in lines if each.is_open and (each.short_form, each.guess) == alike]

    def answer(self, lines: Iterable[tuple[UseLine, str | None]], fixed: int) -> None:
        """Note the curator's answers, and guess again. The first `fixed` lines do not move."""
        changed: dict[Section, None] = {}
        for line, sense in lines:
            if line.sense != sense:
                line.sense, changed[self._section_of[line]] = sense, None
                self._count(line)
        for each in changed:
            each.learn()
            each.regroup(max(fixed - self.lines.index(each.lines[0]), 0))
        self.lines = [line for each in self._sections for line in each.lines]

    def read_answers(self, curation: Curation) -> None:
        """Catch up with what was decided elsewhere, or undone."""
        stored = deciding.own_uses(curation, {line.key for line in self.lines})
        uses = ((line, stored.get((line.key, line.short_form), ())) for line in self.lines)
        self.answer([(line, deciding.answer_among(own)) for line, own in uses], len(self))

    def next_open(self, number: int, screen: range) -> int | None:
        """On this screen if there is one, then further down and, once all is read, further up."""
        above = () if self._unread else range(screen.start)
        numbers = chain(
            range(number + 1, screen.stop), screen, range(screen.stop, len(self)), above
        )
        return next((n for n in numbers if self.lines[n].is_open), None)

    def _count(self, line: UseLine) -> None:
        answered = self._forms[line.short_form].answered
        self.open += line.is_open - (line.key not in answered)
        (answered.discard if line.is_open else answered.add)(line.key)

    def _wanted(self, form: ShortForm) -> list[int]:
        answered = form.answered if form.text == self._chosen else set()
        read = self._read.get(form.text, set())
        return sorted(form.open - read) + sorted(answered - read)

    def _pass_what_is_read(self) -> None:
        while self._unread and not self._wanted(self._unread[0]):
            self._unread.popleft()

    def _is_asked(self, line: UseLine) -> bool:
        form = self._forms.get(line.short_form)
        return bool(form and line.key in form.documents)

    def _list(self) -> None:
        self._section_of = {line: each for each in self._sections for line in each.lines}
        self.lines = [*self._section_of]
