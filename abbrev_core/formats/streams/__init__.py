"""Bytes in and out: decoding, limits, JSON and XML records, and safe output."""
