import pytest

from abbrev_core.project.uses import deciding as core
from abbrev_gui.uses import deciding, table_view
from tests.senses import DOCUMENTS, INSTABILITY

MANY = [f"Cohort {n}\nThe BMI of obese adults rose by {n} points." for n in range(60)]


@pytest.fixture(autouse=True)
def _at_a_glance(monkeypatch):
    monkeypatch.setattr(deciding, "GLANCE_SECONDS", 0)


def opened(app, *documents):
    app.project(*documents).press("Ctrl+U")
    app.settle()
    return app.workspace.page


def press(app, *keys):
    for key in keys:
        app.workspace.page.view.viewport().repaint()
        app.press(key)
        app.settle()


def go_to(app, id_):
    ids = [line.id for line in app.workspace.page.worklist.lines]
    press(app, "Home", *["Down"] * ids.index(id_))


def shown(page):
    lines = enumerate(page.worklist.lines)
    return [(line.id, page.view.cell(number, table_view.SENSE)) for number, line in lines]


def answers(app):
    return {d.id: [use.answer_in_words for use in d.mentions] for d in app.stored() if d.mentions}


def test_each_kind_of_answer_reaches_the_export_and_no_line_moves(app):
    page = opened(app, *DOCUMENTS)
    order = [*page.worklist.lines]
    assert [line.short_form for line in order] == ["MSI", "MSI", "MSI", "PCR", "RCT"]
    go_to(app, "address")
    press(app, "T")
    app.type("Marine Science Institute")
    press(app, "Return")
    assert dict(shown(page)[:3])["campus"] == "Marine Science Institute"
    assert page.worklist.lines == order
    go_to(app, "campus")
    press(app, str(page.decider.offered.index("Marine Science Institute") + 1))
    go_to(app, "tumour")
    press(app, "A", "0", "X")
    assert answers(app) == {
        "tumour": [INSTABILITY, INSTABILITY, "cannot tell"],
        "address": ["Marine Science Institute"],
        "campus": ["Marine Science Institute"],
        "trials": ["no acronym"] * 2,
    }
    assert len(app.stored("screened")) == 4
    press(app, "Return")
    assert len(app.stored("screened")) == len(DOCUMENTS)
    press(app, "Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (page.view.line.short_form, page.view.line.is_open) == ("PCR", True)
    app.press("Ctrl+6")
    app.settle()
    assert "2 of 6\ndocuments; 3 answers, 2 open" in app.words()


def test_one_key_accepts_what_was_seen_of_a_group_and_spares_the_test_set(app, monkeypatch):
    app.project(*MANY)
    app.session.write(lambda curation: curation.set_reserved(range(1, 60, 5), True))
    app.press("Ctrl+U")
    app.settle()
    page = app.workspace.page
    seen = page.worklist.lines[: page.view.on_screen.stop]
    monkeypatch.setattr(deciding, "GLANCE_SECONDS", 600)
    press(app, "Shift+A")
    assert not answers(app) and "only just appeared" in app.message
    monkeypatch.setattr(deciding, "GLANCE_SECONDS", 0)
    press(app, "Shift+A")
    assert answers(app).keys() == {line.id for line in seen if not line.reserved} != set()
    assert page.view.line.reserved and all(u.bulk for d in app.stored() for u in d.mentions)
    press(app, "Ctrl+Z")
    assert not answers(app) and all(line.is_open for line in seen)


def test_the_table_goes_on_through_more_than_it_has_read(app):
    page = opened(app, *MANY, "Radio\nStation WVK closed.")
    press(app, *["Shift+A"] * (len(MANY) // page.view.rows_a_screen + 2))
    assert len(answers(app)) == len(MANY) and "no guess" in app.message


def test_review_leads_to_the_short_form_and_the_table_back_to_the_document(app):
    app.project(*DOCUMENTS)
    app.session.reveal(5)
    app.press("Down", "X", "O")
    app.settle()
    page = app.workspace.page
    assert shown(page)[0] == ("trials", "No acronym")
    press(app, "Delete")
    assert not answers(app)
    app.press("Down", "O")
    assert app.workspace.page is app.review
    assert app.state.document.document.id == page.view.line.id != "trials"


def test_the_limit_and_the_filter_narrow_the_table(app):
    page = opened(app, *DOCUMENTS)
    app.press("L")
    app.dialog()
    app.click("&These", app.dialog())
    app.type("rct, pcr")
    app.click("Save", app.dialog())
    app.settle()
    assert [line.short_form for line in page.worklist.lines] == ["PCR", "RCT"]
    app.press("Ctrl+F")
    app.type("rc")
    press(app, "Return", "X")
    assert [*answers(app)] == ["trials"]


def test_an_answer_that_cannot_be_saved_is_taken_off_the_screen(app, monkeypatch):
    def fail(*_):
        raise core.AbbrevError("The disk is full")

    page = opened(app, *DOCUMENTS)
    monkeypatch.setattr(core, "decide", fail)
    press(app, "A")
    assert all(line.is_open for line in page.worklist.lines) and "disk is full" in app.words()


def test_the_glossary_lists_an_undecided_short_form(app):
    app.project("Radio\nStation WVK closed.").press("Ctrl+3")
    app.settle()
    assert [row[0] for row in app.workspace.page.senses.forms.rows] == ["WVK"]


def test_the_export_dialog_counts_a_table_that_has_only_uses(app):
    opened(app, *DOCUMENTS)
    press(app, "End", "A")
    app.press("Ctrl+E")
    dialog = app.dialog()
    dialog.format.setCurrentIndex(dialog.format.findData("csv"))
    app.settle()
    assert "with 0 pairs and 2 uses" in app.words(dialog) and dialog.main_button.isEnabled()
