import json
from dataclasses import replace

import pytest

from abbrev_core.errors import AbbrevError, Cancelled
from abbrev_core.project import exporting, recovery, retrain
from abbrev_core.project.glossary import expanding
from abbrev_core.project.importing import importer
from abbrev_core.project.ledger import entries, pooling
from abbrev_core.project.ledger.queries import systems
from abbrev_core.project.ledger.shapes import StoredOutput, StoredPair
from abbrev_core.project.ledger.spellings import spelling_of
from abbrev_core.project.models import suggestions, versions
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.screening import screen, table
from abbrev_core.project.screening.verdicts import Verdict, decide
from abbrev_core.project.storage import backups
from abbrev_core.project.store import Store
from abbrev_core.project.systems import outputs, scoring
from abbrev_core.project.team import assigning, merging
from abbrev_core.project.team.dealing import Plan
from abbrev_core.project.team.release import releasing
from abbrev_core.records import Candidate, Pair
from tests.teamwork import (
    AKI,
    ICU,
    TEXT,
    WIDE_AKI,
    abstracts,
    annotate,
    check_indexes,
    key_of,
    pair,
    project,
    sheet,
    state,
    suggest,
)

KG = pair("kg", "weight")
INVENTED = ("BMI", "body mass index")


@pytest.fixture
def store(tmp_path):
    with project(tmp_path / "p.abbrev") as store:
        yield store
        check_indexes(store)
        store.verify()


def open_in(store, id_="d0"):
    found = entries.load_one(store, key_of(store, id_)).open_suggestions
    return {p.long_form: p.sources for p in found if p.short_form != "E2"}


def test_pairs_are_pooled_with_ours_and_are_no_decisions(store):
    before = state(store)
    summary = suggest(store, "llm", d0=[ICU, WIDE_AKI, KG, INVENTED], d1=[], d9=[ICU])
    assert open_in(store) == {
        "Severe acute kidney injury": ("llm",),
        "acute kidney injury": ("default",),
        "intensive care unit": ("default", "llm"),
        "weight": ("llm",),
    }
    assert set(open_in(store, "d1").values()) == {("default",)}
    assert set(open_in(store, "d2").values()) == {()}
    assert sheet(Curation(store)).pair_at(WIDE_AKI.spans).alignment
    assert summary.left_out == [
        "llm.jsonl: document d9: is not in the project",
        "llm.jsonl: document d0: BMI = “body mass index” is not in the text",
    ]
    assert state(store) == before and not versions.new_decisions(store)
    doubtful = {row.spelling for row in table.rows(store, "doubtful", "")}
    assert doubtful >= {spelling_of(AKI), spelling_of(WIDE_AKI), spelling_of(KG)}


def test_importing_again_replaces_and_removing_leaves_decisions(store):
    suggest(store, "llm", d0=[KG], d1=[KG])
    Curation(store).accept(sheet(Curation(store)), sheet(Curation(store)).pair_at(KG.spans))
    decided = state(store)
    assert not decided["d0"].pairs[0].sources
    suggest(store, "LLM", d2=[KG])
    assert "weight" not in open_in(store, "d1") and open_in(store, "d2")["weight"] == ("llm",)
    outputs.remove(store, "llm")
    assert "weight" not in open_in(store, "d2")
    assert state(store) == decided and not systems.names(store)


def test_a_file_that_cannot_be_used_changes_nothing(store, tmp_path):
    suggest(store, "llm", d0=[KG])
    with pytest.raises(AbbrevError, match="has none of its documents, such as 'x'"):
        suggest(store, "llm", x=[KG])
    (plain := tmp_path / "plain.txt").write_text("Only a text (OAT).")
    with pytest.raises(AbbrevError, match="no pair"):
        outputs.import_files(store, [plain], "llm")
    with pytest.raises(AbbrevError, match="own model"):
        suggest(store, "Default", d0=[KG])
    assert open_in(store)["weight"] == ("llm",) and len(state(store)) == 3


def test_new_texts_come_in_and_known_ones_stay(store, tmp_path):
    found = [{"short_form": "kg", "long_form": "weight"}]
    records = [
        {"id": "d0", "text": f" {TEXT} Cohort zero.", "pairs": found, "status": "complete"},
        {"text": f"{TEXT}  Cohort 1.", "pairs": found},
        {
            "id": "d2",
            "text": "Other words altogether, in another order: weight (kg).",
            "pairs": found,
        },
        {"id": "new", "text": "A weight (kg).", "pairs": found, "status": "complete"},
    ]
    (path := tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, records)))
    summary = outputs.import_files(store, [path], "x")
    assert summary.added == 1 and "d2: the project has other text" in summary.left_out[0]
    assert ["weight" in open_in(store, id_) for id_ in ("d0", "d1", "d2", "new")] == [1, 1, 0, 1]
    assert state(store)["d0"] == abstracts(1)[0] and state(store)["new"].status == "new"


