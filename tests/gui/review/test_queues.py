import pytest

from abbrev_core import Document, Project
from abbrev_core.project.documents import queues
from abbrev_core.project.ledger import entries
from abbrev_core.project.models import versions

TEXTS = (
    "Cytokines\nInterleukin 2 (IL-2) rose.",
    "Necrosis\nTumour necrosis factor alpha (TNF-α) fell, unlike IL-2.",
    "Beds\nAn intensive care unit (ICU) was full.",
    "Nothing\nNo definition stands here.",
)


def choose_queue(app, label):
    choice = app.review.queue.choice
    wanted = choice.findText(label)
    app.press("Q", "Home", *["Down"] * wanted, "Return")
    assert choice.currentIndex() == wanted


@pytest.mark.parametrize(
    ("query", "keys"),
    [("IL-2", [1, 2]), ("TNF-α", [2]), ("icu", [3]), ("necro", [2]), ('" OR (', []), ("d4", [4])],
)
def test_search(app, query, keys):
    app.project(*TEXTS)
    app.press("Ctrl+Shift+F")
    app.review.queue.search.insert(query)
    app.press("Return")
    assert app.review.queue.keys == keys
    assert app.state.document.key == (keys[0] if keys else 0)


def test_keys_are_suspended_in_the_search_field(app):
    app.project(*TEXTS)
    app.press("Ctrl+Shift+F")
    app.type("ax1g")
    app.press("Left", "Backspace", "Return")
    assert app.review.queue.search.text() == "axg"
    assert "Nothing in this queue matches “axg”" in app.words()
    assert {document.status for document in app.stored()} == {"new"}
    app.press("Ctrl+Shift+F", "Escape", "A")
    assert app.decisions() == [("IL-2", "Interleukin 2", "accepted")]


def test_a_queue_keeps_its_order_and_its_place_over_a_restart(app):
    app.project(*TEXTS)
    certainty = {k: min(p.confidence for p in d.pairs) for k, d in enumerate(app.stored()[:3], 1)}
    choose_queue(app, "Least certain first")
    order = [*sorted(certainty, key=certainty.get), 4]
    assert app.review.queue.keys == order
    app.press("A", "Return", "J")
    assert (app.review.queue.keys, app.state.document.key) == (order, order[2])
    app.start()
    app.open()
    assert (app.review.queue.keys, app.state.document.key) == (order[1:], order[2])


def test_flagged_queue(app):
    app.project(*TEXTS)
    app.press("J", "M")
    choose_queue(app, "Flagged")
    assert app.review.queue.keys == [2]


def test_removing_a_document_or_an_import_can_be_undone(app):
    app.project(*TEXTS)
    app.press("Ctrl+Delete")
    assert (app.review.queue.keys, app.state.document.key) == ([2, 3, 4], 2)
    choose_queue(app, "Import: texts")
    app.menu("remove_queue")
    app.click("Remove", app.dialog())
    assert app.stored() == []
    app.press("Ctrl+Z", "Ctrl+Z")
    assert app.review.queue.keys == [1, 2, 3, 4]
    assert len(app.stored()) == 4


def test_what_a_command_imports_goes_to_the_end(app):
    app.project(*TEXTS)
    app.press("J")
    more = app.folder / "more.txt"
    more.write_text("A general practitioner (GP) came.")
    with Project.open(app.path) as project:
        project.import_file(more)
    app.qtbot.waitUntil(lambda: app.review.queue.keys == [1, 2, 3, 4, 5])
    assert app.state.document.key == 2


def test_the_link_to_pubmed_needs_a_pmid(app, monkeypatch):
    opened = []
    monkeypatch.setattr("PySide6.QtGui.QDesktopServices.openUrl", lambda url: opened.append(url))
    app.project(Document("7", TEXTS[0], {"pmid": "123"}), Document("8", TEXTS[1]))
    app.press("P", "J", "P")
    assert [url.toString() for url in opened] == ["https://pubmed.ncbi.nlm.nih.gov/123/"]
    assert app.message == "This document has no PMID"


def test_the_export_can_be_limited_to_document_queue_or_search(app):
    app.project(*TEXTS)
    choose_queue(app, "Unread")
    app.press("Ctrl+Shift+F")
    app.type("IL-2")
    app.press("Return")
    assert [scope.keys for scope in app.review.scopes()] == [[1], [1, 2, 3, 4], [1, 2]]


def test_the_test_set_is_a_fifth_and_is_kept_whole_while_the_model_forgets_it(app):
    app.project(*(f"Ward {n}\nEach intensive care unit (ICU) had {n} beds." for n in range(10)))
    [trained, fresh] = queues.sampled(app.session.store, queues.Sample(2))
    app.session.reveal(trained)
    app.press("A", "Return", "Ctrl+R")
    app.settle()
    app.menu("sample")
    app.click("Reserve", app.dialog())
    assert "has learnt from 1 of these 2" in app.words(app.dialog())
    app.click("Show the sample")
    app.settle()
    store = app.session.store
    assert entries.listed_keys(store, "reserved") == sorted([trained, fresh])
    assert versions.active_version(store) == 3 and not versions.load(store).curated_texts
    assert app.review.queue.keys == [trained, fresh]


def test_o_leads_to_the_pairs_page(app):
    app.project(*TEXTS)
    app.press("O")
    assert app.workspace.tabs.tabText(app.workspace.tabs.currentIndex()) == "Pairs"
    assert app.decisions() == []


def test_panels_fold_stay_folded_and_follow_the_zoom(app):
    app.project(*TEXTS)
    size, row = app.review.panel.text.size(), app.review.queue.list.rowHeight(0)
    card = app.review.cards.lines_of(1)[0][1].height()
    app.press("F6", "F7", "F8")
    app.start()
    app.open()
    assert app.review.panel.text.width() > size.width() + 400
    assert app.review.panel.text.height() > size.height() + 80
    app.press("F6", "F7", "F8", "Ctrl+=", "Ctrl+=")
    try:
        assert app.review.queue.width() > 150
        assert app.review.queue.list.rowHeight(0) > row
        assert app.review.cards.lines_of(1)[0][1].height() > card
    finally:
        app.press("Ctrl+0")
