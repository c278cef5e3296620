"""Who has a say on each use of an acronym, and what they say. `gold` draws the conclusions."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from abbrev_core.records import Document, Mention, Review, Span, fold

# The source of a version that stands in for the silence of one who finished the uses.
UNMARKED = "unmarked"
_NOT_A_WORD = re.compile(r"[\s\-‐‑–,]")

Sense = tuple[bool, str]


class Vote(NamedTuple):
    """On one use: each voter's version, and those of the voters who have finished it."""

    span: Span
    versions: Mapping[str, Mention]
    finishers: frozenset[str]

    @property
    def is_unanimous(self) -> bool:
        return len(set(map(answer, self.versions.values()))) == 1

    @property
    def representative(self) -> Mention:
        """Where all agree: a decision rather than a silence, and a finisher's if there is one."""
        return min(
            self.versions.values(),
            key=lambda use: (use.source == UNMARKED, use.curator not in self.finishers),
        )

    @property
    def positions(self) -> list[Mention]:
        """What a ruling rests on. One who has not finished, and only takes a side, adds nothing."""
        taken = {sense(self.versions[name]) for name in self.finishers}
        versions = self.versions.items()
        return [use for name, use in versions if name in self.finishers or sense(use) not in taken]


def sense(use: Mention) -> Sense:
    """Whether it is no acronym, and the meaning. Stored rulings hold digests of this."""
    if use.status == "rejected":
        return True, ""
    return False, "?" if use.cannot_tell else fold(use.expansion or "")


def answer(use: Mention) -> Sense:
    """What two decisions must share to agree: case, spaces, hyphens and commas do not count."""
    rejected, meaning = sense(use)
    return rejected, _NOT_A_WORD.sub("", meaning)


def finishers(document: Document) -> list[str]:
    return [review.curator for review in document.reviews if review.uses_finished]


def has_finished(review: Review, form: str) -> bool:
    limit = review.uses_limited_to
    return review.uses_finished and (not limit or form in limit or form.removesuffix("s") in limit)


def votes(document: Document) -> Iterator[Vote]:
    """One for each use that somebody has decided, in text order."""
    by_span: defaultdict[Span, list[Mention]] = defaultdict(list)
    by_form: defaultdict[tuple[str, str], list[Mention]] = defaultdict(list)
    for use in document.mentions:
        by_span[use.span].append(use)
        by_form[use.curator or "", use.text].append(use)
    completers = {review.curator for review in document.reviews if review.complete}
    for span in sorted(by_span):
        uses, form = by_span[span], by_span[span][0].text
        done = frozenset(r.curator for r in document.reviews if has_finished(r, form))
        # A word that is only marked awaits its sense.
        uses = [use for use in uses if use.is_answered] or uses
        if not done:
            uses = [use for use in uses if use.curator in completers] or uses
        versions = {use.curator or "": use for use in uses}
        for name in sorted(done - versions.keys()):
            versions[name] = _implied(name, form, span, by_form.get((name, form), []))
        yield Vote(span, versions, done)


def _implied(curator: str, form: str, span: Span, elsewhere: list[Mention]) -> Mention:
    """A decision holds for every use of its short form in the document. Silence says no."""
    if len(set(map(answer, elsewhere))) == 1:
        return replace(elsewhere[0], span=span)
    return Mention(form, span, source=UNMARKED, status="rejected", curator=curator)
