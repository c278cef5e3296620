"""Counts and rates as people read them."""


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def rate(value: float | None) -> str:
    return "n/a" if value is None else f"{value:.3f}"
