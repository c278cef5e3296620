from dataclasses import replace

from PySide6.QtWidgets import QApplication

from abbrev_core.formats import read_documents, write_documents
from abbrev_core.records import Review
from abbrev_gui.transfer.commands import import_paths
from tests.formats import samples
from tests.formats.samples import ABSTRACTS, ANNOTATED, CITATIONS, HARD, PMIDS, TEXTS, saved


def bring(app, path):
    app.press("Ctrl+I")
    app.give_path(path)


def texts(app):
    app.settle()
    return [document.text for document in app.stored()]


def test_the_format_the_count_and_the_first_record_are_shown_before_anything_is_added(app):
    bring(app.project(), saved(app.folder, CITATIONS["ris"], "a.txt"))
    dialog = app.dialog()
    assert "a.txt is read as RIS: 2 documents." in app.words(dialog)
    assert (dialog.first.toPlainText(), texts(app)) == (TEXTS[0], [])
    app.press("Escape")
    assert texts(app) == []
    bring(app, app.folder / "a.txt")
    app.dialog()
    app.press("Return")
    assert texts(app) == TEXTS


def test_a_large_file_is_counted_behind_the_preview(app):
    bring(app.project(), saved(app.folder, CITATIONS["ris"] * 400, "a.ris"))
    dialog = app.dialog()
    app.qtbot.waitUntil(lambda: "RIS: 800 documents." in app.words(dialog))


def test_of_several_files_the_one_that_cannot_be_read_is_named_and_left(app):
    files = (
        saved(app.folder, b"PAR1\x15", "a.parquet"),
        saved(app.folder, CITATIONS["csv"], "b.csv"),
    )
    import_paths(app.project().session, app.workspace, list(files))
    dialog = app.dialog()
    assert dialog.files.rows == [
        ("a.parquet", "cannot be read", "none"),
        ("b.csv", "CSV", "2 documents"),
    ]
    assert "\na.parquet: is a Parquet file" in app.words(dialog)
    app.press("Return")
    assert texts(app) == TEXTS


def test_records_of_an_unknown_layout_come_in_as_text_only_if_the_curator_says_so(app):
    content = samples.each("T= {title}\nAU= Doe\nABS= {abstract}\n\n")
    bring(app.project(), saved(app.folder, content, "a.txt"))
    dialog = app.dialog()
    assert "choose “plain text” under Read as" in app.words(dialog)
    assert not dialog.main_button.isEnabled()
    app.type("plain")
    app.settle()
    app.press("Return")
    assert texts(app) == [content.strip()]


def test_another_encoding_can_be_chosen_where_one_was_assumed(app):
    text = "Tumour necrosis factor α (TNF-α) rose."
    bring(app.project(), saved(app.folder, f"id,text\n1,{text}\n".encode("gbk"), "a.csv"))
    dialog = app.dialog()
    assert "(Windows-1252); if letters look wrong, choose another" in app.words(dialog)
    dialog.encoding.setFocus()
    app.type("Si")
    app.settle()
    assert (dialog.first.toPlainText(), "Windows-1252" in app.words(dialog)) == (text, False)
    app.press("Return")
    assert texts(app) == [text]


def test_the_annotators_of_another_tool_are_named_and_can_have_finished(app):
    spans = [{"start": 0, "end": 10, "label": "LF"}, {"start": 12, "end": 14, "label": "SF"}]
    task = {"text": "Heart rate (HR)", "spans": spans, "answer": "accept", "_annotator_id": "ana"}
    bring(app.project(), saved(app.folder, samples.lines(task), "a.jsonl"))
    words = app.words(app.dialog())
    assert "come in as the decisions of ana." in words and "are marked complete" in words


def test_a_second_reading_of_a_colleagues_export_can_be_taken_as_ones_own(app):
    pairs = tuple(replace(pair, curator="Ann") for pair in ANNOTATED.pairs)
    write_documents([replace(ANNOTATED, pairs=pairs)], file := app.folder / "a.xml")
    bring(app.project(), file)
    dialog = app.dialog()
    assert "come in as the decisions of Ann." in app.words(dialog)
    dialog.is_own.setFocus()
    app.press("Space")
    assert "come in as your decisions." in app.words(dialog)
    app.press("Return")
    app.settle()
    [document] = app.stored()
    assert document.pairs and "Ann" not in {pair.curator for pair in document.pairs}


