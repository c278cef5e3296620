import pytest

from abbrev_core.project.ledger.spellings import spelling_of
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.screening import overview, table
from abbrev_core.records import Pair
from tests.project.screening.planted import decide, decisions, defining, plant, verdicts_on

HR = "HR", "heart rate"


def spelling(short, long):
    return spelling_of(Pair(short, long, (0, 1), ((1, 2),)))


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        (("MSC", "stem cell"), ("MSCs", "Stem-Cells"), True),
        (("mAb", "monoclonal antibody"), ("MAbs", "monoclonal antibodies"), True),
        (("HPV", "papilloma virus"), ("HPVs", "papillomaviruses"), True),
        (("IL-2", "interleukin 2"), ("IL2", "interleukin‐2"), True),
        (("ROI", "region of interest"), ("ROIs", "regions of interest"), True),
        (("PS", "protein S"), ("PS", "protein"), False),
        (("VE", "vitamin E"), ("VE", "vitamin"), False),
        (("HR", "heart rate"), ("HR", "resting heart rate"), False),
        (("IL-2", "interleukin 2"), ("IL-3", "interleukin 2"), False),
    ],
)
def test_only_case_hyphens_and_plurals_share_a_row(first, second, same):
    assert (spelling(*first) == spelling(*second)) == same


def listed(curation, listing):
    rows = table.rows(curation.store, listing, curation.curator.id)
    return [(row.places, row.confidence) for row in rows]


def test_a_row_is_as_sure_as_its_least_sure_place_and_is_judged_by_it(curating):
    curation = curating(defining(*HR), defining("HRs", "Heart-rates", 0.7), defining("BP", "beep"))
    assert listed(curation, "sure") == [(1, 0.99)]
    assert listed(curation, "doubtful") == [(2, 0.7)]
    chosen = verdicts_on(curation, "doubtful")
    assert chosen[0].shown.pair.short_form == "HRs"
    decide(curation, chosen)
    assert [curation.document(key).pairs[0].bulk for key in (1, 2)] == [True, False]
    assert listed(curation, "doubtful") == []
    curation.undo()
    assert decisions(curation.store) == [[], [], []]
    assert listed(curation, "doubtful") == [(2, 0.7)]


def test_a_verdict_leaves_alone_what_has_changed_since_it_was_shown(curating):
    curation = curating(*(defining(*HR, before=f"Group {n} had a low") for n in range(7)))
    store, colleague = curation.store, Curation(curation.store, "second")
    chosen = verdicts_on(curation, "sure")
    curation.set_reserved([2], True)
    curation.exclude(curation.document(3), "Not English")
    colleague.reject(colleague.document(4), colleague.document(4).pairs[0])
    curation.reject(curation.document(5), curation.document(5).pairs[0])
    plant(store, 6, ("HR", "low heart rate", 0.99))
    assert decide(curation, chosen).documents == [1, 7]


def test_another_reading_reaches_only_the_places_that_have_its_words(curating):
    curation = curating(
        defining("RHR", "heart rate", 0.6, "A resting"),
        defining("RHRs", "heart rates", 0.9, "In all of them we saw Resting"),
        defining("RHR", "heart rate", 0.9, "An interesting"),
        defining("RHR", "heart rate", 0.9, "A"),
    )
    decide(curation, verdicts_on(curation, "doubtful", reading="resting heart rate"))
    corrected = [[("resting heart rate", "corrected")], [("Resting heart rates", "corrected")]]
    assert decisions(curation.store) == [*corrected, [], []]
    assert listed(curation, "doubtful") == [(2, 0.9)]


@pytest.mark.parametrize(("confidence", "status"), [(0.99, "accepted"), (0.3, "added")])
def test_decided_pairs_can_be_changed_and_withdrawn(curating, confidence, status):
    curation = curating(defining(*HR, confidence))
    listing = "sure" if status == "accepted" else "misses"
    decide(curation, verdicts_on(curation, listing, "Reject"))
    assert decisions(curation.store) == [[("heart rate", "rejected")]]
    assert listed(Curation(curation.store, "second"), "decided") == []
    decide(curation, verdicts_on(curation, "decided"))
    assert decisions(curation.store) == [[("heart rate", status)]]
    decide(curation, verdicts_on(curation, "decided", reading="rate"))
    assert decisions(curation.store) == [[("rate", "added" if status == "added" else "corrected")]]
    decide(curation, verdicts_on(curation, "decided", "Withdraw"))
    assert listed(curation, listing) == [(1, confidence)]


def test_the_yield_counts_rows_of_misses_and_not_suggestions(curating):
    curation = curating(
        *(defining(*HR, 0.4, before) for before in ("One", "Two")),
        defining("BP", "pressure", 0.1),
        defining("CO", "cardiac output"),
    )
    dismissed, kept = (
        verdicts_on(curation, "misses", "Reject")[0],
        verdicts_on(curation, "misses")[1],
    )
    for chosen in ([dismissed], [kept], verdicts_on(curation, "sure", "Reject")):
        decide(curation, chosen)
    assert overview.recent_yield(curation.store, curation.curator.id) == (1, 2)


def test_the_filter_finds_either_form_and_puts_the_short_form_first():
    forms = [("CHR", "chromatin"), ("HRs", "heart rates"), ("BP", "blood pressure")]
    rows = [table.Row("suggested", spelling(*each), 1, 0.9) for each in forms]
    for search, wanted in {"hr": [1, 0], "Heart-Rate": [1], "pressures": [2], "%": []}.items():
        assert table.arranged(rows, "short form", False, search) == [rows[n] for n in wanted]
