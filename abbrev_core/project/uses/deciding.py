"""Answering for the uses of a short form. A document's uses are finished with the last answer."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from abbrev_core.errors import AbbrevError
from abbrev_core.expansion.definitions import agree
from abbrev_core.expansion.language.spellings import base_form
from abbrev_core.project.ledger import entries, shapes, state
from abbrev_core.project.ledger.commands import Notice
from abbrev_core.project.ledger.slots import Slot
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.uses import finding, limit, overview
from abbrev_core.records import Candidate, Mention, PairStatus, Span
from abbrev_core.wording import counted

# An answer is a sense in the singular, or one of these.
NO_ACRONYM, CANNOT_TELL = "", "?"


class Answer(NamedTuple):
    """For every use of one short form in one document."""

    key: int
    # As the curator saw it.
    text: str
    short_form: str
    spans: Sequence[Span]
    # None withdraws the answer.
    sense: str | None
    # What was on offer, in the singular, and whether the first of that was shown as the guess.
    candidates: Sequence[Candidate] = ()
    was_guessed: bool = False
    bulk: bool = False


def sense_of(use: Mention) -> str | None:
    if not use.is_answered:
        return None
    if use.status == "rejected" or not use.expansion:
        return NO_ACRONYM if use.status == "rejected" else CANNOT_TELL
    return agree(use.expansion, use.text, base_form(use.text))


def own_uses(curation: Curation, keys: Collection[int]) -> dict[tuple[int, str], list[Mention]]:
    """What the curator has marked or decided, by document and short form. Singulars come first."""
    owner, found = curation.curator.id, defaultdict(list)
    stored = state.decisions(curation.store, "mention", documents=keys, owner=owner)
    for slot, value in {**{each.slot: each.value for each in stored}, **curation.unsaved}.items():
        if value and slot.kind == "mention":
            use = shapes.read_value("mention", value)
            found[slot.document, base_form(use.text)].append(use)
    return {place: sorted(uses, key=lambda use: len(use.text)) for place, uses in found.items()}


def answer_among(uses: Iterable[Mention]) -> str | None:
    return next((sense_of(use) for use in uses if use.is_answered), None)


def in_words(sense: str) -> str:
    return {NO_ACRONYM: "No acronym", CANNOT_TELL: "Cannot tell"}.get(sense, sense)


def typed(text: str) -> str:
    if not (sense := " ".join(text.split())):
        raise AbbrevError("Type what it stands for, or cancel.")
    return sense


def _status(answer: Answer) -> PairStatus:
    if answer.sense is None:
        return "suggested"
    if answer.sense == NO_ACRONYM:
        return "rejected"
    if not answer.was_guessed:
        return "added"
    return "accepted" if answer.sense == answer.candidates[0].expansion else "corrected"


def _mentions(answer: Answer, spans: Iterable[Span]) -> list[Mention]:
    """Each is singular or plural as its word is."""
    meaning = None if answer.sense == CANNOT_TELL else answer.sense or None
    sources = (each.source for each in answer.candidates if each.expansion == meaning)
    source = meaning and next(sources, "curator")
    return [
        Mention(
            word := answer.text[start:end],
            (start, end),
            meaning and agree(meaning, answer.short_form, word),
            source,
            status=_status(answer),
            bulk=answer.bulk,
            cannot_tell=answer.sense == CANNOT_TELL,
        )
        for start, end in sorted(spans)
    ]


def rehearse(curation: Curation, answers: Sequence[Answer]) -> Notice:
    """What the window can show of `decide` before that has run. It is for a `Rehearsal`."""
    changes: dict[Slot, str | None] = {}
    for answer in answers:
        changes |= curation.deciding_uses(answer.key, _mentions(answer, answer.spans))
    return curation.apply(f"Decide {answers[0].short_form}", changes)


def decide(curation: Curation, answers: Sequence[Answer]) -> Notice:
    """One undo step, which also finishes or reopens the uses of the documents."""
    store, keys = curation.store, {answer.key for answer in answers}
    finding.refresh_documents(curation, keys)
    with store.writing():
        curation.catch_up()
        own = own_uses(curation, keys)
        changes: dict[Slot, str | None] = {}
        for answer in answers:
            curation.check_text(answer.key, answer.text)
            spans = {
                *answer.spans,
                *(use.span for use in own.get((answer.key, answer.short_form), ())),
            }
            changes |= curation.deciding_uses(answer.key, _mentions(answer, spans))
        changes |= _finishing(curation, _done_after(curation, answers))
        verb = "Withdraw" if answers[0].sense is None else "Decide"
        where = f" in {len(keys):,} documents" if len(keys) > 1 else ""
        return curation.apply(f"{verb} {answers[0].short_form}{where}", changes)


def _done_after(curation: Curation, answers: Sequence[Answer]) -> dict[int, set[str]]:
    keys = {answer.key for answer in answers}
    forms = {form.text: form for form in overview.short_forms(curation, keys)}
    part_of_the_work = limit.read(curation.store).among({each.short_form for each in answers})
    for answer in answers:
        if answer.short_form in part_of_the_work:
            form = forms.setdefault(answer.short_form, overview.ShortForm(answer.short_form))
            form.documents.add(answer.key)
            form.answered.add(answer.key)
    keys -= {answer.key for answer in answers if answer.sense is None}
    return overview.with_nothing_open(curation, forms.values(), keys)


def _finishing(curation: Curation, done: dict[int, set[str]]) -> dict[Slot, str]:
    """What was finished under an earlier limit stays so."""
    owner = curation.curator.id
    for mark in state.decisions(curation.store, "uses finished", documents=done, owner=owner):
        earlier, now = shapes.read_value("uses finished", mark.value).limited_to, done[mark.slot[0]]
        done[mark.slot.document] = {*earlier, *now} if earlier and now else set()
    return {
        Slot(key, owner, "uses finished"): shapes.uses_finished_value(forms)
        for key, forms in done.items()
    }


def ready_to_finish(curation: Curation, forms: Iterable[overview.ShortForm]) -> dict[int, set[str]]:
    """The documents with nothing open that the curator has not finished, as for lack of any use."""
    store, keys = curation.store, set(entries.listed_keys(curation.store, "NOT excluded"))
    keys -= state.owners(store, "uses finished", owner=curation.curator.id).keys()
    return overview.with_nothing_open(curation, forms, keys)


def finish(curation: Curation, keys: Collection[int]) -> Notice:
    """Finish the uses of those of these documents in which nothing is open."""
    with curation.store.writing():
        curation.catch_up()
        done = overview.with_nothing_open(curation, overview.short_forms(curation, keys), keys)
        label = f"Finish the uses of {counted(len(done), 'document')}"
        return curation.apply(label, _finishing(curation, done))
