"""The open document: its text, its outline, and the cards beside it."""
