-- Users' own vocabularies, each as `Vocabulary.to_bytes` gives it.
CREATE TABLE vocabularies (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    data BLOB NOT NULL
);
-- A CURIE, where the dictionary has a column of ids.
ALTER TABLE dictionary_entries ADD COLUMN concept_id TEXT;
