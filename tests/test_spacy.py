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
