from abbrev_core.expansion import Reranker, Use
from abbrev_core.records import Candidate

TEXTS = [
    "Nurses liked the QZ, as noise and alarms on the ward fell at night.",
    "The QZ crystal held silica, ions and other minerals.",
    "Patients slept at night in the QZ of the ward, far from alarms and noise.",
    "Silica and ions were adsorbed by a crystal of QZ, as by other minerals.",
]


def reranker(*candidates):
    return Reranker([Use(t, [(t.index("QZ"), t.index("QZ") + 2)], candidates) for t in TEXTS])


def firsts(ranked):
    return [candidates[0].expansion for candidates in ranked]


def test_an_example_of_each_meaning_sorts_the_other_uses():
    ranked = reranker().rerank({0: "quiet zone", 1: "quartz zeolite"})
    assert firsts(ranked) == ["quiet zone", "quartz zeolite"] * 2
    assert ranked[2][0].source == "curator"
    assert 0.5 < ranked[2][0].confidence <= sum(each.confidence for each in ranked[2]) <= 1.001


def test_a_choice_outweighs_the_glossary_only_for_uses_like_it():
    offered = Candidate("quartz zeolite", 0.9, "global"), Candidate("quiet zones", 0.05, "global")
    ranked = reranker(*offered).rerank({0: "quiet zone"})
    assert firsts(ranked) == ["quiet zone", "quartz zeolite"] * 2
    assert [(each.expansion, each.source) for each in ranked[2]] == [
        ("quiet zone", "global"),
        ("quartz zeolite", "global"),
    ]


def test_without_choices_nothing_changes():
    offered = Candidate("quartz zeolite", 0.6, "global")
    assert reranker(offered).rerank({}) == [(offered,)] * 4
    assert Reranker([]).rerank({}) == []
