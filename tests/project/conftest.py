import pytest

from abbrev_core.project.review.curation import Curation
from tests import teamwork


@pytest.fixture
def path(tmp_path):
    """A closed project with a decision, alone in its folder."""
    (tmp_path / "work").mkdir()
    with teamwork.project(tmp_path / "work" / "p.abbrev") as store:
        curation = Curation(store, "a")
        curation.add(teamwork.sheet(curation), teamwork.E2)
    return store.path
