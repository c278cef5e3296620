from abbrev_core.project.documents import spot_sample, statistics
from abbrev_core.project.ledger import entries
from abbrev_core.project.screening import spot_check, vouching
from abbrev_core.project.store import Store
from abbrev_gui.pairs import steps
from tests.project.screening.planted import decide, defining, verdicts_on

SIZE = 200
DOCUMENTS = [defining(f"T{n}", f"thing {n}") for n in range(SIZE)]


def weighed(app):
    bar = app.workspace.page.sample_bar
    app.qtbot.waitUntil(lambda: bar.is_current)
    return bar.words.text()


def counted(app):
    app.qtbot.waitUntil(lambda: app.workspace.page.counted is not None)
    return app.words()


def accept_listed(app, page):
    while page.table.has_work():
        page.table.view.viewport().repaint()
        app.press("Shift+A")


def test_a_slip_enlarges_the_sample_until_it_is_mended_and_then_enter_accepts_the_rest(app, pairs):
    page, store = pairs(*DOCUMENTS), app.session.store
    vouching.ask_for(store, 0.9)
    app.press("Alt+1")
    assert "rows drawn at random" in weighed(app)
    app.press("Return")
    size = len(page.table.lines)
    assert size < SIZE / 3 and "Judge each with care" in weighed(app)
    app.press("X", "Return")
    accept_listed(app, page)
    assert f"1 error in {size} random rows" in weighed(app) and not page.sample_bar.sample.vouches
    assert statistics.gather(store).by_sample == 0
    app.press("Shift+Y")
    assert len(page.table.lines) == 1
    app.press("A")
    assert "0 errors" in weighed(app)
    app.press("Return")
    app.settle()
    assert (page.step, statistics.gather(store).by_sample) == (steps.DOUBTFUL, SIZE - size)
    app.press("Ctrl+Z")
    assert statistics.gather(store).by_sample == 0


def test_a_flagged_row_cannot_be_left_out_of_the_sample(app, pairs):
    page = pairs(*DOCUMENTS)
    vouching.ask_for(app.session.store, 0.9)
    app.press("Alt+1")
    weighed(app)
    app.press("Return")
    flagged = page.table.decider.line.key
    app.press("M")
    accept_listed(app, page)
    assert "flagged rows" in weighed(app) and not page.sample_bar.sample.vouches
    app.press("Return")
    assert page.table.decider.line.key == flagged
    app.press("A")
    weighed(app)
    assert page.sample_bar.sample.vouches


def test_the_spot_check_goes_to_a_colleague_in_one_step_and_holds_up_the_end(app, pairs):
    pairs(*DOCUMENTS)
    decide(app.session.curation, verdicts_on(app.session.curation, "sure"))
    spot_check.want_width(app.session.store, 0.25)
    app.press("Alt+4")
    assert "A sample of" in counted(app)
    app.click("Hand it to a colleague")
    dialog = app.dialog()
    dialog.name.setText("first")
    app.click("Hand over", dialog)
    assert "your own name" in app.words(dialog)
    dialog.name.setText("Bo")
    app.click("Hand over", dialog)
    app.settle()
    app.dialog().accept()
    size = len(spot_sample.keys(app.session.store))
    [path] = app.folder.glob("*-team/*.abbrev")
    with Store(path) as theirs:
        assert 20 <= len(entries.listed_keys(theirs, "status = 'new'")) == size < SIZE / 2
    assert "It is with Bo" in counted(app)
    app.click("Finish", app.workspace.page.spot_check)
    words = counted(app)
    assert "not finished yet" in words and f"{size} documents to read for the spot check" in words
    app.click("Export", app.workspace.page.finish)
    assert "Export" in app.dialog().windowTitle()
