"""What one curator decided must not reach a second reader as a suggestion."""

import pytest

from abbrev_core.project import retrain
from abbrev_core.project.importing import importer
from abbrev_core.project.ledger import entries
from abbrev_core.project.models import suggestions, versions
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.team import agreement
from abbrev_core.project.team.merging import merge
from abbrev_core.records import Document, Remark
from tests.teamwork import (
    AKI,
    ICU,
    KG,
    WIDE_AKI,
    annotate,
    key_of,
    pair,
    reopened,
    sheet,
    state,
)

ODD = "We gave the blue tincture (QZ9) to mice."
OTHER = "Rats had the green balm (XW7) daily."
TEXTS = {"odd": ODD, "twin": ODD, "other": OTHER, "unread": f"Then {OTHER}"}


def suggested(store, id_):
    return [p.short_form for p in entries.load_one(store, key_of(store, id_)).suggestions]


@pytest.fixture
def trained(chief):
    """The chief has added two pairs that no shipped model finds, and retrained."""
    importer.import_documents(chief.store, [Document(*each) for each in TEXTS.items()], "odd")
    assert suggested(chief.store, "odd") == suggested(chief.store, "unread") == []
    chief.add(sheet(chief, "odd"), pair("QZ9", "blue tincture", ODD))
    annotate(chief, "other", pair("XW7", "green balm", OTHER))
    retrain.retrain(chief.store, even_if_worse=True)
    suggestions.refresh(chief.store)
    assert suggested(chief.store, "twin") == ["QZ9"]
    return chief


def test_a_file_gets_all_that_was_learnt_from_other_documents_and_no_more(trained, hand_out):
    [b] = hand_out("b", pool="new")
    assert "odd" not in state(b.store)
    assert (suggested(b.store, "twin"), suggested(b.store, "unread")) == ([], ["XW7"])
    assert versions.engine(b.store).extract(ODD) == []

    annotate(b, "d0", AKI)
    hand_out("b", pool="complete")
    assert suggested(b.store, "other") == []
    retrain.retrain(b.store, even_if_worse=True)
    suggestions.refresh(b.store)
    assert suggested(b.store, "twin") == suggested(b.store, "other") == []


def test_a_second_curator_in_the_main_file(trained):
    annotate(Curation(trained.store, "b"), "d0", AKI)
    suggestions.refresh(trained.store)
    found = [suggested(trained.store, id_) for id_ in ("odd", "twin", "other", "unread")]
    assert found == [[], [], [], ["XW7"]]


def test_agreement_counts_only_the_readings_that_were_independent(chief, hand_out):
    [a] = hand_out("a")
    for id_ in ("d0", "d1", "d2", "d3"):
        annotate(a, id_, AKI, ICU)
    annotate(chief, "d0", AKI)
    annotate(chief, "d1", AKI)
    merge(chief, [a.store.path])
    with reopened(chief, "d1"):
        chief.accept(sheet(chief, "d1"), ICU)
    chief.show_colleagues(key_of(chief.store, "d2"))
    annotate(chief, "d2", AKI, ICU)
    annotate(chief, "d3", AKI)
    assert state(chief.store)["d2"].reviews[1].help == ("shipped model", "colleagues")
    [found] = agreement.measure(chief.store).pairs
    assert (found.influenced, found.documents) == (2, 2)
    assert found.exact.value == pytest.approx(2 / 3)
    assert "leave out 2 documents" in found.caveat


def test_a_second_reader_in_the_main_file_sees_what_a_first_reader_would(chief):
    second = Curation(chief.store, "second")
    untouched = sheet(second).pairs
    annotate(chief, "d0", WIDE_AKI, KG)
    chief.remark(sheet(chief), Remark(note="KG is easy to miss"))
    page = sheet(second)
    assert (page.pairs, page.document.reviews, page.hides_colleagues) == (untouched, (), True)
    annotate(second, "d0", AKI)
    assert sheet(second).pair_at(KG.spans).curator == "chief"
    [found] = agreement.measure(chief.store).pairs
    assert (found.documents, found.exact.value) == (1, 0)


def test_with_no_independent_reading_there_is_no_figure(chief):
    annotate(chief, "d0", AKI)
    second = Curation(chief.store, "second")
    second.show_colleagues(key_of(chief.store, "d0"))
    annotate(second, "d0", AKI)
    [found] = agreement.measure(chief.store).pairs
    assert (found.to_json()["f1"], found.kappa, found.row()[2]) == (None, None, "n/a")
