"""Queues of documents, and counts of them."""
