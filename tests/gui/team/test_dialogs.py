from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from tests.teamwork import AKI, TEXT, WIDE_AKI, abstracts, annotate, project, state


def finish(app):
    """What the dialog at the end of a job says. Closes it."""
    app.settle()
    dialog = app.dialog()
    words = app.words(dialog)
    app.click("Close", dialog)
    app.settle()
    return words


def test_from_assignment_to_a_rebuilt_release(app):
    app.project(*abstracts(4)).press("Ctrl+5")
    app.settle()
    page = app.workspace.page
    assert "Nobody has any documents yet" in app.words()
    app.click("Assign")
    dialog = app.dialog()
    app.type("a, A")
    app.press("Return")
    assert "one file name" in dialog.problem.text()
    app.press("Backspace")
    app.type("b")
    app.press("Tab", "Tab", "Tab", "Tab")
    app.type("100")
    assert "about 4 for each curator, and 4 read by two" in app.words(dialog)
    app.press("Return")
    assert "Send each curator" in finish(app)
    assert [row[-1] for row in page.curators.table.rows] == ["never", "never"]

    for name, pair in (("a", AKI), ("b", WIDE_AKI)):
        with Store(app.folder / "work-team" / f"work-{name}.abbrev") as store:
            annotate(Curation(store), "d0", pair)
    app.click("Merge")
    app.give_path(app.folder / "work-team" / "work-a.abbrev")
    app.settle()
    assert "1 more file of this project: work-b.abbrev" in app.words(app.dialog())
    app.press("Return")
    assert "in dispute in 1 document" in finish(app)
    assert [row[:3] for row in page.curators.table.rows] == [(n, "4", "1 (25%)") for n in "ab"]
    assert page.curators.documents.rows[-1][:3] == ("d0", "complete, in dispute", "b")
    assert page.curators.chart.accessibleDescription() == "a and b: 0.000"

    app.press("Alt+2", "Ctrl+Z")
    app.settle()
    assert "Nothing has been read by two curators" in app.words()
    app.press("Ctrl+Shift+Z")
    app.settle()
    app.click("Release")
    assert "open disagreement: 1 document" in app.words(app.dialog())
    app.press("Return")
    assert "no gold yet" in app.dialog().problem.text()
    app.press("Escape", "1")
    app.click("Release")
    app.dialog()
    app.type("Doe, Jo")
    app.click("Without the texts", app.dialog())
    app.press("Return")
    assert "1 document with 1 pair" in finish(app)
    app.click("Release")
    dialog = app.dialog()
    assert dialog.authors.text() == "Doe, Jo"
    dialog.dev.setValue(0)
    dialog.test.setValue(100)
    assert "The test split has no pair" in app.words(dialog)
    assert "would move 1 document" in app.words(dialog)
    app.click("Split afresh", dialog)
    assert "1 test (1 pair)" in app.words(dialog) and "This moves 1 document" in app.words(dialog)
    app.press("Escape")

    app.menu("rebuild")
    app.give_path(app.folder / "work-release-1")
    app.click("Rebuild", app.dialog())
    assert "every text matches its hash" in finish(app)


def test_a_second_reading_is_offered_for_each_curator(app):
    with project(app.path) as store:
        annotate(Curation(store, "a"), "d0", AKI)
    app.open().menu("assign")
    dialog = app.dialog()
    app.type("b")
    app.press("Tab", "Down", "Down", "Down")
    assert dialog.pool.currentText() == "Second reading: completed by a"
    app.press("Return")
    finish(app)
    with Store(app.folder / "work-team" / "work-b.abbrev") as store:
        assert list(state(store)) == ["d0"]


def test_a_new_curator_practises_and_sees_where_they_differ(app):
    with project(app.path) as store:
        for name in "ab":
            annotate(Curation(store, name), "d0", WIDE_AKI)
    app.open().menu("practise")
    app.dialog()
    app.type("new")
    app.press("Return")
    finish(app)
    app.start(None)
    app.open(app.folder / "work-team" / "work-new-practice.abbrev")
    while app.state.document.open_pairs:
        app.press("A")
    app.press("Return")
    assert "differs from the gold at AKI, ICU" in app.message
    app.press("Ctrl+5")
    view = app.workspace.page.practice
    assert [row[:2] for row in view.table.rows[:2]] == [("AKI", "edge"), ("ICU", "not in the gold")]
    assert WIDE_AKI.long_form in app.words(view.cards[1])


def test_a_file_that_cannot_be_merged_is_named(app):
    (app.folder / "notes.abbrev").write_text("No project. " * 20)
    app.project(TEXT).menu("merge")
    app.give_path(app.folder / "notes.abbrev")
    assert "notes.abbrev: damaged" in finish(app)
