"""A model is data: counts, weights and lists, stored as arrays and JSON."""

import hashlib
import io
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from functools import cache
from typing import Any

import numpy as np

from abbrev_core.errors import AbbrevError
from abbrev_core.extraction.alignment.hmm import Counts
from abbrev_core.extraction.alignment.operations import OPERATION_DESCRIPTIONS
from abbrev_core.extraction.ranking.feature_names import FEATURES
from abbrev_core.extraction.ranking.lexicon import Lexicon
from abbrev_core.extraction.ranking.network import Network
from abbrev_core.extraction.rules import EXCLUSION_CLASSES, Rules, TaughtPair
from abbrev_core.json_text import decode, encode
from abbrev_core.paths import resource_path

SHIPPED = ("default", "hmm")
FORMAT = 1
_LARGEST = 200_000_000
_WEIGHTS = ("hidden", "bias", "output", "direct")


def text_key(text: str) -> int:
    """What a model remembers of a text that it was fitted to. White space does not count."""
    data = "".join(text.split()).encode("utf-8", "surrogatepass")
    return int.from_bytes(hashlib.blake2b(data, digest_size=8).digest(), signed=True)


@dataclass(frozen=True, eq=False)
class Model:
    # The shipped model that this one is, or descends from.
    name: str
    counts: Counts
    lexicon: Lexicon = field(default_factory=Lexicon)
    # Without a network, the paper's rule chooses among readings.
    network: Network | None = None
    # What a project's decisions add to a reading's logit, for each unit of a feature.
    adjustment: Mapping[str, float] = field(default_factory=dict)
    lessons: Rules = field(default_factory=Rules)
    # Digests of the texts whose labels it has seen.
    fitted: frozenset[int] = frozenset()

    @property
    def wide(self) -> bool:
        """Whether it has the default model's candidates and operations, or only the paper's."""
        return self.name == "default"

    def was_fitted_to(self, text: str) -> bool:
        return text_key(text) in self.fitted

    def unsupervised(self) -> "Model":
        """The shipped model behind this one, less all that it learned from labels."""
        return replace(Model.shipped(self.name), network=None, fitted=frozenset())

    @staticmethod
    def shipped(name: str = "default") -> "Model":
        if name not in SHIPPED:
            raise AbbrevError(f"{name}: no such model; the shipped ones are default and hmm")
        return _shipped(name)

    def to_bytes(self) -> bytes:
        lessons = asdict(self.lessons)
        header = {
            "format": FORMAT,
            "name": self.name,
            "operations": list(OPERATION_DESCRIPTIONS),
            "features": self.network and self.network.features,
            "adjustment": self.adjustment,
            "lexicon": {f.name: getattr(self.lexicon, f.name) for f in fields(Lexicon)},
            "lessons": {
                name: sorted(v) if isinstance(v, frozenset) else v for name, v in lessons.items()
            },
        }
        arrays: dict[str, Any] = {
            "header": np.frombuffer(encode(header), np.uint8),
            "fitted": np.array(sorted(self.fitted), np.int64),
            **vars(self.counts),
            **{name: getattr(self.network, name) for name in _WEIGHTS if self.network},
        }
        stream = io.BytesIO()
        np.savez_compressed(stream, **arrays)
        return stream.getvalue()

    @staticmethod
    def from_bytes(data: bytes) -> "Model":
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                _require(sum(member.file_size for member in archive.infolist()) < _LARGEST)
            with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
                header = decode(arrays["header"].tobytes())
                if header["format"] > FORMAT:
                    raise AbbrevError(
                        "the model was made by a newer Abbrev Curator; update to use it"
                    )
                return _decode(header, arrays)
        except _DAMAGE as error:
            raise AbbrevError("not an Abbrev Curator model, or a damaged one") from error


_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, MemoryError),
    *(LookupError, TypeError, ValueError, AttributeError),
)


@cache
def _shipped(name: str) -> Model:
    return Model.from_bytes(resource_path(f"models/{name}.npz").read_bytes())


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("a part of the model is not as it must be")


def _numbers(array: np.ndarray, *shape: int) -> np.ndarray:
    _require(array.shape == shape and array.dtype.kind == "f" and np.isfinite(array).all())
    return array


def _strings(values: list[str]) -> tuple[str, ...]:
    _require(isinstance(values, list) and all(isinstance(value, str) for value in values))
    return tuple(values)


def _decode(header: dict[str, Any], arrays: Mapping[str, np.ndarray]) -> Model:
    _require(header["name"] in SHIPPED and arrays["fitted"].dtype == np.int64)
    adjustment = {name: float(weight) for name, weight in header["adjustment"].items()}
    _require(adjustment.keys() <= set(FEATURES) and np.isfinite([*adjustment.values()]).all())
    lexicon = Lexicon(**header["lexicon"])
    for table in (*lexicon.pairs.values(), lexicon.before, lexicon.asides, lexicon.words):
        _require(all(type(count) is int and 0 < count < 2**31 for count in table.values()))
    return Model(
        header["name"],
        _decode_counts(header, arrays),
        lexicon,
        _decode_network(header, arrays) if header["features"] else None,
        adjustment,
        _decode_lessons(header["lessons"]),
        frozenset(arrays["fitted"].tolist()),
    )


def _decode_counts(header: dict[str, Any], arrays: Mapping[str, np.ndarray]) -> Counts:
    # Operations and features are stored by name, so that a later release may add to them.
    columns = [list(OPERATION_DESCRIPTIONS).index(name) for name in header["operations"]]
    emissions = np.zeros((3, len(OPERATION_DESCRIPTIONS)))
    emissions[:, columns] = _numbers(arrays["emissions"], 3, len(columns))
    transitions = _numbers(arrays["transitions"], 4, 4).astype(float)
    _require((emissions >= 0).all() and (transitions >= 0).all())
    return Counts(transitions, emissions)


def _decode_network(header: dict[str, Any], arrays: Mapping[str, np.ndarray]) -> Network:
    features, units = _strings(header["features"]), len(arrays["bias"])
    _require(set(features) <= set(FEATURES))
    shapes = (len(features), units), (units,), (units,), (len(features),)
    weights = (_numbers(arrays[name], *shape) for name, shape in zip(_WEIGHTS, shapes, strict=True))
    return Network(features, *weights)


def _decode_lessons(stored: dict[str, Any]) -> Rules:
    def couples(name: str) -> list[tuple[str, str]]:
        return [(first, second) for first, second in map(_strings, stored[name])]

    taught = tuple(
        TaughtPair(_strings(row["pieces"]), row["short_position"], _strings(row["between"]))
        for row in stored["taught"]
    )
    for pair in taught:
        _require(pair.short_position >= 0 and all(pair.forms))
        _require(len(pair.between) in (0, len(pair.pieces) - 1))
    kinds = _strings(stored["unwanted_kinds"])
    _require(set(kinds) <= EXCLUSION_CLASSES.keys() and all(map(all, couples("substitutions"))))
    blocked, overruled = frozenset(couples("blocked")), frozenset(couples("overruled"))
    return Rules(taught, blocked, overruled, kinds, tuple(couples("substitutions")))
