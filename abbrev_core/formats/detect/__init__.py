"""Telling what a file is from its content, and naming what cannot be read."""

from abbrev_core.formats.detect.signs import archive_kind, recognise, refuse_binary

__all__ = ["archive_kind", "recognise", "refuse_binary"]
