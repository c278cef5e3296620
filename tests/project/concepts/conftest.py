import pytest

from abbrev_core.project.review.curation import Curation
from tests.teamwork import AKI, ICU, annotate, project


@pytest.fixture
def ann(tmp_path):
    """She has completed two of three documents; the third has suggestions."""
    with project(tmp_path / "p.abbrev") as store:
        curation = Curation(store, "Ann")
        for id_ in ("d0", "d1"):
            annotate(curation, id_, AKI, ICU)
        yield curation
