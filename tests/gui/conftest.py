import pytest

from abbrev_gui import preferences, theme
from tests.gui.driver import Driver


@pytest.fixture(scope="session", autouse=True)
def _themed(qapp):
    theme.install(qapp)


@pytest.fixture
def app(qtbot, tmp_path):
    """The real main window on the start page. `app.project(texts)` opens a project in it."""
    preferences.put("retrain automatically", False)
    driver = Driver(qtbot, tmp_path)
    yield driver
    driver.window.close()
    driver.window.deleteLater()
