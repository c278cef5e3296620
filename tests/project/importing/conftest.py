import pytest

from abbrev_core.project.store import Store


@pytest.fixture
def store(tmp_path):
    with Store.create(tmp_path / "work.abbrev") as store:
        yield store
