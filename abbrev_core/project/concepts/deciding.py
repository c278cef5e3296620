"""Linking a sense or a place, ruling on its link, and taking either back."""

from collections.abc import Iterable
from typing import NamedTuple

from abbrev_core.json_text import as_json
from abbrev_core.project.concepts.links import (
    Link,
    LinkAnswer,
    Links,
    Occurrence,
    Spelling,
    sense_slot,
)
from abbrev_core.project.ledger.commands import Notice
from abbrev_core.project.ledger.shapes import StoredLink
from abbrev_core.project.ledger.slots import PROJECT, Slot
from abbrev_core.project.review.curation import Curation
from abbrev_core.records import Concept


class Subject(NamedTuple):
    """What is to be linked, with its link as the curator sees it."""

    short_form: str
    long_form: str
    link: Link
    # Where a ruling would go. A curator's own answer has the same slots under another owner.
    slots: list[Slot]

    @property
    def forms(self) -> tuple[str, str]:
        return self.short_form, self.long_form

    @property
    def needs_ruling(self) -> bool:
        """Whether several curators have answered, and not alike."""
        votes = self.link.votes
        return len(self.link.versions) > 1 and len({vote.slot.owner for vote in votes}) > 1


def sense(links: Links, short_form: str, name: str, spellings: Iterable[Spelling]) -> Subject:
    spellings = links.with_namesakes(spellings)
    where = [sense_slot(PROJECT, spelling) for spelling in spellings]
    return Subject(short_form, name, links.of_spellings(spellings), where)


def place(links: Links, at: Occurrence) -> Subject:
    link = links.at(at)
    # Once an edge has moved, the answers so far are in the slots of the earlier edges.
    where = [answer.slot._replace(owner=PROJECT) for answer in link.answers] or [at.slot(PROJECT)]
    return Subject(at.short_form, at.long_form, link, where)


def may_rule(curation: Curation) -> bool:
    """Rulings are made in the main project, and not in a file that was handed out."""
    return not curation.store.setting("assignee")


def link(curation: Curation, subject: Subject, concept: Concept) -> Notice:
    """Where curators differ, this is the ruling. `NO_CONCEPT` says that there is none."""
    if not (subject.needs_ruling and may_rule(curation)):
        changes = _answering(curation, subject, concept, bulk=False)
        return curation.apply(f"Link {subject.short_form}", changes)
    ruling = StoredLink(concept.id, concept.name, *subject.forms, subject.link.versions)
    rulings = _for_all(subject, PROJECT, as_json(ruling))
    return curation.apply(f"Rule on the link of {subject.short_form}", rulings)


def link_all(curation: Curation, accepted: Iterable[tuple[Subject, Concept]]) -> Notice:
    changes: dict[Slot, str | None] = {}
    for subject, concept in accepted:
        changes |= _answering(curation, subject, concept, bulk=True)
    return curation.apply("Link a screen of senses", changes)


def own_answers(curation: Curation, subject: Subject) -> list[LinkAnswer]:
    """What the curator can take back: the ruling or, where there is none, their own answer."""
    if subject.link.rulings and may_rule(curation):
        return subject.link.rulings
    return [vote for vote in subject.link.votes if vote.slot.owner == curation.curator.id]


def withdraw(curation: Curation, subject: Subject) -> Notice:
    curation.catch_up()
    changes = {answer.slot: None for answer in own_answers(curation, subject)}
    return curation.apply(f"Unlink {subject.short_form}", changes)


def _answering(
    curation: Curation, subject: Subject, concept: Concept, *, bulk: bool
) -> dict[Slot, str | None]:
    curation.catch_up()
    stored = StoredLink(concept.id, concept.name, *subject.forms, bulk=bulk)
    return _for_all(subject, curation.curator.id, as_json(stored))


def _for_all(subject: Subject, owner: str, value: str) -> dict[Slot, str | None]:
    return {slot._replace(owner=owner): value for slot in subject.slots}
