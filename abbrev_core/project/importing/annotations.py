"""Writing a file's decisions: under the right owners, and never over what was decided since."""

import time
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from abbrev_core.project import gold
from abbrev_core.project.decisions import edits
from abbrev_core.project.documents import entries
from abbrev_core.project.importing.summary import ImportSummary, Question
from abbrev_core.project.storage import curators, slots
from abbrev_core.project.storage.curators import Curator
from abbrev_core.project.storage.slots import Slot
from abbrev_core.project.storage.store import Store
from abbrev_core.records import Document, Pair, Review

# A file does not say when its decisions were made. With the lowest number, they give way to
# whatever their curator has decided in a project file that is merged later.
IMPORTED = 1

# A slot, its value and the author's id.
Decision = tuple[Slot, str, str]


def has_annotations(document: Document) -> bool:
    decided = document.pairs or document.mentions or document.adjudications
    return bool(decided or document.reviews or document.reserved)


def with_completion(document: Document, *, complete: bool) -> Document:
    """The document without its suggestions, and with a review for its completion."""
    if not (document.pairs or complete or document.status == "complete"):
        return document
    pairs = tuple(pair for pair in document.pairs if pair.status != "suggested")
    reviews = document.reviews
    is_whole = pairs == document.pairs and not any(review.screened for review in reviews)
    may_complete = is_whole and document.finished_by != ()
    complete = document.status == "complete" or (complete and may_complete)
    if complete and not any(review.complete for review in reviews):
        owners = document.finished_by or sorted({pair.curator or "" for pair in pairs} or {""})
        reviews += tuple(Review(owner, complete=True) for owner in owners)
    return replace(document, pairs=pairs, reviews=reviews)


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
        decisions = list(self._decisions(key, document, enrol=False))
        self._note_absent(key, document, decisions)
        return any(
            not slots.same_verdict(slot, edits.standing_value(self._store, slot), value)
            for slot, value, _ in decisions
        )

    def write(self, keyed: Sequence[tuple[int, Document]], *, fresh: bool = False) -> None:
        """Within a transaction. `fresh` documents have no decisions to conflict with."""
        store, keyed = self._store, [each for each in keyed if has_annotations(each[1])]
        for key, document in keyed:
            decisions = list(self._decisions(key, document, enrol=True))
            others = {} if fresh else self._not_in_file(key, decisions)
            for slot, value, author in decisions:
                if edits.was_ever_decided(store, slot):
                    now = edits.standing_value(store, slot)
                    self._summary.outdated += not slots.same_verdict(slot, now, value)
                elif rivals := _rivals(slot, value, others):
                    self._ask(document, slot, value, rivals)
                else:
                    # The spot check takes what ranks below a screening to have been screened.
                    number = IMPORTED + (slot.kind == "screened")
                    revision = edits.Revision(number, time.time(), uuid.uuid4().hex, value, author)
                    edits.let_stand(store, slot, edits.keep(store, slot, revision, None))
                    self._summary.pairs += slot.kind == "pair"
        entries.refresh_summaries(store, [key for key, _ in keyed])

    def _decisions(self, key: int, document: Document, *, enrol: bool) -> Iterator[Decision]:
        def id_of(name: str | None) -> str:
            ids = document.curator_ids
            known_as = (name, ids.get(name)) if name and name.strip() else (self.curator, None)
            if known_as in self._owners:
                return self._owners[known_as].id
            curator = curators.known_as(self._store, *known_as, ids.values())
            # Enrolling one who is known records the id that this file has for them.
            if enrol or curator.id in curators.names(self._store):
                curator = self._owners[known_as] = curators.enrol(self._store, curator, known_as[1])
            return curator.id

        return slots.disassemble(key, document, id_of)

    def _is_our_own_gold(self, key: int, document: Document) -> bool:
        """The project's own gold, in a file that names no curator, is not a further reading."""
        if curators.named_by(document):
            return False
        store, given = self._store, set(document.curator_ids.values())
        query = "SELECT owner FROM decisions WHERE document = ? AND kind = 'complete'"
        if not (readers := set(store.column(query, key))):
            return False
        settled = gold.settle(entries.load_one(store, key).document).document
        here, there = ({p.spans for p in gold.kept(d.pairs)} for d in (settled, document))
        if len(given) > 1 and given <= readers:
            self._summary.outdated += len(there - here)
            return True
        # Other formats give no ids. Only a named outsider is taken to have read it afresh.
        owner = curators.named(store, self.curator).id
        is_insider = len(readers) > 1 and owner in readers | self._adjudicators
        return here == there and (is_insider or not (self._is_named or owner in readers))

    @cached_property
    def _adjudicators(self) -> set[str]:
        return set(self._store.column("SELECT author FROM decisions WHERE kind = 'adjudication'"))

    def _not_in_file(
        self, key: int, decisions: Sequence[Decision], only: str = "1"
    ) -> dict[Slot, str]:
        """The pairs that curators keep in the project's document, and do not keep in the file."""
        in_file = {slot for slot, value, _ in decisions if slots.kept_pair(slot, value)}
        rows = self._store.rows(
            "SELECT document, owner, kind, item, value FROM decisions "
            f"WHERE document = ? AND kind = 'pair' AND state != 'rejected' AND {only}",
            key,
        )
        return {slot: row[4] for row in rows if (slot := Slot(*row[:4])) not in in_file}

    def _note_absent(self, key: int, document: Document, decisions: Sequence[Decision]) -> None:
        """A corrected file may have dropped a pair; but so does an older one, so the pair stays."""
        completers = {slot.owner for slot, _, _ in decisions if slot.kind == "complete"}
        if not completers:
            return
        for slot, value in self._not_in_file(key, decisions, f"number = {IMPORTED}").items():
            pair = slots.read_pair(value)
            if slot.owner in completers and not any(
                gold.same_site(pair, p) for p in document.pairs
            ):
                remark = f"lacks {_in_words(pair)}, which came with an earlier import and stays"
                self._summary.report.warnings.append(self._summary.about(document, remark))

    def _ask(self, document: Document, slot: Slot, value: str, rivals: dict[Slot, str]) -> None:
        name = curators.names(self._store)[slot.owner]
        ours = " and ".join(_in_words(slots.read_pair(rival)) for rival in rivals.values())
        remark = f"{name} has {ours} in the project, and {_in_words(slots.read_pair(value))} here"
        question = Question(
            "reading",
            slot.document,
            entries.text_hash(document.text),
            self._summary.about(document, remark),
            changes={**dict.fromkeys(rivals), slot: value},
            replaced={**rivals, slot: None},
        )
        self._summary.questions.append(question)


def _rivals(slot: Slot, value: str, others: dict[Slot, str]) -> dict[Slot, str]:
    """The same curator's other readings of the definition that this decision keeps."""
    if not (others and (pair := slots.kept_pair(slot, value))):
        return {}
    own = (other for other in others if other.owner == slot.owner)
    return {s: others[s] for s in own if gold.same_site(pair, slots.read_pair(others[s]))}


def _in_words(pair: Pair) -> str:
    return " ".join(f"{pair.short_form} = “{pair.long_form}”".split())
