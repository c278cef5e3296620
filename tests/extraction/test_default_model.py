import io
import pickle
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from abbrev_core import AbbrevError
from abbrev_core.evaluation import evaluate, not_trained_on
from abbrev_core.extraction import Engine, Model
from abbrev_core.extraction.model_examples import Examples
from abbrev_core.extraction.ranking.ranker import Ranker
from abbrev_core.extraction.training.examples import collect
from abbrev_core.formats import read_documents
from abbrev_core.records import BLOCK_BREAK, Pair, fold

_LINES = Path(__file__).with_name("sentences.txt").read_text("utf-8").splitlines()[1:]
_ESCAPES = {r"\r": "\r", r"\n": "\n", r"\t": "\t", r"\u2009": "\u2009", r"\u2029": "\u2029"}
SENTENCES = {kind: rest for kind, *rest in (line.split(" | ") for line in _LINES)}
_PIECES = [*"()[]{}（）,;-/ \n\r\0\u00a0🧬βİßé", "heat", "shock", "HS", "HSs", " and ", "2", "(HS)"]
_PIECES += [
    *"\t\u2029*_²—=:.",
    "Abbreviations",
    ", HS, ",
    "; HS, heat shock",
    " termed ",
    "(HS and SH)",
]


@pytest.fixture(scope="module")
def engine():
    return Engine(Model.shipped())


@pytest.mark.parametrize("kind", SENTENCES)
def test_each_kind_of_sentence(engine, kind):
    text, *pairs = SENTENCES[kind]
    for escape, character in _ESCAPES.items():
        text = text.replace(escape, character)
    wanted = [(short, fold(long)) for short, long in (pair.split("=", 1) for pair in pairs)]
    assert [pair.forms for pair in engine.extract(text)] == wanted


@pytest.mark.parametrize("name", ["default", "hmm"])
@given(st.lists(st.sampled_from(_PIECES) | st.text(st.characters(), max_size=4), max_size=40))
def test_any_text_gives_valid_offsets(name, pieces):
    engine, text = Engine(Model.shipped(name)), "".join(pieces)
    pairs = engine.extract(text)
    for pair in [*pairs, *(reading for site in engine.sites(text) for reading in site.readings)]:
        assert all(0 <= start < end <= len(text) for start, end in pair.spans)
        assert pair.forms == Pair.at(text, pair.short_span, pair.long_spans).forms
        assert BLOCK_BREAK not in text[min(pair.spans)[0] : max(pair.spans)[1]]
        assert 0 <= pair.confidence <= 1
        assert all(a.short[1] == b.short[0] for a, b in pairwise(pair.alignment))
    assert engine.extract_many(["(", text, "AB)"])[1] == pairs


def test_a_definition_survives_a_flood_of_open_brackets(engine):
    [pair] = engine.extract("( [" * 50_000 + " heat shock protein (HSP)")
    assert pair.long_form == "heat shock protein"


def test_a_bracket_that_is_passed_over_says_why(engine):
    taken, statistic, synonym = engine.sites("Low blood pressure (BP) (P = 0.03) and urea (KXZ).")
    assert (taken.taken, taken.readings[0].long_form) == (True, "blood pressure")
    assert "Low blood pressure" in [pair.long_form for pair in taken.readings[1:]]
    assert not statistic.taken and "statistic" in statistic.reason
    assert not synonym.taken and "letters" in synonym.reason


def test_a_model_survives_its_file(engine):
    texts = [text for text, *_ in SENTENCES.values()]
    again = Engine(Model.from_bytes(engine.model.to_bytes()))
    assert again.extract_many(texts) == engine.extract_many(texts)


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_a_strange_model_file_is_refused_and_runs_no_code(tmp_path):
    pickled, whole = io.BytesIO(), Model.shipped("hmm").to_bytes()
    np.savez(pickled, header=np.array([Trap(tmp_path / "ran")], object))
    for data in (b"", whole[:-40], pickle.dumps(Trap(tmp_path / "ran")), pickled.getvalue()):
        with pytest.raises(AbbrevError, match="damaged"):
            Model.from_bytes(data)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("name", "paper", "default"),
    [("ab3p", 89, 93.7), ("bioadi", 84.5, 88.7), ("medstract", 92.5, 94)],
)
def test_accuracy_on_a_corpus_that_was_left_out(shared, name, paper, default):
    corpus = list(read_documents(shared / f"data/gold/{name}.jsonl"))
    assert evaluate(Model.shipped("hmm"), corpus).score.f1 >= paper
    assert evaluate(Model.shipped(), corpus).seen == len(corpus)
    assert evaluate(not_trained_on(corpus), corpus).score.f1 >= default


def test_the_shipped_examples_have_the_features_that_are_computed_today(shared):
    corpus = list(read_documents(shared / "data/gold/medstract.jsonl"))
    model, shipped = Model.shipped(), Examples.shipped()
    today = collect(Ranker(model), [replace(d, status="complete") for d in corpus])
    stored = shipped.at(shipped.is_from(set(today.text_keys.tolist())))
    rows = {row.tobytes() for row in stored.features[stored.right]}
    assert np.mean([row.tobytes() in rows for row in today.features[today.right]]) > 0.95


@pytest.mark.parametrize(
    ("name", "least"), [("cases", 44), ("more_cases", 67), ("everyday_cases", 35)]
)
def test_the_hard_cases(shared, engine, name, least):
    cases = list(read_documents(shared / f"data/{name}.jsonl"))
    found = engine.extract_many(case.text for case in cases)
    passed = [
        {pair.forms for pair in case.pairs} == {pair.forms for pair in pairs}
        for case, pairs in zip(cases, found, strict=True)
    ]
    assert sum(passed) >= least


def test_an_alignment_is_the_same_wherever_it_stands_in_a_text(engine):
    def steps(offset):
        text = " " * offset + "We ran immunohistochemical staining (IHS)."
        [pair] = engine.extract(text)
        return [(s.state, s.op, *(at - offset for at in s.short + s.long)) for s in pair.alignment]

    assert steps(0)[0] == ("LG", "skip_word", 37, 37, 3, 6)
    assert all(steps(offset) == steps(0) for offset in (1, 2500, 50_000))
