import sys

import pytest
from click.testing import CliRunner

from abbrev_gui import system_libraries
from abbrev_gui.app import main


@pytest.fixture(autouse=True)
def _on_x11(monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")


def test_a_missing_library_is_named_with_its_package(monkeypatch):
    monkeypatch.setattr(system_libraries, "WINDOW_LIBRARIES", {"libabsent.so.9": "libabsent9"})
    result = CliRunner().invoke(main)
    assert result.exit_code == 1
    assert "apt-get install libabsent9" in result.stderr


def test_having_no_screen_is_said_plainly(monkeypatch):
    monkeypatch.setattr(system_libraries, "WINDOW_LIBRARIES", {})
    monkeypatch.delenv("DISPLAY", raising=False)
    assert "no screen" in CliRunner().invoke(main).stderr
