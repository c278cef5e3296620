"""Recognising twins: documents that are texts of one paper."""
