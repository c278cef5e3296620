from contextlib import ExitStack

import pytest

from abbrev_core.project.review.curation import Curation
from tests.project.screening.planted import planted


@pytest.fixture
def curating(tmp_path):
    """Gives a curator at work on a project of planted documents."""
    with ExitStack() as stack:
        yield lambda *documents: Curation(
            stack.enter_context(planted(tmp_path / "p.abbrev", *documents)), "first"
        )
