import csv
from dataclasses import replace

from PySide6.QtCore import QPoint

from abbrev_core import Document
from tests.formats.samples import lines
from tests.gui.driver import LEFT
from tests.teamwork import AKI, ICU, TEXT, WIDE_AKI

TEXTS = (
    "Ward\nThe quiet zone (QZ) was new.",
    "Night\nTwo quiet zones (QZs) were new.",
    "Rock\nA quartz zeolite (QZ) was old.",
)


def senses(app):
    app.settle()
    app.settle()
    return [row[:2] for row in app.workspace.page.senses.senses.rows]


def test_rename_merge_undo_export_and_jump(app):
    app.project(*TEXTS).press("Ctrl+3")
    assert senses(app) == [("quiet zone", 2), ("quartz zeolite", 1)]
    app.press("R")
    app.dialog()
    app.type("=<b>hush</b>")
    app.press("Return")
    assert senses(app) == [("=<b>hush</b>", 2), ("quartz zeolite", 1)]

    app.press("E")
    app.dialog()
    app.press("Return")
    app.give_path(file := app.folder / "senses.csv")
    app.settle()
    rows = list(csv.reader(file.read_text("utf-8-sig").splitlines()))
    assert [row[:3] for row in rows[1:]] == [
        ["QZ", "'=<b>hush</b>", "2"],
        ["QZ", "quartz zeolite", "1"],
    ]

    app.press("M")
    app.dialog()
    app.press("Return")
    assert senses(app) == [("quartz zeolite", 3)]
    app.press("Ctrl+Z", "Ctrl+Z")
    assert senses(app) == [("quiet zone", 2), ("quartz zeolite", 1)]

    app.press("Return", "Down", "O")
    assert app.workspace.page is app.review
    assert app.state.text == TEXTS[2]


def test_inconsistencies_in_the_gold(app):
    def decided(number, *pairs):
        held = tuple(replace(pair, status=status) for pair, status in pairs)
        return Document(f"d{number}", f"{TEXT} Cohort {number}.", pairs=held)

    first = decided(1, (AKI, "accepted"), (ICU, "accepted"))
    app.project(first, decided(2, (WIDE_AKI, "corrected"), (ICU, "rejected"))).press("Ctrl+3", "I")
    app.settle()
    assert [row[:2] for row in app.workspace.page.inconsistencies.table.rows] == [
        ("AKI", "different edges"),
        ("ICU", "accepted and rejected"),
    ]


def test_a_loaded_dictionary_expands_acronyms_on_the_review_page(app):
    (file := app.folder / "ours.tsv").write_text("WVK\twet vine kernel\n")
    app.project("Rot\nThe WVK fell.").press("Ctrl+3", "L")
    app.give_path(file)
    app.settle()
    assert app.message == "Loaded 1 entry from ours.tsv"
    app.press("Ctrl+1")
    app.qtbot.waitUntil(lambda: app.review.panel.text.explain(9) == "WVK: wet vine kernel")


def listed(app):
    senses(app)
    return [tuple(row) for row in app.workspace.page.senses.forms.rows]


def test_the_list_shows_meanings_and_counts_and_sorts(app):
    app.project(*TEXTS, "Ash\nA big ash tree (BAT) fell.").press("A", "Ctrl+3")
    assert [row[:4] for row in listed(app)] == [
        ("QZ", "quiet zone; quartz zeolite", 3, 1),
        ("BAT", "big ash tree", 1, ""),
    ]
    app.press("T")
    assert [row[0] for row in listed(app)] == ["BAT", "QZ"]
    header = app.workspace.page.senses.forms.horizontalHeader()
    app.qtbot.mouseClick(header.viewport(), LEFT, pos=QPoint(15, 8))
    assert [row[0] for row in listed(app)] == ["QZ", "BAT"]


def test_mining_from_the_window_gives_a_dictionary_to_search_and_to_expand_with(app):
    texts = ({"id": f"p{n}", "text": f"Rot hit the wet vine kernel (WVK) {n}."} for n in range(9))
    (file := app.folder / "literature.jsonl").write_text(lines(*texts))
    app.project("Rot\nRot hit the WVK.").press("Ctrl+3", "N")
    app.click("Add files", dialog := app.dialog())
    app.give_path(file)
    app.click("Mine", dialog)
    app.settle()
    assert "1 distinct pair and 1 sense from 9 documents" in app.words(app.dialog())
    app.press("Return", "B", "Ctrl+F")
    app.type("vine kern")
    app.qtbot.waitUntil(lambda: listed(app) == [("WVK", "wet vine kernel", 1, "", 9)])
    app.press("Ctrl+1")
    app.qtbot.waitUntil(lambda: app.review.panel.text.explain(17) == "WVK: wet vine kernel")

    app.press("Ctrl+3", "Escape", "D", "U")
    app.settle()
    table = app.workspace.page.dictionaries.table
    assert table.rows[0][2] == "Mined from 9 documents, and used for suggestions too"
    (app.folder / "work-mined.sqlite").unlink()
    app.start()
    app.open().press("Ctrl+3", "D")
    assert app.workspace.page.dictionaries.table.rows[0][2].startswith("Not in use.")
