"""What the page says about the open document and about the next key."""

from bisect import bisect_left

from abbrev_core.project import gold
from abbrev_core.project.review.curator_document import CuratorDocument
from abbrev_core.project.review.editor import UNSAVED
from abbrev_core.project.review.review_state import ReviewState
from abbrev_core.wording import counted
from abbrev_gui.editor import notes
from abbrev_gui.review.document import verdicts
from abbrev_gui.widgets.basics import one_line

_LONGEST_QUOTE = 30


def _brief(text: str) -> str:
    text = one_line(text)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[: _LONGEST_QUOTE - 1]}…"


def citation(document: CuratorDocument) -> str:
    meta = document.document.meta
    parts = (document.document.id, meta.get("year"), meta.get("journal"), meta.get("note"))
    return " · ".join(str(part) for part in parts if part)


def standing(document: CuratorDocument) -> str:
    """What has been said of the document as a whole."""
    reviews, completers = document.document.reviews, gold.completers(document.document)
    parts = ["Removed" * document.removed]
    if not completers and any(review.screened for review in reviews):
        parts.append("Screened, but not yet read in full: read it, then press Enter")
    if document.hides_colleagues:
        parts.append(
            "A colleague’s work is hidden until you complete this. V shows it now, and leaves "
            "your reading out of the agreement figures"
        )
    if set(completers) - {document.review.curator}:
        parts.append(f"Completed by {verdicts.names(document, completers)}")
    if disputes := {id(site) for site in document.sites.values() if site.state == "disputed"}:
        parts.append(f"{counted(len(disputes), 'dispute')} to rule on before it is gold")
    parts += [f"Excluded: {r.excluded}" for r in reviews if r.excluded is not None]
    # The notes on a pair are on its card, if it still has one.
    remarked = (found.spans for review in reviews for found in review.remarks)
    for spans in sorted({spans[:1] for spans in remarked}):
        if not (spans and document.pairs_between(*spans[0])):
            parts += [text for text, _ in notes.lines(document, spans)]
    return " · ".join(filter(None, parts))


def miss_counter(state: ReviewState) -> str:
    misses = state.findings.misses
    if (stop := state.stop) and stop in state.findings.misses_between(
        stop.span[0], stop.span[0] + 1
    ):
        number = bisect_left(misses, stop.span, key=lambda miss: miss.span) + 1
        return f"Possible miss {number:,} of {len(misses):,}"
    return counted(len(misses), "possible miss", "possible misses") if misses else ""


def prompt(state: ReviewState) -> str:
    if state.refused:
        return "This document is complete. Press R to reopen it before you change a pair."
    if state.confirming:
        count = len(state.document.questions)
        still = f"{counted(count, 'suggestion')} {'is' if count == 1 else 'are'} still open."
        return f"{still} Enter again accepts {'it' if count == 1 else 'them'}; Esc goes back."
    if question := state.editor.question:
        return question
    if state.draft:
        return _draft_prompt(state)
    if state.selection and state.pair:
        name = _brief(state.pair.short_form)
        return f"N starts a new pair. For {name}: S short form, L long form, F fragment."
    if state.editor.is_changed:
        return UNSAVED
    if state.selection and state.stop:
        return "A adds a pair here with the selected words. N starts one from the selection alone."
    return "N starts a pair from the selection, and U marks it as a use." if state.selection else ""


def _draft_prompt(state: ReviewState) -> str:
    if not (pair := state.shown):
        return "The selection covers both forms. Select one of them, or press Esc."
    if rivals := state.document.rivals_of(pair):
        return f"A puts it in the place of “{_brief(rivals[0].long_form)}”. Shift+N keeps both."
    if state.selection:
        return f"A adds {_brief(pair.short_form)} as “{_brief(pair.long_form)}”."
    return "A adds it as shown. Or take a reading, move an edge, or select the other form."


def advice(state: ReviewState) -> str:
    """For the alignment panel, while it has no pair to show."""
    if state.acronym:
        return f"No pair defines {state.acronym.text} here. If the text does define it, press N."
    if state.stop:
        return "No pair was suggested here. N starts one."
    if state.document.review.complete:
        return "This document is complete."
    return (
        "Tab goes to a possible miss, and B to every other bracket.\nEnter completes the document."
    )
