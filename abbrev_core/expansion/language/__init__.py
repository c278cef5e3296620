"""English words, spellings and contexts, as the rest of expansion compares them."""
