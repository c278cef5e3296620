"""Finishing documents without reading each: pairs in a table, screening, and the spot check."""
