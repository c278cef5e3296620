-- A mined file. docs/mining.md explains each table.
CREATE TABLE status (
    -- The documents behind the summary; NULL until one has been made.
    documents INTEGER,
    -- Whether the summary covers all that has been mined.
    finished INTEGER NOT NULL
);
INSERT INTO status VALUES (NULL, 0);

-- What was mined. Rows are only appended, until the summary drops those that are there twice.
CREATE TABLE files (
    -- A hash of the file's path, size and time of change.
    key INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('started', 'done', 'bad')),
    -- How many of its documents, or of an archive's members, a resumed run may pass over.
    position INTEGER NOT NULL,
    problem TEXT,
    model TEXT NOT NULL
);
CREATE TABLE documents (
    key INTEGER PRIMARY KEY,
    -- A hash of its PMID, else of its DOI, else of its text.
    identity INTEGER NOT NULL,
    id TEXT NOT NULL,
    year INTEGER,
    characters INTEGER NOT NULL,
    file INTEGER NOT NULL,
    -- Of a PubMed record: the digits of its version and of the day of its last revision. Else 0.
    revision INTEGER NOT NULL DEFAULT 0
);
-- The records that PubMed has deleted. They are kept, since the record may be mined later.
CREATE TABLE deletions (
    identity INTEGER NOT NULL,
    version INTEGER NOT NULL,
    file INTEGER NOT NULL,
    PRIMARY KEY (identity, version, file)
) WITHOUT ROWID;
CREATE TABLE passages (
    key INTEGER PRIMARY KEY,
    document INTEGER NOT NULL REFERENCES documents,
    -- In alphabetical order, without the commonest words.
    words TEXT NOT NULL
);
CREATE TABLE definitions (
    key INTEGER PRIMARY KEY,
    document INTEGER NOT NULL REFERENCES documents,
    passage INTEGER NOT NULL REFERENCES passages,
    form_key TEXT NOT NULL,
    short_form TEXT NOT NULL,
    long_form TEXT NOT NULL,
    confidence REAL NOT NULL,
    -- The tokens just before (<) and after (>) the uses of the short form.
    neighbours TEXT NOT NULL
);

-- The summary, made anew at the end of each run. Lists and counts by name are JSON.
CREATE TABLE short_forms (
    -- The same for short forms that differ in case, hyphens or number.
    form_key TEXT PRIMARY KEY,
    short_form TEXT NOT NULL,
    documents INTEGER NOT NULL,
    senses INTEGER NOT NULL,
    commonest_sense TEXT NOT NULL
) WITHOUT ROWID;
CREATE INDEX short_forms_by_documents ON short_forms (documents);
CREATE TABLE senses (
    key INTEGER PRIMARY KEY,
    form_key TEXT NOT NULL REFERENCES short_forms,
    short_form TEXT NOT NULL,
    name TEXT NOT NULL,
    documents INTEGER NOT NULL,
    first_year INTEGER,
    last_year INTEGER,
    examples TEXT NOT NULL,
    confidence REAL NOT NULL,
    spellings TEXT NOT NULL,
    forms TEXT NOT NULL,
    -- The keys of some of its definitions, from which its context is learnt.
    sample TEXT NOT NULL
);
CREATE INDEX senses_by_form ON senses (form_key);
CREATE VIRTUAL TABLE senses_fts USING fts5(short_form, name, content="senses", content_rowid="key");
CREATE TABLE pairs (
    short_form TEXT NOT NULL,
    long_form TEXT NOT NULL,
    documents INTEGER NOT NULL,
    first_year INTEGER,
    last_year INTEGER,
    examples TEXT NOT NULL,
    confidence REAL NOT NULL,
    sense INTEGER NOT NULL REFERENCES senses
);
CREATE INDEX pairs_by_form ON pairs (short_form, documents);
