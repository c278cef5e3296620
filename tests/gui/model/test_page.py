from dataclasses import replace
from itertools import product

from abbrev_core import Document
from abbrev_core.project.models import versions
from tests.teamwork import pair

WORDS = list(product(("red", "blue", "green", "pale", "dark"), ("kidney", "liver", "nerve"), "ab"))


def gold(number, colour, organ, kind, *, marked=True):
    long = f"{colour} {organ} {'mass' if kind == 'a' else 'volume'}"
    short = "".join(word[0] for word in long.split()).upper()
    text = f"Study {number}\nWe measured the {long} ({short}) twice."
    pairs = (pair(short, long, text, status="accepted"),) * marked
    return Document(f"g{number}", text, status="complete", pairs=pairs)


def model_page(app):
    app.press("Ctrl+3")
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
    assert (newest[0], newest[6]) == ("2  ● in use", "cross-validated, 29 pairs")
    app.press("Down")
    app.click("Use this model")
    assert versions.active_version(app.session.store) == 1

    model_page(app).errors.setFocus()
    app.press("Return")
    assert app.workspace.page is app.review
    assert "blue kidney volume" in app.desk.text


def test_a_model_travels_to_another_project(app):
    text = "Hair cortisone (KXB) rose."
    app.project(Document("a", text, pairs=(pair("KXB", "cortisone", text, status="added"),)))
    app.press("Ctrl+R")
    app.settle()
    assert model_page(app).versions.rows[0][6] == "too little gold to measure"
    app.press("E")
    app.give_path(file := app.folder / "taught.abbrevmodel")
    app.settle()

    app.start()
    app.path = app.folder / "other.abbrev"
    model_page(app.project("Low cortisone (KXB) was rare."))
    app.press("L")
    app.give_path(file)
    app.settle()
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
