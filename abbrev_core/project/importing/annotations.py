"""Writing a file's decisions, under the right owners.

A file that has their history is taken as in a merge: the later decision stands. Any other file
adds what was never decided here, and whatever else it would change is offered as a question.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from abbrev_core.formats.fields.citation import USES_ONLY, review_of
from abbrev_core.project import gold
from abbrev_core.project.importing.summary import ImportSummary, Question
from abbrev_core.project.ledger import (
    assembly,
    curators,
    entries,
    events,
    histories,
    rules,
    shapes,
    slots,
    state,
)
from abbrev_core.project.ledger.curators import Curator
from abbrev_core.project.ledger.exchange import Receiver
from abbrev_core.project.ledger.queries.screenings import VOUCHED_KINDS
from abbrev_core.project.ledger.slots import WHOLE_PROJECT, Changes, Slot
from abbrev_core.project.store import Store
from abbrev_core.records import GOLD_STATUSES, Document, Event, Review, Span

# For each slot, its value and the author's id.
Decisions = dict[Slot, tuple[str, str]]
Standing = Mapping[Slot, Event]


def has_annotations(document: Document) -> bool:
    decided = document.pairs or document.mentions or document.adjudications or document.reviews
    return bool(decided or document.reserved or document.removed or document.history)


def prepared(document: Document, summary: ImportSummary, *, complete: bool) -> Document:
    """With only what can be stored, and with a review for its completion."""
    if document.history and not histories.is_believable(document):
        document = replace(document, history=())
    if not (document.pairs or complete or document.status == "complete"):
        return document
    document = _without_faults(document, summary)
    pairs = tuple(pair for pair in document.pairs if pair.status != "suggested")
    reviews = document.reviews
    is_whole = pairs == document.pairs and not any(review.screened for review in reviews)
    may_complete = is_whole and review_of(document) != USES_ONLY
    may_complete &= document.finished_by != () and not document.history
    complete = document.status == "complete" or (complete and may_complete)
    if complete and not any(review.complete for review in reviews):
        owners = document.finished_by or sorted({pair.curator or "" for pair in pairs} or {""})
        reviews += tuple(Review(owner, complete=True) for owner in owners)
    return replace(document, pairs=pairs, reviews=reviews)


def _without_faults(document: Document, summary: ImportSummary) -> Document:
    """A project's own export is taken whole: its faulty pairs are then listed to be mended."""
    if document.curator_ids:
        return document
    sound = []
    for pair in document.pairs:
        if pair.status in GOLD_STATUSES and (fault := rules.fault_of_pair(document, pair)):
            remark = f"the pair {rules.in_words(pair)} {fault}"
            summary.report.problems.append(summary.about(document, remark))
        else:
            sound.append(pair)
    if len(sound) == len(document.pairs):
        return document
    # "Complete" would now say that the pair which was left out is not there.
    reviews = tuple(replace(each, complete=False, screened=False) for each in document.reviews)
    return replace(document, pairs=tuple(sound), status="started", reviews=reviews, finished_by=())


