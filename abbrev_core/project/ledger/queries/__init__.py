"""Questions that other packages ask of the ledger."""
