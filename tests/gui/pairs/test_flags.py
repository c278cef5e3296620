from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_core.records import Remark
from abbrev_gui.pairs import steps
from tests.project.screening.planted import decisions, defining

ROWS = [defining(f"T{n}", f"thing {n}", 0.999 - n / 10_000) for n in range(3)]


def listed(page):
    return [page.table.lines[n].shown.short_form for n in range(len(page.table.lines))]


def test_a_flagged_row_waits_in_its_own_list_until_it_is_decided(app, pairs):
    page = pairs(*ROWS)
    app.press("C")
    app.type("a gene?")
    app.press("Return", "M", "Shift+A")
    assert [len(each) for each in decisions(app.session.store)] == [0, 1, 1]
    app.press("F5")
    assert listed(page) == []
    app.press("Alt+7")
    app.qtbot.waitUntil(lambda: page.steps.steps[steps.FLAGGED].status.figure == "1")
    assert listed(page) == ["T0"]
    assert "⚑ a gene?" in app.words()
    app.press("Right", "A", "F5")
    assert listed(page) == []
    [review] = app.stored()[0].reviews
    assert review.remarks == (Remark(app.stored()[0].pairs[0].spans, note="a gene?"),)


def test_a_colleagues_note_is_answered_and_settled_and_a_new_one_opens_it_again(app, pairs):
    def colleague_flags(note):
        with Store(app.path) as store:
            other = Curation(store, "Ben")
            document = other.document(1)
            other.remark(document, Remark(document.pairs[0].spans, True, note))
        app.session.reload()
        app.press("Alt+7")

    page = pairs(*ROWS)
    colleague_flags("a gene?")
    assert "a gene?" not in app.words()
    app.press("V", "C")
    assert "Ben: a gene?" in app.words(app.dialog())
    app.type("No, a drug.")
    app.press("Ctrl+Return")
    assert "first: No, a drug.\n✓ Settled by you" in app.words()
    app.press("F5")
    assert listed(page) == []
    colleague_flags("Are you sure?")
    assert listed(page) == ["T0"]