class AnnotationWriter:
    """`curator` owns the decisions that name nobody."""

    def __init__(self, store: Store, summary: ImportSummary, curator: str | None) -> None:
        self._store, self._summary = store, summary
        self.curator, self._is_named = curators.current(store, curator).name, curator is not None
        self._owners: dict[tuple[str, str | None], Curator] = {}

    def has_news(self, key: int, document: Document) -> bool:
        """Asked before the transaction, so that importing a file again holds no lock for long."""
        if not has_annotations(document) or self._is_our_own_gold(key, document):
            return False
        held = events.histories(self._store, [key])[key]
        ours = _standing(key, held)
        if document.history:
            theirs = histories.without_needless(document.history, held)
            if not {event.id for event in theirs} <= {event.id for event in held}:
                return True
            self._tell_outdated(key, document, ours)
            return False
        decisions = self._decisions(key, document, enrol=False)
        is_new = (not _holds(ours, slot, value) for slot, (value, _) in decisions.items())
        return any(is_new) or bool(_lacking(ours, decisions))

    def write(self, keyed: Sequence[tuple[int, Document]]) -> None:
        """Within a transaction."""
        receiver, waiting = Receiver(self._store, "import"), dict[int, Document]()
        for key, document in keyed:
            # A file may have a record for each reader of a document. Each meets those before it.
            if key in waiting:
                self._write(receiver, waiting)
                waiting = {}
            if has_annotations(document):
                waiting[key] = document
        self._write(receiver, waiting)
        changed = receiver.changes.items()
        self._summary.pairs += sum(slot.kind == "pair" for slot, value in changed if value)
        self._summary.withdrawn += sum(value is None for _, value in changed)
        self._summary.report.warnings += [f"{self._summary.name}: {w}" for w in receiver.warnings]

    def write_project_history(self, document: Document) -> None:
        summary, history = self._summary, document.project_history
        if not histories.are_sound(history, document, of_the_project=True):
            remark = "the guidelines and settings that it carries are malformed"
            summary.report.problems.append(summary.about(document, remark))
            return
        self._enrol_all(document)
        receiver = Receiver(self._store, "import")
        receiver.receive({WHOLE_PROJECT: history})
        summary.links += len(
            {v for s, v in receiver.changes.items() if v and s.kind in slots.LINKS}
        )
        summary.guidelines |= any(slot.kind == "guidelines" for slot in receiver.changes)
        summary.report.warnings += [f"{summary.name}: {warning}" for warning in receiver.warnings]

    def _write(self, receiver: Receiver, documents: Mapping[int, Document]) -> None:
        held, dated, undated = events.histories(self._store, documents), {}, []
        for key, document in documents.items():
            if document.history:
                self._enrol_all(document)
                dated[key] = histories.without_needless(document.history, held[key])
            else:
                undated += [(key, e) for e in self._additions(key, document, held[key])]
        receiver.receive(dated)
        receiver.receive_undated(undated)
        self._summary.pairs += sum(event.kind == "pair" for _, event in undated)
        for key, now in events.histories(self._store, [k for k in dated if held[k]]).items():
            self._tell_outdated(key, documents[key], _standing(key, now))

    def _additions(self, key: int, document: Document, held: Sequence[Event]) -> list[Event]:
        """The decisions of a file without history that change nothing here. It asks of the rest."""
        ours, decisions = _standing(key, held), self._decisions(key, document, enrol=True)
        added, lacking = dict[Slot, Event](), _lacking(ours, decisions)
        for slot, (value, author) in decisions.items():
            if _holds(ours, slot, value):
                continue
            rivals = dict.fromkeys(_rivals(slot, value, ours, decisions))
            if rivals or slot in ours or _was_completed_here(slot, ours):
                self._ask(document, ours, {**rivals, slot: value})
                lacking -= rivals.keys()
            else:
                added[slot] = events.undated(slot, value, author)
        for slot in sorted(lacking):
            self._ask(document, ours, {slot: None})
        # Where a document comes both screened and read, nothing shows what reading changed.
        if document.status != "complete":
            stands = {**ours, **added}
            vouched = (slot for slot in decisions if slot.kind in VOUCHED_KINDS and slot in stands)
            value = shapes.screening_value(stands[slot].id for slot in vouched)
            for slot in [slot for slot in added if slot.kind == "screened"]:
                added[slot] = events.undated(slot, value, added[slot].author)
        return [*added.values()]

    def _id_of(self, document: Document, name: str | None, *, enrol: bool) -> str:
        ids = document.curator_ids
        known_as = (name, ids.get(name)) if name and name.strip() else (self.curator, None)
        if known_as in self._owners:
            return self._owners[known_as].id
        curator = curators.known_as(self._store, *known_as, ids.values())
        # Enrolling one who is known records the id that this file has for them.
        if enrol or curator.id in curators.names(self._store):
            curator = self._owners[known_as] = curators.enrol(self._store, curator, known_as[1])
        return curator.id

    def owner(self, document: Document, name: str | None) -> str:
        """The id of the curator whom the document calls so."""
        return self._id_of(document, name, enrol=True)

    def _enrol_all(self, document: Document) -> None:
        for name in document.curator_ids:
            self._id_of(document, name, enrol=True)

    def _decisions(self, key: int, document: Document, *, enrol: bool) -> Decisions:
        found = assembly.disassemble(key, document, lambda n: self._id_of(document, n, enrol=enrol))
        return {slot: (value, author) for slot, value, author in found}

    def _is_our_own_gold(self, key: int, document: Document) -> bool:
        """The project's own gold, in a file that names no curator, is not a further reading."""
        if curators.named_by(document) or document.history:
            return False
        store, given = self._store, set(document.curator_ids.values())
        held = events.histories(store, [key])[key]
        if not (readers := {e.owner for e in held if e.kind in ("complete", "uses finished")}):
            return False
        settled = gold.settle(entries.load_one(store, key).document).document
        has_uses_only = not document.pairs and settled.status != "complete"
        here, there = (_places(each, of_uses=has_uses_only) for each in (settled, document))
        if len(given) > 1 and given <= readers:
            self._summary.outdated += len(there - here)
            return True
        # Other formats give no ids. It is a second reading only if `--curator` names a new reader.
        owner = curators.named(store, self.curator).id
        is_insider = len(readers) > 1 and owner in readers | self._adjudicators
        return here == there and (is_insider or not (self._is_named or owner in readers))

    @cached_property
    def _adjudicators(self) -> set[str]:
        return {ruling.author for ruling in state.decisions(self._store, "adjudication")}

    def _tell_outdated(self, key: int, document: Document, ours: Standing) -> None:
        """Name each decision of a file with history that has since been changed here."""
        names = curators.names(self._store)
        for slot, (value, _) in self._decisions(key, document, enrol=False).items():
            if slot.kind != "removed" and slot in ours and not _holds(ours, slot, value):
                self._summary.outdated += 1
                there, here = _in_words(slot, value), _in_words(slot, ours[slot].value)
                remark = f"{names.get(slot.owner, 'it')} has {there} in the file, but later {here}"
                self._summary.report.warnings.append(self._summary.about(document, remark))

    def _ask(self, document: Document, ours: Standing, changes: Changes) -> None:
        *_, (slot, value) = changes.items()
        now = {each: ours[each].value if each in ours else None for each in changes}
        here = " and ".join(_in_words(each, was) for each, was in now.items() if was) or "nothing"
        name = curators.names(self._store).get(slot.owner, "it")
        remark = f"{name} has {here} in the project, and {_in_words(slot, value)} here"
        line, digest = self._summary.about(document, remark), entries.text_hash(document.text)
        question = Question("reading", slot.document, digest, line, changes=changes, replaced=now)
        self._summary.questions.append(question)