@pytest.mark.parametrize(("first", "second"), [(AKI, WIDE_AKI), (WIDE_AKI, AKI)])
def test_rejecting_one_reading_leaves_its_rival_open(store, first, second):
    suggest(store, "llm", d0=[WIDE_AKI])
    curation = Curation(store)
    curation.reject(sheet(curation), sheet(curation).pair_at(first.spans))
    assert second.long_form in open_in(store) and first.long_form not in open_in(store)
    curation.undo()
    curation.accept(sheet(curation), sheet(curation).pair_at(first.spans))
    assert not {first.long_form, second.long_form} & open_in(store).keys()


def test_accepting_all_keeps_one_reading_of_a_site(store):
    suggest(store, "llm", d0=[WIDE_AKI])
    Curation(store).complete(sheet(Curation(store)), open_pairs="accepted")
    assert [p.long_form for p in state(store)["d0"].pairs if p.short_form == "AKI"] == [
        AKI.long_form
    ]


def test_a_pair_of_ours_is_not_added_again_with_another_copy_of_its_long_form():
    text = "heart rate, or HR, heart rate"
    ours, theirs = (Pair.at(text, (15, 17), [long]) for long in ((0, 10), (19, 29)))
    pooled = pooling.pooled([ours], {"llm": StoredOutput([StoredPair.of(theirs)])})
    assert [(p.spans, p.sources) for p in pooled] == [(ours.spans, ("default", "llm"))]


def test_accepting_rival_rows_together_keeps_one_reading(store):
    suggest(store, "llm", d0=[WIDE_AKI])
    entry, curation = entries.load_one(store, key_of(store, "d0")), Curation(store)
    said = [
        Verdict("Accept", table.at_place(entry, p.spans, ""), [table.Place(entry.key, p.spans)])
        for p in (AKI, WIDE_AKI)
    ]
    decide(curation, said, versions.engine(store).align)
    assert [p.long_form for p in state(store)["d0"].pairs] == [AKI.long_form]


def test_a_suggestion_reopens_a_screened_documents_rows(store):
    curation = Curation(store)
    for each in sheet(curation).open_pairs:
        curation.accept(sheet(curation), each)
    screen.set_stop(store, 1)
    screen.screen(curation)
    suggest(store, "llm", d0=[ICU])
    assert screen.unsettled(store) == 0
    suggest(store, "llm", d0=[KG])
    assert screen.unsettled(store) == 1


def test_rows_can_be_told_by_system_and_rivals_stand_together(store):
    suggest(store, "llm", d0=[KG, WIDE_AKI, ICU])
    rows = table.rows(store, "doubtful", "")
    for order in ("confidence", "long form"):
        listed = [row.spelling for row in table.arranged(rows, order, True)]
        assert listed.index(spelling_of(WIDE_AKI)) == listed.index(spelling_of(AKI)) + 1
    rows += table.rows(store, "sure", "")
    assert {r.spelling for r in table.of_system(rows, "llm")} == {
        *map(spelling_of, (KG, WIDE_AKI, ICU))
    }
    differing = {row.spelling for row in rows if row.differs}
    assert (
        differing >= {*map(spelling_of, (KG, WIDE_AKI, AKI))} and spelling_of(ICU) not in differing
    )


def test_senses_are_candidates_and_never_the_expansion(store, tmp_path):
    (path := tmp_path / "a.csv").write_text("id,sf,lf,kind\nd0,BMI,brain-machine interface,use\n")
    assert outputs.import_files(store, [path], "llm").senses == 1
    here, elsewhere = (
        next(use for use in expanding.expander(store).expand(d).mentions if use.text == "BMI")
        for d in abstracts(2)
    )
    proposed = Candidate("brain-machine interface", source="llm")
    assert proposed in here.candidates and proposed not in elsewhere.candidates
    assert here.expansion == elsewhere.expansion


