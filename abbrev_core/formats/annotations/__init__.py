"""Formats that carry pairs: our JSONL, and those of annotation tools."""
