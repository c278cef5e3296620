import json
import pickle

import pytest
import spacy
from spacy.tokens import Doc

from abbrev_core import Project

TEXT = "HR rose. Heart rate (HR) is HR, not HRT. The hazard ratio (HR) is another HR."
WANTED = [("HR", "Heart rate")] * 3 + [("HR", "hazard ratio")] * 2


def found(doc):
    return [(short.text, short._.long_form.text) for short in doc._.abbreviations]


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("abbrev_detector")
    return nlp


def test_every_use_has_the_nearest_definition_before_it(nlp):
    doc = nlp(TEXT)
    assert found(doc) == WANTED
    assert doc[1:2]._.long_form is None
    assert found(nlp("")) == []


def test_a_doc_survives_saving(nlp):
    doc = nlp(TEXT)
    assert found(Doc(nlp.vocab).from_bytes(doc.to_bytes())) == WANTED
    assert found(pickle.loads(pickle.dumps(doc))) == WANTED


def test_several_processes(nlp):
    docs = nlp.pipe([TEXT, "Nothing."] * 3, n_process=2, batch_size=2)
    assert list(map(found, docs)) == [WANTED, []] * 3


def test_a_saved_pipeline_does_not_need_its_project(tmp_path):
    Project.create(project := tmp_path / "p.abbrev").close()
    nlp = spacy.blank("en")
    nlp.add_pipe("abbrev_detector", config={"model": str(project)})
    nlp.to_disk(tmp_path / "pipeline")
    project.unlink()
    assert found(spacy.load(tmp_path / "pipeline")(TEXT)) == WANTED


def test_make_serializable_gives_the_dicts_of_scispacy():
    nlp = spacy.blank("en")
    nlp.add_pipe("abbrev_detector", config={"make_serializable": True})
    doc = nlp("Heart rate (HR) rose.")
    short = {"short_text": "HR", "short_start": 3, "short_end": 4}
    long = {"long_text": "Heart rate", "long_start": 0, "long_end": 2}
    assert json.loads(json.dumps(doc._.abbreviations)) == [short | long]
    assert doc[3:4]._.long_form == "Heart rate"
    assert Doc(nlp.vocab).from_bytes(doc.to_bytes())._.abbreviations == [short | long]
    assert Doc.from_docs([doc, doc])._.abbreviations[1]["long_start"] == len(doc)


def test_the_attributes_can_be_assigned_and_changed_in_place(nlp):
    doc = nlp(TEXT)
    doc._.abbreviations = doc._.abbreviations[3:]
    assert found(doc) == WANTED[3:]
    doc[1:2]._.long_form = doc[3:5]
    doc._.abbreviations.append(doc[1:2])
    del doc._.abbreviations[0]
    assert found(Doc(nlp.vocab).from_bytes(doc.to_bytes())) == [WANTED[4], ("rose", "Heart rate")]
    doc[0:1]._.long_form = None
    doc._.abbreviations = [{"any": "thing"}]
    assert (doc._.abbreviations, doc[0:1]._.long_form) == ([{"any": "thing"}], None)
    assert found(nlp(doc)) == WANTED


def test_docs_can_be_joined_cut_and_retokenised(nlp):
    joined = Doc.from_docs([nlp("Acute kidney injury (AKI)."), nlp("Nothing."), nlp(TEXT)])
    assert found(joined) == [("AKI", "Acute kidney injury"), *WANTED]
    assert found(joined[9:18].as_doc(copy_user_data=True)) == WANTED[:2]
    with joined.retokenize() as retokenizer:
        retokenizer.merge(joined[3:6])
    assert found(joined)[0] == ("(AKI)", "Acute kidney injury")


def test_a_doc_that_version_0_2_saved_keeps_its_abbreviations(nlp):
    doc = nlp.make_doc("Heart rate (HR) rose.")
    doc.user_data["abbrev_detector"] = [[12, 14, 0, 10]]
    assert found(Doc(nlp.vocab).from_bytes(doc.to_bytes())) == [("HR", "Heart rate")]
