"""Training the ranker anew on its earlier examples and a project's, and choosing their weights."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from abbrev_core.extraction.model import Model
from abbrev_core.extraction.model_examples import GENERATED, Examples
from abbrev_core.extraction.ranking import trainer
from abbrev_core.extraction.ranking.network import Network
from abbrev_core.progress import Progress, silent

FOLDS = 3
# How many shipped sites one of the project's may count for.
WEIGHTS = (1.0, 3.0, 9.0, 27.0)
# Cross-validation chooses the weight once complete and screened documents hold so many pairs.
_FEWEST_PAIRS = 30
# How firmly a model with no network is held to the paper's rule.
_PULL_TO_RULE = 3.0


@dataclass(frozen=True)
class Weights:
    """What a refit changes of a model."""

    network: Network | None
    adjustment: dict[str, float]

    def on(self, model: Model) -> Model:
        return replace(model, network=self.network, adjustment=self.adjustment)


def shipped_examples(base: Model) -> Examples:
    """Those that this model was trained on. One made for a test has seen only a part."""
    shipped = Examples.shipped()
    return shipped.at(shipped.is_from({GENERATED, *base.trained_texts - base.curated_texts}))


class RankerTraining:
    """`own` are the project's examples, and `folds` gives each site's fold."""

    def __init__(
        self, base: Model, own: Examples, folds: np.ndarray, texts: set[int], progress: Progress
    ) -> None:
        self._base, self._own, self._folds, self._texts = base, own, folds, texts
        self._progress = progress
        # The project's decisions on a text replace any earlier ones.
        self.inherited = base.examples.without(texts)
        # Where most of the project is the shipped gold itself, the base's network has seen it.
        self.is_shipped_gold = 2 * len(texts & (base.trained_texts - base.curated_texts)) > len(
            texts
        )
        self._done: dict[tuple[float, int | None], Weights] = {}

    @cached_property
    def _trainer(self) -> trainer.Trainer:
        shipped = (
            shipped_examples(self._base).without(self._texts).thinned(trainer.SHIPPED_THINNING)
        )
        return trainer.Trainer(shipped, Examples.joined([self.inherited, self._own]))

    def train(self, weight: float, held_out: int | None = None) -> Weights:
        """The ranker from all folds, or from all but one."""
        if (weight, held_out) not in self._done:
            self._done[weight, held_out] = self._train(weight, held_out)
        return self._done[weight, held_out]

    def _train(self, weight: float, held_out: int | None) -> Weights:
        base, used = self._base, self._folds != held_out
        if not base.network:
            found = trainer.train_adjustment(self._own.at(used), base.adjustment, _PULL_TO_RULE)
            return Weights(None, found)
        from_nothing = self.is_shipped_gold and held_out is not None
        if not ((used & self._own.is_telling).any() or from_nothing):
            return Weights(base.network, dict(base.adjustment))
        weights = np.append(self.inherited.weights, self._own.weights * used * weight)
        start = None if from_nothing else base.network
        fit = self._trainer.train(
            weights, start, base.adjustment, self._progress, trainer.QUICK_SCHEDULE
        )
        return Weights(*fit)

    def best_weight(self, scored: set[int]) -> float:
        """The weight under which held-out sites of the texts in `scored` are likeliest."""
        if self.is_shipped_gold or not self._base.network:
            return WEIGHTS[0]
        is_scored = self._own.is_from(scored)
        if (is_scored & ~self._own.none_right).sum() < _FEWEST_PAIRS:
            return WEIGHTS[0]
        held_out = [self._own.at(is_scored & (self._folds == fold)) for fold in range(FOLDS)]

        def loss(weight: float) -> float:
            fits = ((part, self.train(weight, fold)) for fold, part in enumerate(held_out) if part)
            return sum(
                float(trainer.losses(part, fit.network, fit.adjustment) @ part.weights)
                for part, fit in fits
                if fit.network
            )

        lighter = (weight for weight, heavier in pairwise(WEIGHTS) if loss(weight) <= loss(heavier))
        return next(lighter, WEIGHTS[-1])


def forgetting(model: Model, texts: set[int], progress: Progress = silent) -> Model:
    """The model with a ranker trained from nothing, without the shipped gold of these texts."""
    forgotten = texts & (model.trained_texts - model.curated_texts)
    if not (forgotten and model.network):
        return model
    model = replace(model, trained_texts=model.trained_texts - forgotten)
    anew = trainer.Trainer(shipped_examples(model), model.examples)
    return Weights(*anew.train(model.examples.weights, None, model.adjustment, progress)).on(model)
