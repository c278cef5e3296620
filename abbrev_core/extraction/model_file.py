"""A model's parts as a file: a zip of arrays, one of which is a JSON header.

Operations and features are stored by name, so that a later release may add to them.
"""

import io
import zipfile
import zlib
from collections.abc import Mapping
from dataclasses import fields
from typing import Any

import msgspec
import numpy as np

from abbrev_core.errors import AbbrevError
from abbrev_core.extraction.alignment.aligner import NO_WORD_PARTS
from abbrev_core.extraction.alignment.hmm import Counts
from abbrev_core.extraction.model_examples import Examples
from abbrev_core.extraction.ranking.lexicon import Lexicon
from abbrev_core.extraction.ranking.network import Network
from abbrev_core.extraction.rules import KINDS_OF_PAIR, Forms, KnownPair, Rules
from abbrev_core.extraction.tables.arrays import PART_SLOTS
from abbrev_core.extraction.tables.features import FEATURES
from abbrev_core.extraction.tables.operations import OPERATION_DESCRIPTIONS
from abbrev_core.json_text import decode, encode

SHIPPED = ("default", "hmm")
FORMAT = 3
_LARGEST = 200_000_000
_WEIGHTS = ("hidden", "bias", "output", "direct")
_EXAMPLES = "examples_"
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, MemoryError),
    *(LookupError, TypeError, ValueError, AttributeError, msgspec.MsgspecError),
)

# The fields of a `Model`, by name. A lexicon of None stands for the shipped one.
Parts = dict[str, Any]


class _StoredRules(msgspec.Struct, rename={"known": "taught", "banned_kinds": "unwanted_kinds"}):
    known: tuple[KnownPair, ...]
    blocked: list[Forms]
    overruled: list[Forms]
    banned_kinds: tuple[str, ...]
    substitutions: tuple[Forms, ...]


class _Header(msgspec.Struct, rename={"rules": "lessons"}):
    format: int
    name: str
    operations: list[str]
    features: tuple[str, ...] | None
    adjustment: dict[str, float]
    lexicon: Lexicon | None
    rules: _StoredRules
    own_lexicon: Lexicon | None = None


def write(parts: Parts) -> bytes:
    """The same parts give the same bytes."""
    network, rules = parts["network"], parts["rules"]
    stored_rules = _StoredRules(
        rules.known,
        sorted(rules.blocked),
        sorted(rules.overruled),
        rules.banned_kinds,
        rules.substitutions,
    )
    header = _Header(
        FORMAT,
        parts["name"],
        list(OPERATION_DESCRIPTIONS),
        network and network.features,
        parts["adjustment"],
        parts["lexicon"],
        stored_rules,
        parts["own_lexicon"],
    )
    arrays: dict[str, Any] = {
        "header": np.frombuffer(encode(header), np.uint8),
        "fitted": np.array(sorted(parts["trained_texts"]), np.int64),
        "decided": np.array(sorted(parts["curated_texts"]), np.int64),
        "word_parts": parts["word_parts"].astype(np.float16),
        **vars(parts["counts"]),
        **{name: getattr(network, name) for name in _WEIGHTS if network},
        **{_EXAMPLES + name: array for name, array in parts["examples"].to_arrays().items()},
    }
    stream = io.BytesIO()
    np.savez_compressed(stream, **arrays)
    return stream.getvalue()


def read(data: bytes) -> tuple[int, Parts]:
    """The file's format, and its parts."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _require(sum(member.file_size for member in archive.infolist()) < _LARGEST)
        with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
            stored = decode(arrays["header"].tobytes())
            if stored["format"] > FORMAT:
                raise AbbrevError("the model was made by a newer Abbrev Curator; update to use it")
            header = msgspec.convert(stored, _Header)
            return header.format, _parts(header, arrays)
    except _DAMAGE as error:
        raise AbbrevError("not an Abbrev Curator model, or a damaged one") from error


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("a part of the model is not as it must be")


def _numbers(array: np.ndarray, *shape: int) -> np.ndarray:
    _require(array.shape == shape and array.dtype.kind == "f" and np.isfinite(array).all())
    return array


def _parts(header: _Header, arrays: Mapping[str, np.ndarray]) -> Parts:
    _require(header.name in SHIPPED and np.isfinite([*header.adjustment.values()]).all())
    examples = {n.removeprefix(_EXAMPLES): arrays[n] for n in arrays if n.startswith(_EXAMPLES)}
    return {
        "name": header.name,
        "counts": _counts(header.operations, arrays),
        "lexicon": _checked(header.lexicon),
        "word_parts": _word_parts(arrays),
        "network": _network(header.features, arrays) if header.features else None,
        "adjustment": {name: v for name, v in header.adjustment.items() if name in FEATURES},
        "rules": _rules(header.rules),
        "trained_texts": _text_keys(arrays["fitted"]),
        "curated_texts": _text_keys(arrays["decided"]) if "decided" in arrays else frozenset(),
        "examples": Examples.from_arrays(examples) if examples else Examples(),
        "own_lexicon": _checked(header.own_lexicon),
    }


def _word_parts(arrays: Mapping[str, np.ndarray]) -> np.ndarray:
    weights = arrays.get("word_parts", NO_WORD_PARTS)
    return _numbers(weights, PART_SLOTS if len(weights) else 0).astype(np.float32)


def _text_keys(array: np.ndarray) -> frozenset[int]:
    _require(array.dtype == np.int64)
    return frozenset(array.tolist())


def _checked(lexicon: Lexicon | None) -> Lexicon | None:
    tables = [getattr(lexicon, field.name) for field in fields(Lexicon)] if lexicon else []
    while tables:
        if isinstance(table := tables.pop(), Mapping) and table:
            values = table.values()
            if isinstance(next(iter(values)), Mapping):
                tables += values
            else:
                _require(min(values) > 0 and max(values) < 2**31)
    return lexicon


def _counts(operations: list[str], arrays: Mapping[str, np.ndarray]) -> Counts:
    columns = [list(OPERATION_DESCRIPTIONS).index(name) for name in operations]
    emissions = np.zeros((3, len(OPERATION_DESCRIPTIONS)))
    emissions[:, columns] = _numbers(arrays["emissions"], 3, len(columns))
    transitions = _numbers(arrays["transitions"], 4, 4).astype(float)
    _require((emissions >= 0).all() and (transitions >= 0).all())
    counts = Counts(transitions, emissions)
    _require(counts.alignments > 0 and emissions.any(axis=1).all())
    return counts


def _network(features: tuple[str, ...], arrays: Mapping[str, np.ndarray]) -> Network:
    units = len(arrays["bias"])
    shapes = (len(features), units), (units,), (units,), (len(features),)
    weights = (_numbers(arrays[name], *shape) for name, shape in zip(_WEIGHTS, shapes, strict=True))
    return Network(features, *weights)


def _rules(stored: _StoredRules) -> Rules:
    for pair in stored.known:
        _require(pair.short_position >= 0 and all(pair.forms))
        _require(len(pair.between) in (0, len(pair.pieces) - 1))
    _require(set(stored.banned_kinds) <= KINDS_OF_PAIR.keys())
    _require(all(map(all, stored.substitutions)))
    blocked, overruled = frozenset(stored.blocked), frozenset(stored.overruled)
    return Rules(stored.known, blocked, overruled, stored.banned_kinds, stored.substitutions)
