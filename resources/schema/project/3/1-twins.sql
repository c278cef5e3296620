-- An index: the marks by which a document's twins are found. A new or changed text has no row yet.
CREATE TABLE marks (
    document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    marks BLOB NOT NULL
);
-- An index: the documents that are texts of one paper. A paper with one text has no row.
CREATE TABLE twins (
    document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    paper INTEGER NOT NULL,
    text_key INTEGER NOT NULL
);
CREATE INDEX twins_by_paper ON twins (paper);
