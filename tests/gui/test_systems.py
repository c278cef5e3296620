"""Another system's pairs, from the import preview to the scores."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from abbrev_core.project.ledger.queries import systems
from abbrev_core.project.review.curation import Curation
from abbrev_gui.pairs import deciding, table_view
from abbrev_gui.widgets.card_list import CardList
from tests.formats.samples import saved
from tests.teamwork import AKI, ICU, TEXT, WIDE_AKI, annotate, project, suggest


def bring(app, content, name):
    app.press("Ctrl+I")
    app.give_path(saved(app.folder, content, name))
    return app.dialog()


def opened(app, *pairs, gold=()):
    with project(app.path, 1) as store:
        if gold:
            annotate(Curation(store, "first"), "d0", *gold)
        suggest(store, "llm", d0=pairs)
    return app.open()


def test_a_table_of_pairs_is_offered_as_suggestions_under_the_files_name(app):
    dialog = bring(app.project(TEXT), "id,sf,lf\nd1,kg,weight\nd1,BMI,made up\n", "gpt.csv")
    assert "gpt.csv is read as a system's pairs: 1 document." in app.words(dialog)
    assert dialog.first.toPlainText() == "kg = weight"
    app.press("Return")
    app.settle()
    assert "1 pair in 1 document suggested by gpt, 1 pair not in the text" in app.words(
        app.dialog()
    )
    assert ("gpt",) in [pair.sources for pair in app.stored()[0].pairs] and not app.decisions()


def test_annotations_are_decisions_unless_the_curator_says_otherwise(app):
    record = '{"id":"x","text":"A weight (kg).","pairs":[{"short_form":"kg","long_form":"weight"}]}'
    dialog = bring(app.project(TEXT), record + "\n", "default.jsonl")
    assert "come in as your decisions" in app.words(dialog)
    app.click("The pairs are no decisions", dialog)
    app.settle()
    assert "come in as your decisions" not in app.words(dialog)
    app.press("Return")
    assert "is the name of the project's own model" in app.words(dialog)
    dialog.system.name.setFocus()
    app.type("2")
    app.press("Return")
    app.settle()
    assert systems.names(app.session.store) == {"default2": True} and not app.decisions(1)


def test_cards_name_the_systems_and_the_rivals(app):
    cards = opened(app, WIDE_AKI, ICU).review.findChild(CardList).cards
    said = [line.text for card in cards for line in card.lines]
    assert "Suggested by our model, llm" in said
    assert "Rival, from llm: Severe acute kidney injury" in said
    assert app.state.pair.long_form == AKI.long_form
    app.press("2")
    assert [decision[:2] for decision in app.decisions()] == [("AKI", WIDE_AKI.long_form)]
    assert AKI.spans not in [pair.spans for pair in app.state.document.open_pairs]


def test_the_table_is_filtered_by_system_and_a_rival_is_accepted(app, monkeypatch):
    monkeypatch.setattr(deciding, "GLANCE_SECONDS", 0)
    opened(app, WIDE_AKI, ICU).press("Ctrl+2", "Alt+2")
    table = app.workspace.page.table

    def rows():
        model = table.view.model()
        cells = (model.index(n, table_view.CONTEXT) for n in range(model.rowCount()))
        return [(c.data(), c.data(Qt.ItemDataRole.AccessibleDescriptionRole)) for c in cells]

    rivals = [row for row in rows() if "kidney" in row[0]]
    assert rivals == [(AKI.long_form, "ours"), (WIDE_AKI.long_form, "llm")]
    app.press("I", "I", "I")
    assert table.systems.currentText() == "Pairs of llm"
    assert rows() == [(WIDE_AKI.long_form, "llm")]
    assert "Rival, from our model: acute kidney injury" in app.words(table.side)
    app.press("A")
    assert app.decisions() == [("AKI", WIDE_AKI.long_form, "accepted")]


def test_the_model_page_scores_a_system_opens_its_errors_and_removes_it(app):
    opened(app, WIDE_AKI, ICU, gold=(AKI, ICU)).press("Ctrl+4", "S", "S", "S")
    view = app.workspace.page.systems
    app.settle()
    assert view.systems.rows[1][:4] == ("llm", "50.0", "50.0", "50.0")
    app.press("Down")
    words = "Severe acute kidney injury (gold: acute kidney injury)"
    assert view.errors.rows == [("wrong edges", "AKI", words, "d0")]
    cell = view.errors.visualRect(view.errors.model().index(0, 0))
    QTest.mouseClick(view.errors.viewport(), Qt.MouseButton.LeftButton, pos=cell.center())
    assert app.workspace.page is app.review and app.state.pair.short_form == "AKI"
    app.press("Ctrl+4")
    app.click("Remove…")
    app.dialog()
    app.press("Return")
    app.settle()
    assert "No other system yet" in app.words() and len(app.decisions()) >= 2
