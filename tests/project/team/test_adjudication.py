import pytest

from abbrev_core.errors import AbbrevError
from abbrev_core.project import gold
from abbrev_core.project.ledger import commands
from abbrev_core.project.review.curation import Curation
from abbrev_core.project.team import adjudication
from abbrev_core.project.team.merging import merge
from abbrev_core.records import Mention
from tests.teamwork import AKI, E2, ICU, WIDE_AKI, annotate, pair, reopened, sheet, span, state

NARROW_AKI = pair("AKI", "kidney injury")
# No model suggests this, so a curator who lacks it has not rejected it.
UNSUGGESTED = pair("We", "common")


@pytest.fixture
def team(chief):
    return Curation(chief.store, "a"), Curation(chief.store, "b")


def gold_forms(curation):
    found = gold.gold_of(state(curation.store)["d0"])
    return found if isinstance(found, str) else [p.long_form for p in found.pairs]


def meaning(expansion):
    return Mention("BMI", span("BMI"), expansion, status="accepted")


@pytest.mark.parametrize(
    ("first", "second", "kinds"),
    [
        ([AKI, ICU], [AKI, ICU], []),
        ([AKI], [AKI, UNSUGGESTED], ["missed"]),
        ([AKI, ICU], [AKI], ["rejected"]),
        ([AKI], [WIDE_AKI], ["edge"]),
        ([ICU], [pair("ICU", "acute kidney injury")], ["different long form"]),
        ([E2], [pair("oestradiol", "E2")], ["different long form"]),
    ],
)
def test_kinds(team, first, second, kinds):
    annotate(team[0], "d0", *first)
    annotate(team[1], "d0", *second)
    assert [case.kind for case in adjudication.cases(team[0].store)] == kinds
    assert (gold_forms(team[0]) == gold.DISPUTED) == bool(kinds)


def test_one_who_has_not_completed_the_document_votes_only_where_they_decided(team):
    a, b = team
    b.add(sheet(b), WIDE_AKI)
    assert gold_forms(a) == "not complete"
    annotate(a, "d0", AKI, ICU)
    assert gold_forms(a) == gold.DISPUTED
    b.add(sheet(b), AKI)
    assert gold_forms(a) == [AKI.long_form, ICU.long_form]


def test_what_stands_at_a_site_and_whose_word_it_is(chief, team):
    def standing():
        site = gold.sites(state(chief.store)["d0"])[0]
        return site.state, site.deciders, [pair.curator for pair in site.overruled]

    a, b = team
    a.accept(sheet(a), AKI)
    assert standing() == ("kept", ("a",), [])
    b.reject(sheet(b), AKI)
    assert standing() == ("disputed", ("a", "b"), [])
    annotate(b, "d0")
    assert standing() == ("disputed", ("b", "a"), [])
    annotate(a, "d0")
    adjudication.rule(chief, adjudication.cases(chief.store)[0], [AKI])
    assert standing() == ("kept", ("chief",), ["b"])


@pytest.mark.parametrize("verdict", [[WIDE_AKI], [NARROW_AKI], []])
def test_a_ruling_is_gold_and_leaves_the_curators_decisions(chief, team, verdict):
    annotate(team[0], "d0", AKI, ICU)
    annotate(team[1], "d0", WIDE_AKI, ICU)
    decisions = state(chief.store)["d0"].pairs
    [case] = adjudication.cases(chief.store)
    adjudication.rule(chief, case, verdict, " Because ")
    assert gold_forms(chief) == [p.long_form for p in (*verdict, ICU)]
    assert state(chief.store)["d0"].pairs == decisions
    [case] = adjudication.cases(chief.store)
    assert (case.disagreement.ruling.note, case.disagreement.ruling.curator) == ("Because", "chief")
    adjudication.reopen(chief, case)
    assert gold_forms(chief) == gold.DISPUTED


def test_a_disputed_sense_is_left_out_until_it_is_ruled_on_but_the_pairs_are_gold(chief, team):
    for curation, expansion in zip(team, ("body mass index", "brain machine"), strict=True):
        annotate(curation, "d0", AKI)
        curation.decide_mentions(sheet(curation), [meaning(expansion)])
    [case] = adjudication.cases(chief.store)
    assert (case.kind, gold_forms(chief)) == ("sense", [AKI.long_form])
    assert gold.gold_of(state(chief.store)["d0"]).mentions == ()
    adjudication.rule(chief, case, case.disagreement.mentions["a"])
    [ruled] = gold.gold_of(state(chief.store)["d0"]).mentions
    assert (ruled.expansion, ruled.curator, ruled.readers) == ("body mass index", None, 2)


def test_a_later_merge_reopens_only_the_ruling_that_it_outdates(chief, hand_out):
    a, b = hand_out("a", "b", overlap=1)
    annotate(a, "d0", AKI, E2)
    annotate(b, "d0", WIDE_AKI)
    merge(chief, [a.store.path, b.store.path])
    edge, missed = adjudication.cases(chief.store)
    adjudication.rule(chief, edge, [AKI], "Shortest")
    adjudication.rule(chief, missed, [E2])
    commands.rename(b.store, b.curator, "0 second")
    assert merge(chief, [b.store.path]).disputed == 0
    with reopened(b):
        b.correct(sheet(b), sheet(b).pair_at(WIDE_AKI.spans), NARROW_AKI)
    assert merge(chief, [b.store.path]).disputed == 1
    lapsed, still_ruled = adjudication.cases(chief.store)
    assert lapsed.outdated.note == "Shortest"
    assert still_ruled.disagreement.ruling and not still_ruled.outdated
    with pytest.raises(AbbrevError, match="have changed"):
        adjudication.rule(chief, edge, [AKI])
    chief.undo()
    assert gold_forms(chief) == [AKI.long_form, E2.long_form]
