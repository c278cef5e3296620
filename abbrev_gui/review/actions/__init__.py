"""What the keys and buttons of the review page do."""
