from PySide6.QtGui import QGuiApplication

TEXT = "Cold mice\nThe heat shock protein (HSP) rose on MRI. Brown fat (BF) fell, and BF is rare."


def opened(app):
    app.menu("list_abbreviations")
    app.settle()
    return app.dialog()


def test_the_list_is_shown_copied_and_saved(app, tmp_path):
    app.project(TEXT)
    dialog = opened(app)
    assert list(dialog.table.rows) == [
        ("BF", "Brown fat", 1, ""),
        ("HSP", "heat shock protein", 0, "never used again"),
        ("MRI", "", 1, "never defined"),
    ]
    app.click("With the remarks", dialog)
    app.click("Copy", dialog)
    assert QGuiApplication.clipboard().text() == "BF\tBrown fat\nHSP\theat shock protein\n"
    app.click("Save", dialog)
    app.give_path(tmp_path / "list.md")
    assert "| BF | Brown fat |" in (tmp_path / "list.md").read_text()


def test_a_rejected_pair_defines_nothing_and_enter_shows_a_row_in_the_text(app):
    app.project(TEXT)
    app.press("X")
    dialog, shown = opened(app), []
    assert dialog.table.rows[1] == ("HSP", "", 1, "never defined")
    app.session.revealed.connect(lambda key, span: shown.append(TEXT[slice(*span)]))
    app.press("Down", "Down", "Return")
    assert (shown, app.dialogs()) == (["MRI"], [])
