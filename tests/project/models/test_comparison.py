import pytest

from abbrev_core.evaluation import Evaluation, Score
from abbrev_core.project import retrain
from abbrev_core.project.models import report
from abbrev_core.project.models.comparison import Comparison
from abbrev_core.project.models.scores import Measured
from abbrev_core.records import Document
from tests.project.models.samples import WORDS, gold, project
from tests.teamwork import pair


def measured(errors, documents=100):
    scores = [Score(1, n in errors, 0) for n in range(documents)]
    return Measured(Evaluation(sum(scores, Score()), documents=documents), scores)


@pytest.mark.parametrize(
    ("before", "after", "outcome"),
    [
        (range(20), range(8), "is better than"),
        (range(8), range(20), "is worse than"),
        (range(20), range(18), "shows no measurable change from"),
        (range(20), range(20, 45), "shows no measurable change from"),
    ],
)
def test_only_a_change_beyond_chance_is_called_one(before, after, outcome):
    found = Comparison.of(measured(before), measured(after))
    assert (found.outcome, found.clearly_worse) == (outcome, "worse" in outcome)


def test_retraining_says_first_how_many_open_suggestions_it_altered(tmp_path):
    text = "Hair cortisone (KXB) and heart rate (HR) rose."
    pairs = (
        pair("KXB", "cortisone", text, status="added"),
        pair("HR", "heart rate", text, status="rejected"),
    )
    unread = "Low cortisone (KXB), heart rate (HR) and blood pressure (BP) were rare."
    documents = Document("a", text, pairs=pairs), Document("b", unread)
    with project(tmp_path / "p.abbrev", *documents) as store:
        first_line = str(retrain.retrain(store)).splitlines()[0]
    assert first_line == (
        "There is too little unseen gold to say if model 2 is better than model 1; "
        "it altered 1 of 2 open suggestions and added 1."
    )


def test_an_error_that_only_the_scoring_copy_makes_is_marked(tmp_path):
    text = "Hair cortisone (KXB) rose."
    odd = Document(
        "odd", text, status="complete", pairs=(pair("KXB", "cortisone", text, status="added"),)
    )
    with project(tmp_path / "p.abbrev", odd, *(gold(n, *w) for n, w in enumerate(WORDS))) as store:
        retrain.retrain(store)
        board = report.Scoreboard().board(store)
        shipped, trained = (report.inspect(store, listed, board) for listed in board.listed)
    assert [error.is_since_learnt for error in shipped.errors] == [False]
    assert [error.is_since_learnt for error in trained.errors] == [True]
