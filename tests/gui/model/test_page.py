from dataclasses import replace

from abbrev_core import Document
from abbrev_core.project.models import versions
from tests.project.models.samples import WORDS, gold, lower_case_rejections
from tests.teamwork import pair


def model_page(app):
    app.press("Ctrl+4")
    app.settle()
    app.settle()
    return app.workspace.page


def test_versions_scores_errors_and_going_back(app):
    app.project(*(gold(n, *words, marked=n != 7) for n, words in enumerate(WORDS)))
    page = model_page(app)
    assert page.versions.rows[0][3:6] == ("96.7", "100.0", "98.3")
    assert [row[1:] for row in page.errors.rows] == [("BKV", "blue kidney volume", "g7")]
    assert "match_word" in [row[0] for row in page.emissions.rows]

    app.press("Ctrl+R")
    app.settle()
    newest = model_page(app).versions.rows[0]
    assert (newest[0], newest[5]) == ("2  ● in use", "98.3")
    low, high = map(float, newest[6].split(" to "))
    assert 85 < low < 98.3 <= high
    assert "the same 30 complete documents, with 29 gold pairs" in page.method.text()
    assert page.curve.accessibleDescription() == "0: 98.3, 29: 98.3"
    assert page.verdict.text().startswith("Model 2 shows no measurable change from model 1")
    assert "from 98.3 to 98.3 on the same 30 documents" in page.figures.text()
    app.press("Down")
    app.click("Use this model")
    assert versions.active_version(app.session.store) == 1

    model_page(app).errors.setFocus()
    app.press("Return")
    assert app.workspace.page is app.review
    assert "blue kidney volume" in app.state.text


def test_a_model_keeps_what_it_learnt_in_another_project(app):
    text = "Hair cortisone (KXB) rose."
    app.project(Document("a", text, pairs=(pair("KXB", "cortisone", text, status="added"),)))
    app.press("Ctrl+R")
    app.settle()
    page = model_page(app)
    assert page.method.text().startswith("No score yet")
    assert "KXB = cortisone" in page.learnt.toPlainText()
    app.press("E")
    app.give_path(file := app.folder / "taught.abbrevmodel")
    app.settle()

    app.start()
    app.path = app.folder / "other.abbrev"
    model_page(app.project("Low cortisone (KXB) was rare."))
    app.press("L")
    app.give_path(file)
    app.settle()
    app.press("Ctrl+R")
    app.settle()
    assert versions.active_version(app.session.store) == 3
    assert [(p.long_form, p.status) for p in app.stored()[0].pairs] == [("cortisone", "suggested")]


def test_a_clearly_worse_model_is_not_used_without_asking(app):
    def refused(number, words):
        [found] = (document := gold(100 + number, *words)).pairs
        rejected = pair(found.short_form, found.long_form, document.text, status="rejected")
        return Document(document.id, document.text, pairs=(rejected,))

    tests = [replace(gold(n, *words), reserved=True) for n, words in enumerate(WORDS)]
    app.project(*tests, *(refused(n, words) for n, words in enumerate(WORDS)))
    app.press("Ctrl+R")
    assert "F1 went from 100.0 to 0.0" in app.words(app.dialog())
    assert versions.active_version(app.session.store) == 1
    app.click("Use model 2", app.dialog())
    assert versions.active_version(app.session.store) == 2


def test_a_ban_is_proposed_with_what_it_removes_and_can_be_deleted(app):
    app.project(*lower_case_rejections(), "We counted plaque forming units (pfu) in wells.")
    app.press("Ctrl+R")
    app.settle()
    page = model_page(app)
    assert page.tabs.tabText(1) == "Rules ● 1 ban proposed"
    assert [p.short_form for p in app.stored()[-1].pairs] == ["pfu"]

    app.press("S", "A")
    assert "remove 1 open suggestion: pfu = plaque forming units" in app.words(app.dialog())
    app.click("Ban them", app.dialog())
    model_page(app)
    assert app.stored()[-1].pairs == ()
    assert page.rules.table.rows[0] == ("in use", "Leave out all-lower-case short forms")

    page.rules.setFocus()
    app.press("Del")
    model_page(app)
    assert [p.short_form for p in app.stored()[-1].pairs] == ["pfu"]
    assert page.rules.table.rows[-1] == ("deleted", "Leave out all-lower-case short forms")