def _places(document: Document, *, of_uses: bool) -> set[tuple[Span, ...]]:
    if of_uses:
        return {(use.span,) for use in document.mentions}
    return {pair.spans for pair in gold.kept(document.pairs)}


def _standing(key: int, history: Sequence[Event]) -> Standing:
    return {events.slot_of(key, event): event for event in state.standing(history).values()}


def _holds(ours: Standing, slot: Slot, value: str) -> bool:
    return slot in ours and shapes.same_verdict(slot.kind, ours[slot].value, value)


def _was_completed_here(slot: Slot, ours: Standing) -> bool:
    completion = ours.get(slot._replace(kind="complete", item="")) if slot.kind == "pair" else None
    return bool(completion and completion.value and completion.clock != events.UNDATED)


def _only_kept_here(ours: Standing, decisions: Decisions) -> Iterator[Slot]:
    for slot, event in ours.items():
        in_file = slot in decisions and shapes.kept_pair(slot.kind, decisions[slot][0])
        if not in_file and shapes.kept_pair(slot.kind, event.value):
            yield slot


def _lacking(ours: Standing, decisions: Decisions) -> set[Slot]:
    """The pairs that a curator keeps here, and that their complete reading in the file lacks."""
    readers = {slot.owner for slot in decisions if slot.kind == "complete"}
    return {s for s in _only_kept_here(ours, decisions) if s.owner in readers} - decisions.keys()


def _rivals(slot: Slot, value: str, ours: Standing, decisions: Decisions) -> list[Slot]:
    """The same curator's other readings of the definition that this decision keeps."""
    if not (ours and (pair := shapes.kept_pair(slot.kind, value))):
        return []
    own = (other for other in _only_kept_here(ours, decisions) if other.owner == slot.owner)
    return [s for s in own if gold.same_site(pair, shapes.read_pair(ours[s].value or ""))]


def _in_words(slot: Slot, value: str | None) -> str:
    if value is None:
        return "nothing"
    if slot.kind == "pair":
        pair = shapes.read_pair(value)
        return rules.in_words(pair) + (" rejected" if pair.status == "rejected" else "")
    if slot.kind == "mention":
        use = shapes.read_value("mention", value)
        return " ".join(f"{use.text} as “{use.answer_in_words}”".split())
    nouns = {"remark": "a flag or note", "adjudication": "a ruling"}
    return nouns.get(slot.kind, f"the mark “{slot.kind}”")
