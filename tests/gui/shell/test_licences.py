from PySide6.QtWidgets import QListWidget, QPlainTextEdit


def test_help_shows_the_licence_and_the_notices(app):
    app.project("Some text.")
    app.menu("licences")
    names, page = (app.dialog().findChild(kind) for kind in (QListWidget, QPlainTextEdit))
    assert page.toPlainText().startswith("MIT License")
    while names.currentItem().text() != "WORDNET-NOTICE":
        assert names.currentRow() < names.count() - 1
        app.press("Down")
    assert "Princeton University" in page.toPlainText()
