"""The uses of one short form, one line a document, each with its likely sense."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from abbrev_core.expansion import Expander
from abbrev_core.expansion.choosing.examples import Reranker, Use
from abbrev_core.expansion.definitions import agree
from abbrev_core.expansion.language.spellings import same_wording
from abbrev_core.progress import Progress, silent
from abbrev_core.project.glossary import expanding
from abbrev_core.project.ledger import entries
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.uses import finding
from abbrev_core.project.uses.deciding import (
    CANNOT_TELL,
    NO_ACRONYM,
    Answer,
    answer_among,
    own_uses,
)
from abbrev_core.project.uses.overview import ShortForm
from abbrev_core.records import Candidate, Span

MOST_OFFERED = 9
# So many of the numbers go to the short form's commonest senses, and the rest to a line's own.
_MOST_NUMBERED_AT_FIRST = 6
# A meaning that is less likely is offered, but is not shown as the guess.
_LEAST_FOR_A_GUESS = 0.25
_SURE, _LIKELY, _MOST_TYPICAL = 0.9, 0.5, 10
_TEXTS_FOR_THE_GLOSSARY, _MOST_EXAMPLES = 200, 100


@dataclass(eq=False)
class UseLine:
    """Its senses are in the singular."""

    key: int
    id: str
    text: str
    short_form: str
    spans: tuple[Span, ...]
    reserved: bool
    # Likeliest first, as the curator's choices have left them.
    candidates: tuple[Candidate, ...] = ()
    # The curator's answer.
    sense: str | None = None

    @property
    def is_open(self) -> bool:
        return self.sense is None

    @property
    def guess(self) -> str | None:
        is_likely = self.candidates and self.confidence >= _LEAST_FOR_A_GUESS
        return self.candidates[0].expansion if is_likely else None

    @property
    def confidence(self) -> float:
        return (self.candidates[0].confidence or 0.0) if self.candidates else 0.0

    @property
    def shown(self) -> str | None:
        return self.guess if self.is_open else self.sense

    def answer(self, sense: str | None, *, bulk: bool = False) -> Answer:
        place = self.key, self.text, self.short_form, self.spans
        return Answer(*place, sense, self.candidates, self.guess is not None, bulk)


class Section:
    """`examples` are further lines that the curator has answered. They are not shown."""

    def __init__(
        self, lines: list[UseLine], examples: Sequence[UseLine] = (), *, blind: bool = False
    ):
        self.lines, self._all = lines, [*lines, *examples]
        uses = [Use(line.text, line.spans, line.candidates) for line in self._all]
        self._reranker = Reranker(uses) if len(uses) > 1 and not blind else None
        self._typical = _typical_lines(self._all)
        # A sense keeps its number for as long as the section is shown.
        self._numbered: list[str] = []
        self._rank()
        shown = Counter(line.shown for line in self._all if _is_a_sense(line.shown))
        self._numbered = [sense or "" for sense, _ in shown.most_common(_MOST_NUMBERED_AT_FIRST)]
        self.regroup(0)

    def offered(self, line: UseLine) -> list[str]:
        """The senses that the number keys give this line."""
        own = (each.expansion for each in line.candidates if _is_a_sense(each.expansion))
        return [*dict.fromkeys([*self._numbered, *own])][:MOST_OFFERED]

    def known_spelling(self, typed: str) -> str:
        """A sense that is typed again in another case is the same sense."""
        known = (line.sense for line in self._all if line.sense)
        return next((each for each in known if each.casefold() == typed.casefold()), typed)

    def learn(self) -> None:
        """Guess again after answers have changed. No line moves."""
        self._rank()
        for line in self.lines:
            is_new = _is_a_sense(line.sense) and line.sense not in self._numbered
            if is_new and len(self._numbered) < MOST_OFFERED:
                self._numbered.append(line.sense or "")

    def regroup(self, start: int) -> None:
        """Order the lines from `start` on by sense, and open before answered.

        The group that the line before them is in goes on. In a group the least sure come first,
        since that is where the cursor arrives.
        """
        if not (rest := self.lines[start:]):
            return
        sizes = Counter(line.shown for line in rest)
        going_on = [self.lines[start - 1].shown] if start else []

        def place(line: UseLine) -> tuple[object, ...]:
            sense = line.shown
            group = sense not in going_on, sense is None, -sizes[sense], sense or ""
            return not line.is_open, *group, line.confidence, line.key

        self.lines[start:] = sorted(rest, key=place)

    def _rank(self) -> None:
        if not self._reranker:
            return
        # The test set teaches nothing.
        chosen = {
            number: line.sense
            for number, line in enumerate(self._all)
            if line.sense is not None and line.sense != CANNOT_TELL and not line.reserved
        }
        # Without examples of the glossary's senses, the first correction would sway every line.
        typical = {n: guess.expansion for n, guess in self._typical.items() if self._all[n].is_open}
        ranked = self._reranker.rerank(typical | chosen if chosen else {})
        for number, line in enumerate(self._all):
            candidates = [*ranked[number]]
            # Being its own example makes a line no surer.
            if number in typical and candidates[0].expansion == typical[number]:
                candidates[0] = self._typical[number]
            # An answered line keeps what was on offer when it was answered.
            if line.is_open:
                line.candidates = tuple(candidates)


def _typical_lines(lines: Sequence[UseLine]) -> dict[int, Candidate]:
    """For each sense, the guesses of a few lines of which the glossary is sure, or of its best."""
    typical, counts = {}, Counter[str]()
    for number, line in sorted(enumerate(lines), key=lambda each: -each[1].confidence):
        sense = line.guess or ""
        is_typical = line.is_open and line.confidence >= (_SURE if counts[sense] else _LIKELY)
        if is_typical and counts[sense] < _MOST_TYPICAL:
            typical[number] = line.candidates[0]
            counts[sense] += 1
    return typical


def _is_a_sense(answer: str | None) -> bool:
    return answer not in (None, NO_ACRONYM, CANNOT_TELL)


def load(
    curation: Curation, form: ShortForm, keys: Sequence[int], progress: Progress = silent
) -> Section:
    """The lines of these documents."""
    store = curation.store
    # What anybody has decided in the documents that are asked about stays out of the glossary.
    glossary = expanding.glossary(store, _TEXTS_FOR_THE_GLOSSARY, without=form.documents)
    expander, wording = Expander(glossary), _one_wording()
    examples = sorted(form.answered.difference(keys))[-_MOST_EXAMPLES:]
    lines, decided = [], own_uses(curation, [*keys, *examples])
    for entry in entries.load(store, [*keys, *examples]):
        progress(f"Reading the uses of {form.text}", None)
        document, own = entry.document, decided.get((entry.key, form.text), [])
        found = finding.spans_in(store, entry.key, form.text, document.text)
        if not (spans := tuple(sorted({*found, *(use.span for use in own)}))):
            continue
        line = UseLine(entry.key, document.id, document.text, form.text, spans, document.reserved)
        line.sense = answer_among(own)
        if not curation.blind:
            line.candidates = tuple(
                replace(each, expansion=wording(agree(each.expansion, acronym.text, form.text)))
                for acronym in expander.undefined_at(finding.as_seen_by(curation, entry), spans)[:1]
                for each in acronym.candidates
            )
        lines.append(line)
    shown = set(keys)
    return Section(
        [line for line in lines if line.key in shown],
        [line for line in lines if line.key not in shown],
        blind=curation.blind,
    )


def _one_wording() -> Callable[[str], str]:
    """Gives the first spelling that it met of a wording, since texts spell a sense as they like."""
    spellings: dict[str, str] = {}

    def first_spelling(sense: str) -> str:
        if sense not in spellings:
            alike = (each for each in set(spellings.values()) if same_wording(each, sense))
            spellings[sense] = min(alike, default=sense)
        return spellings[sense]

    return first_spelling