def test_they_outlast_retraining_a_corrected_text_and_a_restore(store):
    backups.take(store.conn, store.path)
    suggest(store, "llm", d0=[KG, INVENTED])
    annotate(Curation(store), "d1", AKI, ICU)
    retrain.retrain(store)
    suggestions.refresh(store)
    assert open_in(store)["weight"] == ("llm",)
    text = "Aim. " + abstracts(1)[0].text.replace("BMI", "body mass index (BMI)")
    importer.import_documents(store, [replace(abstracts(1)[0], text=text)], "again")
    assert "llm" in open_in(store)["body mass index"]
    assert sheet(Curation(store)).pair_at(pair("kg", "weight", text).spans).sources == ("llm",)
    with Store(recovery.restore(backups.available(store.path)[-1], store.path).path) as copy:
        suggestions.refresh(copy)
        assert open_in(copy) == open_in(store) and systems.names(copy) == {"llm": True}


def test_an_export_of_everything_carries_them_and_gold_does_not(store, tmp_path):
    suggest(store, "llm", d0=[KG], d1=[KG])
    annotate(Curation(store), "d1", AKI)
    exporting.export(store, everything := tmp_path / "all.jsonl", include="all")
    exporting.export(store, gold := tmp_path / "gold.jsonl", include="gold")
    assert '"sources":["llm"]' in everything.read_text() and "llm" not in gold.read_text()
    with Store.create(tmp_path / "copy.abbrev") as copy:
        importer.import_file(copy, everything)
        assert open_in(copy) == open_in(store) and systems.names(copy) == {"llm": True}


@pytest.mark.parametrize("blind", [False, True])
def test_handouts_carry_them_unless_blind(store, tmp_path, blind):
    suggest(store, "secret", d0=[KG])
    [handout] = assigning.assign(Curation(store), Plan(("ann",), blind=blind), tmp_path / "out")
    assert (b"secret" in handout.path.read_bytes()) != blind
    with Store(handout.path) as theirs:
        assert ("weight" in open_in(theirs)) != blind
        annotate(Curation(theirs), "d0", AKI)
    outputs.remove(store, "secret")
    merging.merge(Curation(store), [handout.path])
    assert not systems.names(store) and not systems.documents_of(store, "secret")
    assert systems.seen_by_curators(store, ["d0"]) == ({} if blind else {"secret": 1})


def test_the_data_card_names_the_systems_that_curators_saw(store, tmp_path):
    annotate(Curation(store), "d0", AKI)
    suggest(store, "early", d0=[AKI], d1=[AKI])
    suggest(store, "gone", d1=[AKI])
    outputs.remove(store, "gone")
    annotate(Curation(store), "d1", AKI)
    suggest(store, "late", d1=[AKI])
    releasing.release(store, tmp_path / "out")
    card = (tmp_path / "out/README.md").read_text("utf-8")
    assert "| early | 1 |" in card and "| late" not in card and "| gone" not in card


def test_systems_are_scored_on_the_documents_that_all_were_run_on(store):
    for id_ in ("d0", "d1", "d2"):
        annotate(Curation(store), id_, AKI, ICU)
    suggest(store, "llm", d0=[WIDE_AKI, ICU, KG, INVENTED], d1=[])
    suggest(store, "perfect", d0=[AKI, ICU], d1=[AKI, ICU], d2=[AKI, ICU])
    result = scoring.compare(store)
    ours, *others = result.systems
    scores = {system.name: system for system in others}
    assert (ours.name, result.documents, len(result.differences)) == ("default", 2, 3)
    assert scores["perfect"].score.f1 == 100
    assert (scores["llm"].score.precision, scores["llm"].score.recall) == (25, 25)
    assert sorted(error.kind for error in scores["llm"].errors) == [
        "missed",
        "missed",
        "not in the text",
        "spurious",
        "wrong edges",
    ]
    assert result.notes == ["Left out for all: 1 complete document that llm was not run on."]
    assert scoring.compare(store, ["perfect"]).documents == 3


def test_our_model_is_not_scored_on_what_it_has_learnt(store):
    annotate(Curation(store), "d0", AKI, KG)
    suggest(store, "llm", d0=[AKI])
    retrain.retrain(store)
    result = scoring.compare(store)
    assert all(s.score.recall == 50 for s in result.systems) and result.systems[-1].name == "llm"


def test_an_interrupted_import_gives_no_score(store):
    def stop(stage, share):
        if stage.startswith("Storing"):
            raise Cancelled

    annotate(Curation(store), "d0", AKI)
    path = store.path.with_name("llm.jsonl")
    suggest(store, "llm", d0=[AKI])
    with pytest.raises(Cancelled):
        outputs.import_files(store, [path], "llm", progress=stop)
    assert "stopped midway" in scoring.compare(store).notes[0]
