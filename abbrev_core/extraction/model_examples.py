"""The examples that a ranker is trained on. They hold numbers, and no text."""

import io
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache, cached_property

import numpy as np

from abbrev_core.extraction.ranking.network import Network, by_name, probabilities
from abbrev_core.extraction.tables.features import FEATURES
from abbrev_core.paths import resource_path

SHIPPED_EXAMPLES = "models/default-examples.npz"
# The text key of examples that were made without gold. No score can be flattered by them.
GENERATED = 0
# A wrong reading whose logit is below this is left out, unless it is its site's best.
_NEGLIGIBLE = -12.0
_EASY = 0.98
_OF_READINGS = ("features", "logits", "right")


@dataclass(frozen=True, eq=False)
class Examples:
    """Sites, each with its readings. Any answer that is marked right will do for a site."""

    # For each reading: the network's inputs, and its logit when it was collected.
    features: np.ndarray = field(default_factory=lambda: np.zeros((0, len(FEATURES)), np.float16))
    logits: np.ndarray = field(default_factory=lambda: np.zeros(0, np.float16))
    right: np.ndarray = field(default_factory=lambda: np.zeros(0, bool))
    # For each site: how many readings it has, and whether "no pair" is right.
    sizes: np.ndarray = field(default_factory=lambda: np.zeros(0, np.int64))
    none_right: np.ndarray = field(default_factory=lambda: np.zeros(0, bool))
    text_keys: np.ndarray = field(default_factory=lambda: np.zeros(0, np.int64))
    weights: np.ndarray = field(default_factory=lambda: np.zeros(0, np.float32))
    # It is from a document that was not read whole, so someone chose to decide just this site.
    partial: np.ndarray = field(default_factory=lambda: np.zeros(0, bool))

    def __len__(self) -> int:
        return len(self.sizes)

    @cached_property
    def starts(self) -> np.ndarray:
        return np.cumsum(self.sizes) - self.sizes

    @property
    def is_telling(self) -> np.ndarray:
        """Rejections in unread documents cannot show by themselves where the line lies."""
        return ~(self.partial & self.none_right)

    @staticmethod
    def shipped() -> "Examples":
        """What the default model's ranker was trained on."""
        return _shipped()

    @staticmethod
    def joined(parts: Sequence["Examples"]) -> "Examples":
        columns = ([getattr(p, f.name) for p in (Examples(), *parts)] for f in fields(Examples))
        return Examples(*map(np.concatenate, columns))

    def at(self, chosen: np.ndarray) -> "Examples":
        """The sites for which `chosen` is true."""
        rows = np.repeat(chosen, self.sizes)
        return Examples(
            *(
                getattr(self, f.name)[rows if f.name in _OF_READINGS else chosen]
                for f in fields(self)
            )
        )

    def is_from(self, text_keys: Collection[int]) -> np.ndarray:
        return np.isin(self.text_keys, np.fromiter(text_keys, np.int64))

    def without(self, text_keys: Collection[int]) -> "Examples":
        return self.at(~self.is_from(text_keys))

    def weighted(self, factor: float | np.ndarray) -> "Examples":
        return replace(self, weights=(self.weights * factor).astype(np.float32))

    def generated(self, weight: float = 1.0) -> "Examples":
        return replace(self, text_keys=np.full(len(self), GENERATED)).weighted(weight)

    def pruned(self, network: Network | None = None) -> "Examples":
        """Without the readings that are wrong beyond doubt, by default as they were collected."""
        if not len(self):
            return self
        logits = network.logits(self.features).astype(np.float16) if network else self.logits
        best = np.repeat(np.maximum.reduceat(logits, self.starts), self.sizes)
        kept = self.right | (logits >= np.minimum(best, _NEGLIGIBLE))
        return replace(
            self,
            features=self.features[kept],
            logits=logits[kept],
            right=self.right[kept],
            sizes=np.add.reduceat(kept.astype(np.int64), self.starts),
        )

    def thinned(self, step: int) -> "Examples":
        """With only one in `step` of the sites that were read rightly with ease, weighted up."""
        if step == 1 or not len(self):
            return self
        chances = probabilities(self.logits.astype(float), self.starts)
        none = 1 - np.add.reduceat(chances, self.starts)
        is_easy = (
            np.add.reduceat(chances * self.right, self.starts) + none * self.none_right > _EASY
        )
        return self.weighted(np.where(is_easy, step, 1)).at(
            ~is_easy | (is_easy.cumsum() % step == 0)
        )

    def to_arrays(self) -> dict[str, np.ndarray]:
        arrays = {f.name: getattr(self, f.name) for f in fields(self)}
        # A feature's values compress far better side by side.
        return arrays | {"features": self.features.T.copy(), "names": np.array(FEATURES)}

    @staticmethod
    def from_arrays(arrays: Mapping[str, np.ndarray]) -> "Examples":
        """Raises ValueError if the arrays do not fit together."""
        empty, arrays = Examples(), {"partial": np.zeros(len(arrays["sizes"]), bool), **arrays}
        stored = {
            f.name: arrays[f.name].astype(getattr(empty, f.name).dtype, casting="equiv")
            for f in fields(Examples)
        }
        stored["features"] = by_name(stored["features"], arrays["names"].tolist()).T.copy()
        found = Examples(**stored)
        for name, array in stored.items():
            size = found.sizes.sum() if name in _OF_READINGS else len(found)
            fits = array.shape == (size, *getattr(empty, name).shape[1:])
            if not (fits and np.isfinite(array).all()):
                raise ValueError(f"the examples' {name} are damaged")
        if (found.sizes < 1).any() or (found.weights < 0).any():
            raise ValueError("the examples' sites are damaged")
        return found

    def to_bytes(self) -> bytes:
        stream = io.BytesIO()
        np.savez_compressed(stream, allow_pickle=False, **self.to_arrays())
        return stream.getvalue()


@cache
def _shipped() -> Examples:
    with np.load(resource_path(SHIPPED_EXAMPLES), allow_pickle=False) as arrays:
        return Examples.from_arrays(arrays)
