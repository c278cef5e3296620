"""The ranker's features, in the order of their columns. Models store them by name."""

from abbrev_core.extraction.tables.arrays import DERIVED, MEASURES

FEATURES = (*(MEASURES.names or ()), *(DERIVED.names or ()))
