"""The SQLite file: its tables, its stored values, and keeping it safe."""
