from dataclasses import replace

from abbrev_core.extraction import Engine, Model
from abbrev_core.extraction.rules import Rule
from abbrev_core.project import retrain
from abbrev_core.project.importing import importer
from abbrev_core.project.models import choices, learnt, report, training, versions
from tests.project.models.samples import WORDS, decided, gold, lower_case_rejections, project

TEXT = "Hair cortisone (KXB) and urea (QZW) rose."


def short_forms(model):
    return [pair.short_form for pair in Engine(model).extract(TEXT)]


def added():
    return decided("cortisone", "KXB", "added"), decided("urea", "QZW", "added")


def test_a_second_reader_gets_a_model_that_has_not_learnt_their_documents(tmp_path):
    with project(tmp_path / "chief.abbrev", *added()) as chief:
        assert training.model_without(chief, [1]).data is None
        retrain.retrain(chief)
        assert short_forms(versions.load(chief)) == ["KXB", "QZW"]
        handed = training.model_without(chief, [1])
    with project(tmp_path / "reader.abbrev", gold(1, *WORDS[0])) as reader:
        versions.activate(reader, versions.receive(reader, handed))
        retrain.retrain(reader)
        model = versions.load(reader)
    assert short_forms(model) == ["QZW"]
    assert [model.learnt_from(document.text) for document in added()] == [False, True]


def test_a_deleted_rule_stays_deleted_until_it_is_restored(tmp_path):
    rule = Rule("suggest", "KXB", "cortisone")
    with project(tmp_path / "p.abbrev", *added()) as store:
        choices.choose(store, delete=[rule])
        retrain.retrain(store)
        assert short_forms(versions.load(store)) == ["QZW"]
        states = [(each.state, str(each)) for each in choices.listed(store)]
        assert states == [("in use", "Suggest QZW = urea"), ("deleted", "Suggest KXB = cortisone")]
        choices.choose(store, use=[rule])
        assert short_forms(training.train(store).model) == ["KXB", "QZW"]


def test_versions_are_scored_on_the_same_documents_and_never_on_what_they_memorised(tmp_path):
    documents = [gold(n, *words) for n, words in enumerate(WORDS)]
    unalignable = replace(added()[0], status="complete")
    with project(tmp_path / "p.abbrev", *documents[:22], unalignable) as store:
        retrain.retrain(store)
        importer.import_documents(store, documents[22:], "more", curator="a")
        newest = retrain.retrain(store)
        listed = report.Scoreboard().board(store).listed
        assert "KXB" in short_forms(versions.load(store))
    assert [each.measured.total.documents for each in listed] == [31, 31, 31]
    for each in listed:
        assert [m.pair.short_form for m in each.measured.total.mistakes] == ["KXB"]
    assert newest.new.measured == listed[-1].measured


def test_a_model_of_the_paper_can_be_retrained_in_a_project(tmp_path):
    with project(tmp_path / "p.abbrev", *added()) as store:
        loaded = versions.add(store, Model.shipped("hmm"), {"loaded_from": "hmm.abbrevmodel"})
        versions.activate(store, loaded)
        model = training.train(store).model
    assert (model.name, short_forms(model)) == ("hmm", ["KXB", "QZW"])


def test_a_convention_is_learnt_from_complete_documents_and_put_into_words(tmp_path):
    refused = (replace(d, status="complete") for d in lower_case_rejections())
    documents = (gold(n, *words) for n, words in enumerate(WORDS))
    with project(tmp_path / "p.abbrev", *refused, *documents) as store:
        new = training.train(store)
    said = " ".join(learnt.sentences(new.model))
    assert "less ready to suggest all-lower-case short forms" in said
    assert "two-character" not in said
