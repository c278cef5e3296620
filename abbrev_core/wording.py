"""Counts and rates as people read them."""

from abbrev_core.records import Pair


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def manner(pair: Pair) -> str:
    """What follows a decision's status, as in "accepted in bulk"."""
    return " by sample" if pair.by_sample else " in bulk" if pair.bulk else ""


def rate(value: float | None) -> str:
    return "n/a" if value is None else f"{value:.3f}"
