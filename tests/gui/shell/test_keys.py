"""Keys on other keyboards, the sheet of keys, and menus on a small screen."""

import sys

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLabel

from tests.teamwork import TEXT

NONE, CONTROL = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier
by_scan_code = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has no scan codes")


def strike(app, character, place, modifiers=NONE):
    """A key as another layout sends it. `place` is its scan code on a PC keyboard."""
    code = place + (0 if sys.platform == "win32" else 8)
    for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
        event = QKeyEvent(kind, ord(character.upper()), modifiers, code, 0, 0, character)
        QApplication.sendEvent(QApplication.focusWidget(), event)
    app.settle()


@by_scan_code
def test_a_russian_layout_decides_undoes_and_still_types(app):
    app.project(TEXT)
    strike(app, "ф", 30)
    strike(app, "ч", 45)
    assert [status for *_, status in app.decisions()] == ["accepted", "rejected"]
    strike(app, "я", 44, CONTROL)
    assert len(app.decisions()) == 1
    app.press("Ctrl+Shift+F")
    strike(app, "ф", 30)
    assert (app.review.queue.search.text(), len(app.decisions())) == ("ф", 1)


@by_scan_code
def test_a_french_layout_needs_no_shift_for_digits_and_keeps_its_own_letters(app):
    app.project(TEXT)
    strike(app, "-", 12)
    assert app.decisions() == []
    strike(app, "&", 2)
    # Its A is where an English keyboard has Q.
    strike(app, "a", 16)
    assert len(app.decisions()) == 2


def test_the_sheet_shows_a_dozen_keys_first(app):
    app.project(TEXT).press("F1")
    words = [each.text() for each in app.dialog().findChildren(QLabel)]
    assert "Accept" in words and len(words) <= 2 * 12 + 3
    app.click("All keys", app.dialog())
    assert "Swap the two forms" in app.words(app.dialog())


def test_every_menu_fits_a_small_screen(app):
    app.project(TEXT)
    menus = [action.menu() for action in app.window.menuBar().actions()]
    assert menus and max(menu.sizeHint().height() for menu in menus) < 640
