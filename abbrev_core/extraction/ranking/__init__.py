"""Giving each of a site's readings its probability."""
