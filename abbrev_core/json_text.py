"""JSON in and out. Everything goes through msgspec, which also checks shapes."""

from collections.abc import Mapping
from typing import Any

import msgspec


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):
        # A number or an array of numpy's.
        return value.tolist()
    raise TypeError(f"{type(value).__name__} cannot be written as JSON")


encode = msgspec.json.Encoder(enc_hook=_plain).encode
decode = msgspec.json.decode


def as_json(value: Any) -> str:
    return encode(value).decode()
