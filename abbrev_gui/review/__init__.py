"""The review page. `Desk` holds its state; the commands change that; the panels show it."""

from abbrev_gui.tracks import reshaping, words

__all__ = ["reshaping", "words"]
