"""Finding the sites in a text where a definition may stand."""
