"""One SQLite file, and keeping it safe."""
