"""Gold for what acronyms mean where a text does not define them."""
