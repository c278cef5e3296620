"""Mining a literature into one SQLite file (`run.mine`), and looking things up in that file."""
