import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

from abbrev_core.cli import main
from abbrev_core.errors import AbbrevError
from abbrev_core.formats import read_documents
from abbrev_core.project import exporting, gold
from abbrev_core.project.importing import importer
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.store import Store
from abbrev_core.project.team import adjudication, agreement, assigning, merging
from abbrev_core.project.team.dealing import Plan
from abbrev_core.project.uses import limit
from abbrev_core.project.uses.deciding import CANNOT_TELL, NO_ACRONYM
from abbrev_core.records import Mention
from tests.senses import INSTABILITY, answer, forms
from tests.teamwork import annotate, key_of, sheet, span, state


def senses(curation, id_):
    found = gold.senses_of(state(curation.store)[id_]).uses
    return [(use.answer_in_words, use.readers) for use in found]


def mark(curation, id_, word, expansion):
    own = sheet(curation, id_)
    curation.decide_mentions(own, [Mention(word, span(word, own.text), expansion, status="added")])


def test_a_sense_that_one_of_two_readers_never_saw_is_no_gold(a, b):
    annotate(a, "address")
    mark(a, "address", "MSI", INSTABILITY)
    assert senses(a, "address") == [(INSTABILITY, 1)]
    annotate(b, "address")
    assert senses(a, "address") == []
    assert "1 use that not every reader has decided" in exporting.preview(a.store, "gold").reasons
    answer(b, "address", MSI="Microsatellite-instability")
    assert [readers for _, readers in senses(a, "address")] == [2]


def test_the_silence_of_one_who_finished_is_a_vote_within_their_limit_only(a, b):
    limit.write(a.store, limit.typed("MSI"))
    answer(a, "address", MSI=NO_ACRONYM)
    mark(b, "address", "north", "not south")
    assert adjudication.cases(a.store) == []
    limit.write(a.store, limit.Limit())
    answer(a, "address", MSI=NO_ACRONYM)
    [case] = adjudication.cases(a.store)
    assert (case.kind, case.short_form, [*case.versions]) == ("sense", "north", ["b", "a"])


def test_one_ruling_settles_every_use_of_the_short_form_and_lapses_with_a_change(a, b):
    answer(a, "tumour", MSI=INSTABILITY, PCR="chain reaction")
    answer(b, "tumour", MSI=CANNOT_TELL, PCR="chain reaction")
    assert senses(a, "tumour") == [("chain reaction", 2)]
    assert exporting.preview(a.store, "gold").left_out[gold.DISPUTED] == 1
    [case], chief = adjudication.cases(a.store), Curation(a.store, "chief")
    adjudication.rule(chief, case, case.versions["b"])
    assert senses(a, "tumour") == [("cannot tell", 2), ("cannot tell", 2), ("chain reaction", 2)]
    adjudication.reopen(chief, *adjudication.cases(a.store))
    assert len(senses(a, "tumour")) == 1
    chief.undo()
    answer(a, "tumour", MSI="something else")
    assert len(senses(a, "tumour")) == 1


def test_kappa_is_cohens_over_the_uses_that_both_finished_independently(a, b):
    for curation, there in ((a, "institute"), (b, INSTABILITY)):
        answer(curation, "tumour", MSI=INSTABILITY, PCR=CANNOT_TELL)
        answer(curation, "address", MSI="institute")
        answer(curation, "campus", MSI=there)
    answer(a, "trials", RCT="trial")
    [found] = agreement.measure(a.store).senses
    by_chance = (1 * 2 + 1 * 1 + 2 * 1) / 16
    assert (found.documents, found.uses, found.observed, found.cannot_tell) == (3, 4, 0.75, 1)
    assert found.kappa == pytest.approx((0.75 - by_chance) / (1 - by_chance))
    b.show_senses(key_of(a.store, "campus"))
    assert agreement.measure(a.store).senses == [found]
    answer(b, "campus", MSI="institute")
    [found] = agreement.measure(a.store).senses
    assert (found.documents, found.influenced) == (2, 1)


