-- What else imported files may call a curator: a former name, or their id in another project.
CREATE TABLE curator_aliases (alias TEXT PRIMARY KEY, curator TEXT NOT NULL REFERENCES curators);
-- The hash of each text that a document had before it was corrected.
CREATE TABLE former_texts (
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    digest TEXT NOT NULL,
    PRIMARY KEY (document, digest)
) WITHOUT ROWID;
-- When each curator's work was merged. The edit is NULL if the merge brought nothing new.
CREATE TABLE merges (
    curator TEXT NOT NULL REFERENCES curators,
    at REAL NOT NULL,
    edit INTEGER REFERENCES edits
);
-- What each release held, as JSON without any text, so that the next can say what has changed.
CREATE TABLE releases (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    version TEXT NOT NULL UNIQUE,
    day TEXT NOT NULL,
    documents TEXT NOT NULL
);
-- The documents whose gold a curator has been given to practise on.
CREATE TABLE practised (
    curator TEXT NOT NULL REFERENCES curators,
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    PRIMARY KEY (curator, document)
) WITHOUT ROWID;
-- In a practice file: the gold pairs of each document and the notes on its rulings, as JSON.
CREATE TABLE answers (
    document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    answer TEXT NOT NULL
);
-- The earlier versions of corrected texts are found among the removed documents.
CREATE INDEX documents_removed ON documents (key) WHERE removed;
