import pytest

from abbrev_gui.pairs import deciding
from tests.project.screening.planted import planted


@pytest.fixture
def pairs(app, monkeypatch):
    """Opens the page on planted documents."""
    monkeypatch.setattr(deciding, "GLANCE_SECONDS", 0)

    def open_page(*documents, blind=False):
        with planted(app.path, *documents) as store:
            store.set_setting("blind", blind)
        app.open().press("Ctrl+2")
        return app.workspace.page

    return open_page
