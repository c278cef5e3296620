"""Telling which words of a text are acronyms."""
