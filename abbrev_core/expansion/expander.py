"""Every acronym of a document with its expansion, in the order of the paper."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from abbrev_core.expansion.acronyms.finder import Finder
from abbrev_core.expansion.acronyms.identifier import Identifier
from abbrev_core.expansion.choosing.methods import METHODS, MOST_CANDIDATES, Ranking
from abbrev_core.expansion.choosing.passage import Passages
from abbrev_core.expansion.definitions import SURE_SUGGESTION, Definitions, agree
from abbrev_core.expansion.glossary.layers import Glossary
from abbrev_core.expansion.glossary.shipped import shipped_layer
from abbrev_core.expansion.language.spellings import base_form, same_meaning, same_wording
from abbrev_core.expansion.language.surroundings import times_undefined
from abbrev_core.expansion.language.units import unit_at
from abbrev_core.expansion.language.variants import Variant, as_variant
from abbrev_core.expansion.language.words import mid_sentence, with_plain_marks
from abbrev_core.expansion.windows import Window, find_window
from abbrev_core.records import Candidate, Document, Mention, Pair, Span, overlap

_CANDIDATES_OF_A_MENTION = 5
# A form that so many passages use is a name of its own, as CD4 is, unless the glossary agrees.
_USES_OF_A_NAME = 3
# A window is not scored against rivals: these only rank it beside the glossary's senses.
_WINDOW_CONFIDENCE, _PARTIAL_WINDOW_CONFIDENCE, _MERE_CHANCE = 0.9, 0.6, 0.1
_UNIT_CONFIDENCE = 0.99
# The r of rCLP need not mean "recombinant", so such a variant is too doubtful to be rewritten.
_AFFIX_CONFIDENCE = 0.75


@dataclass(frozen=True, slots=True)
class Undefined:
    """An acronym that no pair of the text defines, together with its plural."""

    text: str
    spans: tuple[Span, ...]
    # Best first, and in the number of `text`. A source is "window", "global" or "model-written".
    candidates: tuple[Candidate, ...]
    # The first candidate, unless even that is too doubtful to be given as the expansion.
    best: Candidate | None
    # The words of the text that speak for the first candidate and against a rival, if it has one.
    deciding_words: tuple[str, ...]
    decision: Mention | None

    @property
    def is_answered(self) -> bool:
        return bool(self.decision and self.decision.is_answered)


@dataclass(frozen=True, slots=True)
class Expanded:
    mentions: tuple[Mention, ...]
    undefined: tuple[Undefined, ...]
    # The occurrences beside which a window spells the acronym out.
    spelled_out: frozenset[Span]


class Expander:
    def __init__(
        self,
        glossary: Glossary | None = None,
        identifier: Identifier | None = None,
        method: str = "context",
    ) -> None:
        self.glossary = glossary or Glossary([shipped_layer()])
        self.method = METHODS[method]
        self.finder = Finder(identifier or Identifier.shipped(), self.glossary.times_defined)

    def expand(self, document: Document, *, explain: bool = True) -> Expanded:
        """Takes the document's pairs as they are, and its decisions on mentions.

        A decision holds for every use of its acronym in the document. Without `explain`,
        there are no deciding words.
        """
        return _Expansion(self, document, explain).result()

    def undefined_at(self, document: Document, spans: Sequence[Span]) -> tuple[Undefined, ...]:
        """As `expand`, for the acronym at these spans alone."""
        return _Expansion(self, document, False, spans).result().undefined

    def preparing(self, document: Document) -> Iterator[None]:
        """The slow part of `expand`, in short steps, so that a window stays responsive."""
        for form in _Expansion(self, document, False).undefined_forms():
            yield
            if (profiles := self.glossary.look_up(form)).senses:
                yield
                _ = profiles.arrays


def warm_up() -> None:
    """Load the shipped resources, so that the first document need not wait. Any thread may."""
    text = "Mean BMI was 25."
    Expander().expand(Document("", text))
    mid_sentence(text)


class _Expansion:
    """The work on one document."""

    def __init__(
        self, expander: Expander, document: Document, explain: bool, only: Sequence[Span] = ()
    ) -> None:
        self._glossary, self._method, self._explain = expander.glossary, expander.method, explain
        self._written = document.text
        self._text = text = with_plain_marks(document.text)
        self._passages = Passages(text)
        self._definitions = definitions = Definitions(document.pairs)
        self._rejected = [pair for pair in document.pairs if pair.status == "rejected"]
        self._decisions: dict[Span, list[Mention]] = defaultdict(list)
        for mention in document.mentions:
            if mention.status != "suggested":
                self._decisions[mention.span].append(mention)
        decided_forms = {text[start:end] for start, end in self._decisions}
        self._proposals: dict[str, list[Candidate]] = {}
        for form, candidate in self._glossary.proposals(document.id):
            self._proposals.setdefault(base_form(with_plain_marks(form)), []).append(candidate)
        self._groups: dict[str, list[Span]] = defaultdict(list)
        for start, end in only or expander.finder.spans(
            text,
            definitions.forms | decided_forms | self._proposals.keys(),
            [*self._decisions, *definitions.sites],
        ):
            self._groups[base_form(text[start:end])].append((start, end))
        self._undefined: list[Undefined] = []
        self._spelled_out: set[Span] = set()

    def undefined_forms(self) -> list[str]:
        return [form for form in self._groups if not self._definitions.of(form)]

    def result(self) -> Expanded:
        found = (m for form, spans in self._groups.items() for m in self._expand(form, spans))
        by_span = {mention.span: [mention] for mention in found} | self._decisions
        return Expanded(
            tuple(mention for span in sorted(by_span) for mention in by_span[span]),
            tuple(self._undefined),
            frozenset(self._spelled_out),
        )

    def _word(self, span: Span) -> str:
        return self._written[span[0] : span[1]]

    def _expand(self, form: str, spans: list[Span]) -> list[Mention]:
        if pairs := self._definitions.of(form):
            return self._as_defined(form, spans, pairs)
        decision = next((self._decisions[s][0] for s in spans if s in self._decisions), None)
        # Neither a unit nor a variant of a defined form needs a curator's word.
        if not decision and (settled := self._as_units(spans) or self._as_variants(form, spans)):
            return settled
        first = self._word(spans[0])
        ranking = self._with_window(spans, self._from_glossary(form, spans, first))
        candidates, best = ranking.candidates, ranking.best
        if proposed := self._proposals.get(form):
            candidates = _with_proposals(candidates, best, proposed)
        self._undefined.append(
            Undefined(first, tuple(spans), candidates, best, ranking.deciding_words, decision)
        )
        if decision and decision.status == "rejected":
            return []
        if decision:
            meaning = decision.expansion and agree(decision.expansion, decision.text, first)
            best = Candidate(meaning, None, "curator") if meaning else None
        return self._mentions(spans, best, candidates)

    def _mentions(
        self, spans: list[Span], best: Candidate | None, candidates: Sequence[Candidate]
    ) -> list[Mention]:
        """The meanings are in the number of the first use."""
        first, words = self._word(spans[0]), [self._word(span) for span in spans]
        fields = {}
        for word in set(words):
            shown = _agreeing(candidates[:_CANDIDATES_OF_A_MENTION], first, word)
            fields[word] = agree(best.expansion, first, word) if best else None, shown
        # Only `candidates` says which of the glossary's senses are model-written.
        source, confidence = (best.source, best.confidence) if best else (None, None)
        source = "global" if source == "model-written" else source
        return [
            Mention(word, span, fields[word][0], source, confidence, candidates=fields[word][1])
            for word, span in zip(words, spans, strict=True)
        ]

    def _as_defined(self, form: str, spans: list[Span], pairs: list[Pair]) -> list[Mention]:
        """A doubtful suggestion gains from the glossary's support, or yields to a surer sense."""
        mentions = [self._definitions.mention(self._word(span), span, pairs) for span in spans]
        highest = max(p.confidence or 1.0 if p.status == "suggested" else 1.0 for p in pairs)
        if highest >= SURE_SUGGESTION or not self._method.floor:
            return mentions
        ranking = self._from_glossary(form, spans, self._word(spans[0]))
        if not (best := ranking.best) or (best.confidence or 0) <= highest:
            return mentions
        if all(same_wording(best.expansion, pair.long_form) for pair in pairs):
            return [replace(mention, confidence=best.confidence) for mention in mentions]
        return self._mentions(spans, best, ranking.candidates)

    def _as_units(self, spans: list[Span]) -> list[Mention]:
        unit = unit_at(self._text, spans[0])
        return (
            self._mentions(spans, Candidate(unit, _UNIT_CONFIDENCE, "global"), ()) if unit else []
        )

    def _as_variants(self, form: str, spans: list[Span]) -> list[Mention]:
        """TT1 as "time trial 1", where the text defines TT."""
        for variant in as_variant(form):
            if not (pairs := self._definitions.of(variant.base)):
                continue
            mentions = []
            for span in spans:
                base, word = self._definitions.mention(variant.base, span, pairs), self._word(span)
                meaning = agree(variant.meaning(base.expansion or ""), form, word)
                confidence = base.confidence if variant.is_numbered else _AFFIX_CONFIDENCE
                mentions.append(replace(base, text=word, expansion=meaning, confidence=confidence))
            if not self._is_a_name(form, variant, mentions[0].expansion or ""):
                return mentions
        return []

    def _is_a_name(self, form: str, variant: Variant, as_a_variant: str) -> bool:
        known = self._glossary.look_up(form).senses
        is_common = times_undefined(form) >= _USES_OF_A_NAME or self._glossary.times_defined(form)
        # Nobody numbers an everyday short form such as DNA for their own ends.
        is_symbol = variant.may_be_a_name and any(
            sense.kind == "everyday" for sense in self._glossary.look_up(variant.base).senses
        )
        return bool(is_common or is_symbol) and not any(
            same_meaning(sense.name, as_a_variant) for sense in known if sense.is_attested
        )

    def _from_glossary(self, form: str, spans: list[Span], number_of: str) -> Ranking:
        profiles = self._glossary.look_up(form)
        ranking = self._method.rank(self._passages.around(spans), spans, profiles, self._explain)
        return ranking._replace(candidates=_agreeing(ranking.candidates, form, number_of))

    def _with_window(self, spans: list[Span], ranking: Ranking) -> Ranking:
        """Words beside a use that spell it out come before the glossary."""
        window = find_window(self._text, spans)
        if not window or self._is_rejected(window):
            return ranking
        phrase = agree(self._word(window.span), self._word(window.acronym), self._word(spans[0]))
        known = ranking.candidates
        same = [c for c in known if same_meaning(c.expansion, phrase)]
        if (same and ranking.best in (None, same[0])) or window.is_beyond_chance:
            self._spelled_out.add(window.acronym)
            own = _WINDOW_CONFIDENCE if window.score == 1 else _PARTIAL_WINDOW_CONFIDENCE
            local = Candidate(phrase, max([own, *(c.confidence or 0 for c in same)]), "window")
            return Ranking((local, *(c for c in known if c not in same))[:MOST_CANDIDATES], True)
        if same:
            return ranking
        chance = Candidate(phrase, _MERE_CHANCE, "window")
        ordered = sorted((*known, chance), key=lambda each: -(each.confidence or 0))
        return ranking._replace(candidates=tuple(ordered[:MOST_CANDIDATES]))

    def _is_rejected(self, window: Window) -> bool:
        return any(
            overlap(pair.short_span, window.acronym) and overlap(pair.long_spans[0], window.span)
            for pair in self._rejected
        )


def _with_proposals(
    ours: Sequence[Candidate], best: Candidate | None, proposed: Sequence[Candidate]
) -> tuple[Candidate, ...]:
    """Another system's meanings come before our doubtful ones, but are never the expansion."""
    joined = [best] if best else []
    for candidate in (*proposed, *ours):
        if not any(same_wording(candidate.expansion, other.expansion) for other in joined):
            joined.append(candidate)
    return tuple(joined[:MOST_CANDIDATES])


def _agreeing(
    candidates: Sequence[Candidate], given_for: str, wanted_for: str
) -> tuple[Candidate, ...]:
    if len(given_for) == len(wanted_for):
        return tuple(candidates)
    return tuple(
        replace(each, expansion=agree(each.expansion, given_for, wanted_for)) for each in candidates
    )
