"""Getting documents in and annotations out."""
