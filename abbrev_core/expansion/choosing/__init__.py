"""Choosing among an acronym's senses."""
