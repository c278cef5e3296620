"""Linking senses to concepts, and choosing the vocabularies."""
