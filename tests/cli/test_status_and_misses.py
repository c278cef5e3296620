from abbrev_core.project.documents import spot_sample
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.screening import screen
from tests.cli.running import abbrev, records
from tests.project.screening.planted import decide, defining, planted, verdicts_on

DOCUMENTS = (
    defining("BP", "pressure", 0.01),
    defining("E2", "oestradiol", 0.4),
    defining("HR", "heart rate"),
    defining("CO", "cardiac output"),
)


def test_misses_come_likeliest_first_and_go_once_decided(tmp_path):
    with planted(tmp_path / "p.abbrev", *DOCUMENTS) as store:
        assert [line["id"] for line in records(abbrev("misses p.abbrev"))] == ["d2", "d1"]
        [first] = records(abbrev("misses p.abbrev --limit 1"))
        assert (first["span"], first["probability"]) == ([19, 21], 0.4)
        assert first["readings"][0]["long_form"] == "oestradiol"
        curation = Curation(store, "first")
        decide(curation, verdicts_on(curation, "misses", "Reject"))
    assert records(abbrev("misses p.abbrev")) == []


def test_status_says_what_is_open_and_then_how_good_the_rest_is(tmp_path):
    with planted(tmp_path / "p.abbrev", *DOCUMENTS) as store:
        assert "2 sure pairs, 0 doubtful pairs, 1 likely miss " in abbrev("status p.abbrev").stdout
        assert records(abbrev("status p.abbrev --json"))[0]["spot_check"] is None
        curation = Curation(store, "first")
        decide(curation, verdicts_on(curation, "sure") + verdicts_on(curation, "misses"))
        screen.screen(curation)
        curation.complete(curation.document(spot_sample.keys(store)[0]))
    [status] = records(abbrev("status p.abbrev --json"))
    counts = {"total": 4, "complete": 1, "screened": 3, "to_go": 0, "excluded": 0}
    assert status["documents"] == counts
    assert (
        status["spot_check"]["precision"]["low"] < status["spot_check"]["precision"]["value"] == 1
    )
    assert "recall of the 3 other screened documents: 100.0%" in abbrev("status p.abbrev").stdout


def test_a_missing_project_is_named():
    for command in ("status", "misses"):
        assert "none.abbrev" in abbrev(f"{command} none.abbrev", status=1).stderr
