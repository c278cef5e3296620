"""Other systems' pairs: bringing them in as suggestions, and scoring them against the gold."""
