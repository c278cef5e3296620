"""Upgrading the ledger, checking it, and keeping a copy of it outside the file."""
