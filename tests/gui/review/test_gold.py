"""What the page shows where other curators, a ruling or a new model have a say."""

import pytest

from abbrev_core.project.ledger.slots import SET
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.team import adjudication
from tests.project.screening.planted import defining, planted
from tests.teamwork import AKI, ICU, TEXT, WIDE_AKI, annotate, sheet


def card_of(app, short_form):
    [card] = [card for card in app.review.cards.cards if card.lines[0].text == short_form]
    return [card.lines[0].aside, *(line.text for line in card.lines[1:])]


@pytest.fixture
def second(app):
    app.project(TEXT)
    return Curation(app.session.store, "second")


def test_a_pair_that_a_completer_rejected_does_not_read_as_accepted(app, second):
    first = app.session.curation
    first.apply("Accept", first.deciding(1, ICU, "accepted", bulk=True))
    second.reject(sheet(second, "d1"), ICU)
    annotate(second, "d1", AKI)
    app.session.reload()
    assert "A colleague’s work is hidden" in app.words() and "dispute" not in app.words()
    app.press("V")
    assert card_of(app, "ICU")[:5] == [
        "⚠ disputed",
        "intensive care unit",
        "Neither version counts until it is ruled on, on the Team page.",
        "you: accepted in bulk, without completing the document",
        "second: rejected",
    ]
    assert card_of(app, "AKI")[0] == "✓ gold"
    app.session.reveal(1, AKI.short_span)
    drawn = {pair.short_form: pair.status for pair in app.review.panel.text.marks.pairs}
    assert drawn["ICU"] == "suggested"


def test_a_dispute_shows_until_it_is_ruled_on(app, second):
    annotate(app.session.curation, "d1", AKI)
    annotate(second, "d1", WIDE_AKI, ICU)
    app.session.reload()
    assert "2 disputes" in app.words()
    assert card_of(app, "AKI")[0] == "⚠ disputed"
    assert "second: kept “Severe acute kidney injury”" in card_of(app, "AKI")
    third = Curation(app.session.store, "third")
    for case, verdict in zip(adjudication.cases(third.store), ([WIDE_AKI], [ICU]), strict=True):
        adjudication.rule(third, case, verdict)
    app.session.reload()
    assert "dispute" not in app.words()
    assert "Ruled by third: “Severe acute kidney injury”" in card_of(app, "AKI")
    assert (card_of(app, "AKI")[0], card_of(app, "ICU")[0]) == ("✕ not gold", "✓ gold")
    app.session.reveal(1, AKI.short_span)
    drawn = [pair for pair in app.review.panel.text.marks.pairs if pair.short_form != "E2"]
    assert [pair.spans for pair in drawn] == [WIDE_AKI.spans, ICU.spans]


def test_a_dismissed_miss_has_no_card_and_does_not_take_the_focus(app):
    planted(app.path, defining("kg", "weight", 0.3)).close()
    app.open().press("Tab", "X")
    assert card_of(app, "kg")[0] == "✕ rejected"
    app.session.reveal(1)
    assert app.state.focus is None
    assert "kg" not in [card.lines[0].text for card in app.review.cards.cards]


def test_a_screened_document_says_so_and_one_enter_completes_it(app):
    app.project("Beds\nAn intensive care unit (ICU) was full.", "Walking\nAll went home.")
    app.press("A")
    curation = app.session.curation
    marks = {curation.slot(key, "screened"): SET for key in (1, 2)}
    app.session.write(lambda curation: curation.apply("Screen", marks))
    app.settle()
    assert "Screened, but not yet read in full" in app.words()
    app.qtbot.waitUntil(lambda: "0 read in full · 2 screened · 0 to go" in app.words())
    app.press("Return")
    assert (app.stored()[0].status, app.state.document.key) == ("complete", 2)


def test_a_reload_does_not_take_back_a_pending_enter(app):
    app.project(TEXT)
    app.press("Return")
    app.session.reload()
    app.press("Return")
    assert app.stored()[0].status == "complete"


def test_suggestions_that_are_renewed_in_the_background_wait_for_the_next_visit(app):
    app.project(TEXT, "Walking\nAll went home.")
    shown = app.state.document.pairs
    app.session.store.write("DELETE FROM suggestions")
    app.session.reload()
    assert app.state.document.pairs == shown
    app.press("A")
    assert [pair.spans for pair in app.state.document.pairs] == [pair.spans for pair in shown]
    app.press("J", "K")
    assert len(app.state.document.pairs) == 1
