"""Exports of abstracts from databases and reference managers."""
