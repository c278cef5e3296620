from contextlib import ExitStack

import pytest
from click.testing import CliRunner

from abbrev_core.cli import main
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_core.project.team import assigning
from abbrev_core.project.team.dealing import Plan
from tests import teamwork


@pytest.fixture
def closing():
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def chief(tmp_path, closing):
    """The curator who keeps the main project, of ten documents."""
    return Curation(closing(teamwork.project(tmp_path / "main.abbrev", 10)), "chief")


@pytest.fixture
def hand_out(chief, tmp_path, closing):
    """Assigns, and gives each curator at work on their file."""

    def run(*names, folder="out", **options):
        handouts = assigning.assign(chief, Plan(names, **options), tmp_path / folder)
        return [Curation(closing(Store(handout.path))) for handout in handouts]

    return run


@pytest.fixture
def abbrev(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        result = CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return run
