"""The senses that short forms are known to have."""
