"""Every acronym of a document with its expansion, in the order of the paper."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from abbrev_core.expansion.acronyms.finder import OFTEN, Finder
from abbrev_core.expansion.acronyms.identifier import Identifier
from abbrev_core.expansion.choosing.methods import METHODS
from abbrev_core.expansion.choosing.passage import Passages
from abbrev_core.expansion.definitions import Definitions, agree, numbered
from abbrev_core.expansion.glossary.layers import Glossary
from abbrev_core.expansion.glossary.senses import Sense
from abbrev_core.expansion.glossary.shipped import shipped_layer
from abbrev_core.expansion.language.spellings import (
    base_form,
    letters_of,
    same_meaning,
    same_wording,
)
from abbrev_core.expansion.language.standard import is_everyday, is_standard, is_statistic, unit_at
from abbrev_core.expansion.language.surroundings import share_of_abstracts
from abbrev_core.expansion.language.words import in_number, mid_sentence
from abbrev_core.expansion.windows import Window, find_window
from abbrev_core.records import Candidate, Document, Mention, Pair, Span, overlap

MOST_CANDIDATES = 9
_CANDIDATES_OF_A_MENTION = 5
_DECIDING_WORDS = 5
# A token as common as CD4 is a name of its own, and no numbered variant of CD.
_COMMON_SHARE = 1 / 2000
# A window is not scored against rivals: these only rank it beside the glossary's senses.
_WINDOW_CONFIDENCE, _PARTIAL_WINDOW_CONFIDENCE, _MERE_CHANCE = 0.9, 0.6, 0.1
_UNIT_CONFIDENCE = 0.99
# Below this, about a third of the extractor's suggestions are wrong.
_SURE_SUGGESTION = 0.9


@dataclass(frozen=True, slots=True)
class Undefined:
    """An acronym that no pair of the text defines, together with its plural."""

    text: str
    spans: tuple[Span, ...]
    # Best first, and in the number of `text`.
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
        self._text = text = document.text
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
            self._proposals.setdefault(base_form(form), []).append(candidate)
        self._groups: dict[str, list[Span]] = defaultdict(list)
        for start, end in only or expander.finder.spans(
            text,
            definitions.forms | decided_forms | self._proposals.keys(),
            [*self._decisions, *definitions.sites],
        ):
            self._groups[base_form(text[start:end])].append((start, end))
        self._mentions: dict[str, list[Mention]] = {}
        self._undefined: list[Undefined] = []
        self._spelled_out: set[Span] = set()
        self._deciding_words: dict[str, tuple[str, ...]] = {}

    def undefined_forms(self) -> list[str]:
        return [form for form in self._groups if not self._definitions.of(form)]

    def result(self) -> Expanded:
        # A variant is longer than its base, which is therefore done first.
        for form in sorted(self._groups, key=len):
            self._mentions[form] = self._expand(form, self._groups[form])
        by_span = {m.span: [m] for mentions in self._mentions.values() for m in mentions}
        by_span |= self._decisions
        return Expanded(
            tuple(mention for span in sorted(by_span) for mention in by_span[span]),
            tuple(sorted(self._undefined, key=lambda undefined: undefined.spans)),
            frozenset(self._spelled_out),
        )

    def _expand(self, form: str, spans: list[Span]) -> list[Mention]:
        uses = [(self._text[start:end], (start, end)) for start, end in spans]
        if pairs := self._definitions.of(form):
            if surer := self._surer_than(pairs, spans):
                expansion, confidence = surer.expansion, surer.confidence
                return [
                    Mention(word, span, agree(expansion, form, word), "global", confidence)
                    for word, span in uses
                ]
            return [self._definitions.mention(word, span, pairs) for word, span in uses]
        decision = next((self._decisions[s][0] for s in spans if s in self._decisions), None)
        # A unit needs no curator's word, so it is not listed as undefined.
        if not decision and (unit := unit_at(self._text, spans[0])):
            return [Mention(word, span, unit, "global", _UNIT_CONFIDENCE) for word, span in uses]
        variants = self._as_variants(form, spans)
        if variants and not decision and variants[0].source in ("local", "curator"):
            return variants
        first = uses[0][0]
        candidates, best = self._candidates(spans)
        if variants and not best:
            variant = variants[0]
            assert variant.expansion
            best = Candidate(variant.expansion, variant.confidence or 0.0, variant.source)
            candidates = [best, *candidates]
        if proposed := self._proposals.get(form):
            candidates = _with_proposals(candidates, best, proposed)
        words = self._deciding_words.get(first, ()) if best and best.source == "global" else ()
        self._undefined.append(
            Undefined(first, tuple(spans), tuple(candidates), best, words, decision)
        )
        if decision and decision.status == "rejected":
            return []
        if decision:
            model = Mention(decision.text, spans[0], decision.expansion, "curator")
        elif best:
            model = Mention(first, spans[0], best.expansion, best.source, best.confidence)
        else:
            model = Mention(first, spans[0])
        meaning, shown = model.expansion, candidates[:_CANDIDATES_OF_A_MENTION]
        return [
            Mention(
                word,
                span,
                meaning and agree(meaning, model.text, word),
                model.source if meaning else None,
                model.confidence,
                candidates=tuple(
                    replace(each, expansion=agree(each.expansion, first, word)) for each in shown
                ),
            )
            for word, span in uses
        ]

    def _surer_than(self, pairs: list[Pair], spans: list[Span]) -> Candidate | None:
        """A sense of the glossary that is likelier than the text's own doubtful suggestions."""
        highest = max(p.confidence or 1.0 if p.status == "suggested" else 1.0 for p in pairs)
        if highest >= _SURE_SUGGESTION or not self._method.floor:
            return None
        known, is_sure = self._from_glossary(base_form(pairs[0].short_form), spans)
        if not is_sure or any(same_wording(known[0].expansion, p.long_form) for p in pairs):
            return None
        return known[0] if (known[0].confidence or 0) > highest else None

    def _as_variants(self, form: str, spans: list[Span]) -> list[Mention]:
        """TT1 as "time trial 1", where the meaning of TT is known."""
        if not (split := numbered(form)):
            return []
        base, number = split
        if pairs := self._definitions.of(base):
            bases = [self._definitions.mention(base, span, pairs) for span in spans]
        else:
            singular = (m for m in self._mentions.get(base, ()) if m.text == base and m.expansion)
            if not (found := next(singular, None) or self._known_base(base, spans)):
                return []
            bases = [replace(found, span=span) for span in spans]
        variants = [
            replace(m, text=self._text[slice(*m.span)], expansion=f"{m.expansion} {number}")
            for m in bases
        ]
        if share_of_abstracts(form) > _COMMON_SHARE and not any(
            same_meaning(sense.name, variants[0].expansion or "")
            for sense in self._glossary.look_up(form).senses
        ):
            return []
        return variants

    def _known_base(self, base: str, spans: list[Span]) -> Mention | None:
        """IL for IL-23, where the text has no IL but the glossary is sure of it."""
        if len(base) > 2:
            is_known = self._glossary.times_defined(base) >= OFTEN
        else:
            is_known = is_standard(base) and not self._text[spans[0][0] + 2].isdigit()
        if is_known:
            known, is_sure = self._from_glossary(base, spans)
            if is_sure:
                return Mention(base, spans[0], known[0].expansion, "global", known[0].confidence)
        return None

    def _candidates(self, spans: list[Span]) -> tuple[list[Candidate], Candidate | None]:
        """The likeliest meanings, and the one to give as the expansion, if any is sure enough."""
        form = self._text[spans[0][0] : spans[0][1]]
        known, is_sure = self._from_glossary(form, spans)
        if form != base_form(form):
            known = [replace(c, expansion=in_number(c.expansion, many=True)) for c in known]
        window = find_window(self._text, spans)
        if window and not self._is_rejected(window):
            local = self._from_window(form, window)
            same = [c for c in known if same_meaning(c.expansion, local.expansion)]
            others = [c for c in known if c not in same]
            agreed = bool(same) and (not is_sure or same[0] is known[0])
            if agreed or _is_beyond_chance(window, form, local.expansion, spans):
                self._spelled_out.add(window.acronym)
                local = replace(local, confidence=max(c.confidence or 0 for c in (local, *same)))
                return [local, *others][:MOST_CANDIDATES], local
            if not same:
                known = [*known[: MOST_CANDIDATES - 1], replace(local, confidence=_MERE_CHANCE)]
        return known, known[0] if is_sure else None

    def _from_glossary(self, form: str, spans: list[Span]) -> tuple[list[Candidate], bool]:
        """Its senses, best first, and whether the first is sure enough to be given."""
        profiles = self._glossary.look_up(form)
        if not (senses := profiles.senses):
            return [], False
        passage = self._passages.around(spans)
        confidences = self._method.confidences(passage, spans, profiles)
        order = sorted(range(len(senses)), key=confidences.__getitem__, reverse=True)
        is_sure = confidences[order[0]] >= self._method.floor_for(senses[order[0]])
        is_familiar = is_everyday(form) or is_statistic(self._text, spans)
        if not is_sure and (usual := _usual_sense(senses, order, is_familiar)) is not None:
            order.insert(0, order.pop(order.index(usual)))
            is_sure = True
            if senses[usual].standard:
                confidences[usual] = max(confidences[usual], self._method.floor)
        if self._explain and len(order) > 1 and not is_familiar:
            words = self._method.deciding_words(passage, profiles, order[0], order[1])
            self._deciding_words[form] = tuple(words[:_DECIDING_WORDS])
        return [
            Candidate(senses[sense].name, round(confidences[sense], 3), "global")
            for sense in order[:MOST_CANDIDATES]
        ], is_sure

    def _from_window(self, form: str, window: Window) -> Candidate:
        phrase = agree(self._text[slice(*window.span)], self._text[slice(*window.acronym)], form)
        whole = window.score == 1
        return Candidate(
            phrase, _WINDOW_CONFIDENCE if whole else _PARTIAL_WINDOW_CONFIDENCE, "window"
        )

    def _is_rejected(self, window: Window) -> bool:
        return any(
            overlap(pair.short_span, window.acronym) and overlap(pair.long_spans[0], window.span)
            for pair in self._rejected
        )


def _usual_sense(senses: Sequence[Sense], order: list[int], is_familiar: bool) -> int | None:
    """The sense to give where context leaves a doubt: a dictionary's main one, or DNA's."""
    if senses[order[0]].listed > 0.5:
        return order[0]
    return next((place for place in order if senses[place].standard), None) if is_familiar else None


def _with_proposals(
    ours: list[Candidate], best: Candidate | None, proposed: list[Candidate]
) -> list[Candidate]:
    """Another system's meanings come before our doubtful ones, but are never the expansion."""
    joined = [best] if best else []
    for candidate in (*proposed, *ours):
        if not any(same_wording(candidate.expansion, other.expansion) for other in joined):
            joined.append(candidate)
    return joined[:MOST_CANDIDATES]


def _is_beyond_chance(window: Window, form: str, phrase: str, spans: Sequence[Span]) -> bool:
    """Two initials match by chance, unless just their two words stand before the first use."""
    introduces = window.acronym == spans[0] and window.span < window.acronym
    is_telling = len(letters_of(form)) > 2 or (introduces and phrase.count(" ") < 2)
    return window.score == 1 and is_telling
