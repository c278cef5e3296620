from contextlib import ExitStack

import pytest

from abbrev_core.project.importing import importer
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from tests.senses import DOCUMENTS


@pytest.fixture
def closing():
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def a(tmp_path, closing):
    store = closing(Store.create(tmp_path / "main.abbrev"))
    importer.import_documents(store, DOCUMENTS, "abstracts")
    return Curation(store, "a")


@pytest.fixture
def b(a):
    return Curation(a.store, "b")
