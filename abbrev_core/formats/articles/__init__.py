"""Full texts and plain text. Each reader of papers finds `parts`, which become the blocks."""
