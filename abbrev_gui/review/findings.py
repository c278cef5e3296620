"""Kept until the keystroke benchmark has moved."""

from abbrev_gui.review.state.findings import Stop

__all__ = ["Stop"]
