"""A model that an earlier release trained keeps what it learnt.

french-e45e5ec.abbrevmodel is what french.py wrote under that commit. It is never remade.
"""

from dataclasses import replace
from pathlib import Path

import pytest

from abbrev_core.evaluation import evaluate
from abbrev_core.extraction import Engine, Model, train
from tests.extraction.training import french

FIXTURES = Path(__file__).parents[2] / "fixtures"


@pytest.fixture(scope="module")
def stored():
    return Path(__file__).with_name("french-e45e5ec.abbrevmodel").read_bytes()


def f1(model):
    return evaluate(model, french.documents()[1]).score.f1


def test_a_french_model_is_as_good_as_it_was(stored):
    # Under the release that trained it, it scored 100.
    model = Model.from_bytes(stored)
    assert f1(model) == 100
    assert f1(replace(model, network=Model.shipped().network)) < 100
    assert f1(Model.from_bytes(model.to_bytes())) == f1(train(model, [])) == 100


def test_it_also_knows_what_this_release_knows(stored):
    text = "The maximum plasma concentration (Cmax) rose with weight (kg)."
    [pair] = Engine(Model.from_bytes(stored)).extract(text)
    assert pair.long_form == "maximum plasma concentration"


def test_it_is_the_same_model_each_time_that_it_is_loaded(stored):
    assert Model.from_bytes(stored).content_id == Model.from_bytes(stored).content_id


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*/model.*")), ids=lambda p: p.parent.name)
def test_a_model_of_each_format_keeps_its_rules_when_it_is_trained_again(path):
    model = Model.from_bytes(path.read_bytes())
    assert model.adjustment
    for each in (model, train(model, [])):
        assert [p.long_form for p in Engine(each).extract("Oestradiol (E2) rose.")] == [
            "Oestradiol"
        ]
