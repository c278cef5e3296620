from abbrev_core.project.decisions.curation import Curation
from abbrev_core.project.storage.store import Store
from tests.teamwork import AKI, TEXT, WIDE_AKI, abstracts, annotate


def finish(app):
    """What the dialog at the end of a job says. Closes it."""
    app.settle()
    dialog = app.dialog()
    words = app.words(dialog)
    app.click("Close", dialog)
    app.settle()
    return words


def test_assign_merge_adjudicate_and_release(app):
    app.project(*abstracts(4)).press("Ctrl+4")
    app.settle()
    assert "Nothing has been read by two curators" in app.words()
    app.click("Assign")
    dialog = app.dialog()
    app.type("a, A")
    app.press("Return")
    assert "one file name" in dialog.problem.text()
    app.press("Backspace")
    app.type("b")
    app.press("Tab", "Tab", "Tab")
    app.type("100")
    assert "about 4 for each curator, and 4 read by two" in app.words(dialog)
    app.press("Return")
    assert "Send each curator" in finish(app)

    for name, pair in (("a", AKI), ("b", WIDE_AKI)):
        with Store(file := app.folder / "work-team" / f"work-{name}.abbrev") as store:
            annotate(Curation(store), "d0", pair)
        app.menu("merge")
        app.give_path(file)
        outcome = finish(app)
    assert "in dispute in 1 document" in outcome

    app.press("Ctrl+Z")
    app.settle()
    assert "Nothing has been read by two curators" in app.words()
    app.press("Ctrl+Shift+Z")
    app.settle()
    app.click("Release")
    assert "open disagreement: 1 abstract" in app.words(app.dialog())
    app.press("Return")
    assert "no gold yet" in app.dialog().problem.text()
    app.press("Escape", "1")
    app.click("Release")
    app.dialog()
    app.press("Return")
    assert "1 document with 1 pair" in finish(app)
    assert (app.folder / "work-release-1" / "SHA256SUMS").exists()


def test_a_file_that_cannot_be_merged_is_named(app):
    (app.folder / "notes.abbrev").write_text("No project. " * 20)
    app.project(TEXT).menu("merge")
    app.give_path(app.folder / "notes.abbrev")
    assert "notes.abbrev: damaged, or not an Abbrev Curator project" in finish(app)
