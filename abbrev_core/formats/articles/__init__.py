"""Full texts and plain text."""
