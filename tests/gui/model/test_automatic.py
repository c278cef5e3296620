from dataclasses import replace

from abbrev_core.project.models import versions
from abbrev_gui import preferences
from abbrev_gui.model import automatic
from tests.project.models.samples import WORDS, decided, gold

TEXT = "Study {}\nHair cortisone (KXB) and heart rate (HR) rose."


def open_project(app):
    accepted = (replace(gold(n, *words), status="started") for n, words in enumerate(WORDS))
    app.project(TEXT.format(1), TEXT.format(2), decided("cortisone", "KXB", "added"), *accepted)
    app.settle()


def shown(app):
    return [pair.short_form for pair in app.state.document.pairs]


def train_in_the_background(app):
    app.press("A")
    app.workspace.training.start_if_due()
    app.settle()


def test_a_new_model_takes_over_only_with_the_next_document(app):
    open_project(app)
    preferences.put(automatic.PREFERENCE, True)
    train_in_the_background(app)
    assert (shown(app), versions.active_version(app.session.store)) == (["HR"], 1)
    app.press("Return")
    assert app.state.text == TEXT.format(2)
    assert (shown(app), versions.active_version(app.session.store)) == (["KXB", "HR"], 2)
    app.settle()
    assert (app.state.text, shown(app)) == (TEXT.format(2), ["KXB", "HR"])
    assert app.message.endswith("it altered 0 of 1 open suggestion and added 2.")


def test_it_can_be_switched_off(app):
    open_project(app)
    train_in_the_background(app)
    app.press("Return")
    assert len(versions.versions(app.session.store)) == 1
