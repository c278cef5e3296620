"""Reading the JSON that a project file holds, which damage or another program may have changed."""

from functools import cache
from typing import Any

import msgspec


class MalformedValue(Exception):
    """A stored value has a shape that this program never writes. The store names the file."""


@cache
def _decoder(shape: Any) -> "msgspec.json.Decoder[Any]":
    return msgspec.json.Decoder(shape)


def read_stored(value: object, shape: Any, what: str) -> Any:
    if not isinstance(value, str):
        raise MalformedValue(f"{what} is not text")
    try:
        return _decoder(shape).decode(value)
    except (msgspec.DecodeError, RecursionError) as error:
        raise MalformedValue(f"{what} is malformed: {error}") from error
