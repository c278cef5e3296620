"""Scores against gold, never on text that the model was fitted to."""

from abbrev_core.evaluation.scores import Evaluation, Mistake, Score, compare
from abbrev_core.evaluation.validation import (
    cross_validate,
    evaluate,
    held_out_models,
    not_trained_on,
)

__all__ = [
    "Evaluation",
    "Mistake",
    "Score",
    "compare",
    "cross_validate",
    "evaluate",
    "held_out_models",
    "not_trained_on",
]