def test_a_corrected_text_is_taken_on_request(app):
    corrected = TEXTS[0].replace("twelve", "eleven")
    write_documents([replace(ANNOTATED, text=corrected, pairs=())], file := app.folder / "a.jsonl")
    bring(app.project(ANNOTATED), file)
    app.dialog()
    app.press("Return")
    assert texts(app) == [TEXTS[0]]
    app.click("Take the new text", app.dialog())
    assert texts(app) == [corrected]
    assert "1 text replaced, 1 decision carried over." in app.words(app.dialog())


def test_an_unclear_column_is_chosen_in_a_preview(app):
    rows = samples.each('"{abstract}",We read this one twice and then once more\n')
    bring(app.project(), saved(app.folder, "First,Second\n" + rows, "a.csv"))
    assert "first rows of a.csv" in app.words(app.dialog())
    app.press("Home", "Return")
    app.settle()
    assert app.dialog().first.toPlainText() == ABSTRACTS[0]
    app.press("Return")
    assert texts(app) == list(ABSTRACTS)


def test_annotations_are_complete_only_if_the_curator_says_so(app):
    write_documents([ANNOTATED], file := app.folder / "gold.xml", "bioc-xml")
    bring(app.project(), file)
    app.click("Every pair is marked", app.dialog())
    app.click("Import", app.dialog())
    app.settle()
    assert [(d.status, len(d.pairs)) for d in app.stored("gold")] == [("complete", 1)]


def test_pasted_text_keeps_its_characters(app):
    QApplication.clipboard().setText(text := "🧬 Title\nHeat\u00a0shock (HS) <b>rose</b>.")
    app.project("Another (A) text.").press("Ctrl+Shift+V")
    app.dialog()
    app.press("Ctrl+V", "Ctrl+Return")
    assert texts(app)[1:] == [text]
    assert app.state.text == text


def test_fetching_by_pmid(app, server):
    app.project().press("Ctrl+Shift+P")
    app.dialog()
    app.type(", ".join(PMIDS))
    app.press("Ctrl+Return")
    assert texts(app) == TEXTS
    assert [request["id"] for request in server.requests] == [",".join(PMIDS)]


def test_the_export_dialog_says_what_is_left_out_and_lost(app):
    app.project(replace(HARD, status="complete"), "Unread (U) text.").press("Ctrl+E")
    dialog = app.dialog()
    app.type("CoNLL")
    app.settle()
    words = app.words(dialog)
    assert "Goes in: 1 document" in words
    assert "Left out: 1 " in words
    assert "fragment" in words


def exported(app, name):
    app.settle()
    app.click("Export", app.dialog())
    app.give_path(app.folder / name)
    app.settle()
    return app.folder / name


def test_the_test_set_can_go_to_a_file_of_its_own(app):
    app.project(
        replace(HARD, status="complete"), replace(ANNOTATED, status="complete", reserved=True)
    )
    app.press("Ctrl+E")
    dialog = app.dialog()
    app.type("CoNLL")
    app.settle()
    assert "only a separate file" in app.words(dialog)
    app.click("Write the test set", dialog)
    assert "only a separate file" not in app.words(dialog)
    rest = exported(app, "gold.conll").read_text("utf-8")
    assert "twelve" in (app.folder / "gold-test.conll").read_text("utf-8") and "twelve" not in rest


def test_screened_documents_are_exported_by_default(app):
    screened = replace(ANNOTATED, reviews=(Review("first", screened=True),))
    app.project(replace(HARD, status="complete"), screened, "Unread (U) text.").press("Ctrl+E")
    app.dialog()
    app.settle()
    assert "Goes in: 2 documents (1 screened, not read) with 5 pairs" in app.words(app.dialog())
    assert [d.status for d in read_documents(exported(app, "a.jsonl"))] == ["complete", "started"]


def test_an_export_is_limited_to_the_open_document(app):
    app.project(*TEXTS).press("Ctrl+E")
    app.dialog()
    app.press("Tab", "Down")
    app.click("Everything", app.dialog())
    assert [d.text for d in read_documents(exported(app, "a.jsonl"))] == [app.state.text]


def test_a_name_of_another_format_is_asked_about(app):
    app.project(replace(HARD, status="complete")).press("Ctrl+E")
    file = exported(app, "a.csv")
    assert not file.exists()
    app.click("Export as the name says", app.dialog())
    app.settle()
    assert file.read_text("utf-8-sig").startswith("id,short_form,")
