"""A document's list of abbreviations."""
