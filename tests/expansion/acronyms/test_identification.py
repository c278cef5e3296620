from math import log

import pytest

from abbrev_core.expansion.acronyms.finder import Finder, acronym_spans, train_identifier
from abbrev_core.expansion.acronyms.identifier import Features, Identifier, features
from abbrev_core.records import Document, Mention


def acronyms(text, spans=acronym_spans):
    return [text[start:end] for start, end in spans(text)]


def test_the_four_features_and_their_thresholds():
    assert features("mRNA", True) == Features(True, False, True, True)
    assert features("Hba", False) == Features(False, False, False, True)
    assert features("Area", False) == Features(False, True, False, False)


def test_naive_bayes_on_a_worked_example():
    yes, no = Features(True, True, True, True), Features(False, False, False, False)
    identifier = Identifier().trained([(yes, True), (no, False), (no, False), (no, False)])
    # With add-one smoothing: priors of 2 and 4; each feature has 2/3 against 1/5.
    assert identifier.log_odds(yes) == pytest.approx(log(2 / 4 * (10 / 3) ** 4))


def test_the_two_rules_overrule_the_classifier():
    assert Identifier.shipped().by_the_paper("AREA", False)
    assert not Identifier.shipped().by_the_paper("bpm", True)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("METHODS: We ran RT-PCR on HIV-infected men. RESULTS: IL-6 rose.", "RT-PCR HIV IL-6"),
        ("EFFECT OF SALT ON THE KIDNEY IN HIV\nWe read each ECG.", "HIV ECG"),
        ("In type II and stage III-IV disease the CI for DC counts was wide.", "CI DC"),
        ("🧬 The (mRNA) and HbA1c of McDonald's staff.", "mRNA HbA1c"),
        ("See https://example.org/ABC for the D19A mutation.", ""),
    ],
)
def test_acronyms_in_running_text(text, wanted):
    assert acronyms(text) == wanted.split()


def test_curators_train_the_identifier():
    text = "The QZX and the zorp rose."
    decisions = (
        Mention("QZX", (4, 7), status="rejected"),
        Mention("zorp", (16, 20), "zone of rapid proliferation", status="added"),
    )
    trained = train_identifier(Document(name, text, mentions=decisions) for name in "ab")
    assert trained.counts != Identifier.shipped().counts
    assert acronyms(text) == ["QZX"]
    assert acronyms(text, Finder(Identifier.from_json(trained.to_json())).spans) == ["zorp"]