@pytest.mark.parametrize("include", exporting.INCLUDES)
@pytest.mark.parametrize("readers", [1, 2])
def test_finished_uses_survive_jsonl_and_do_not_return_as_a_further_reading(
    a, b, tmp_path, closing, include, readers
):
    for curation in (a, b)[:readers]:
        answer(curation, "tumour", MSI=INSTABILITY, PCR=CANNOT_TELL)
    before, file = state(a.store), tmp_path / "out.jsonl"
    exporting.export(a.store, file, include=include)
    importer.import_file(a.store, file, curator="someone")
    assert state(a.store) == before
    other = closing(Store.create(tmp_path / "other.abbrev"))
    importer.import_file(other, file, complete=True)
    back, was = (gold.uses_alone(each["tumour"]) for each in (state(other), before))
    assert state(other)["tumour"].status == "started"
    assert [replace(use, curator=None, readers=None) for use in back.mentions] == [
        replace(use, curator=None, readers=None) for use in was.mentions
    ]


def test_an_export_of_uses_alone_has_no_unfinished_pair_and_takes_none_back(a, tmp_path):
    mark(a, "defined", "rare", "seldom")
    a.accept(sheet(a, "defined"), sheet(a, "defined").pairs[0])
    answer(a, "defined", rare="seldom seen")
    summary = exporting.export(a.store, tmp_path / "out.jsonl")
    assert summary.written == "1 document (1 with only their uses finished) with 0 pairs and 1 use"
    record = json.loads((tmp_path / "out.jsonl").read_text("utf-8"))
    assert (record["status"], record["pairs"], record["mentions"][0]["readers"]) == (
        "started",
        [],
        1,
    )
    assert {event["kind"] for event in record["history"]} == {"mention", "uses finished"}
    assert not replace(exporting.preview(a.store, "screened"), format="csv").is_empty
    with pytest.raises(AbbrevError, match="which this format cannot hold"):
        exporting.export(a.store, tmp_path / "out.conll")


@pytest.mark.parametrize("format", ["bioc-xml", "bioc-json", "brat"])
def test_other_formats_keep_the_answers_and_are_not_taken_for_complete(a, b, tmp_path, format):
    for curation in (a, b):
        answer(curation, "address", MSI=CANNOT_TELL)
    before, file = state(a.store), tmp_path / "out"
    assert "only JSONL" in exporting.export(a.store, file, format=format).losses[0]
    [document] = read_documents(file)
    assert [(use.cannot_tell, use.readers) for use in document.mentions] == [(True, 2)]
    importer.import_file(a.store, file, complete=True)
    assert state(a.store) == before


def test_a_handout_has_the_limit_and_a_merge_brings_the_finished_uses(a, tmp_path, closing):
    limit.write(a.store, limit.typed("MSI"))
    answer(a, "address", MSI="institute")
    handouts = assigning.assign(a, Plan(("a", "b"), overlap=1), tmp_path / "out")
    own, b = (Curation(closing(Store(handout.path))) for handout in handouts)
    assert sheet(own, "address").review.uses_finished
    assert [*forms(b)] == ["MSI"] and not state(b.store)["address"].mentions
    answer(b, "address", MSI="institute")
    merging.merge(a, [b.store.path])
    assert senses(a, "address") == [("institute", 2)]
    a.undo()
    assert senses(a, "address") == [("institute", 1)]


def test_status_and_agreement_count_the_uses(a, b):
    answer(a, "address", MSI="institute")
    answer(b, "address", MSI=NO_ACRONYM)

    def run(*arguments):
        return CliRunner().invoke(main, [*arguments, str(a.store.path)]).stdout

    assert "Uses: finished in 1 document; 1 answer, 4 open, 1 in dispute." in run("status")
    counts = {"finished": 1, "answered": 1, "disputed": 1, "open": 4}
    assert json.loads(run("status", "--json"))["uses"] == counts
    assert "a and b, on senses" in run("agreement")
