CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE curators (id TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE);
CREATE TABLE imports (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    at REAL NOT NULL,
    finished INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE documents (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    digest TEXT NOT NULL,
    import_key INTEGER NOT NULL REFERENCES imports,
    -- The version of the model that made its suggestions.
    model INTEGER NOT NULL,
    miss_score REAL NOT NULL DEFAULT 0,
    -- The rest is derived from decisions and suggestions, so that queues need no joins.
    status TEXT NOT NULL DEFAULT 'new',
    removed INTEGER NOT NULL DEFAULT 0,
    reserved INTEGER NOT NULL DEFAULT 0,
    excluded INTEGER NOT NULL DEFAULT 0,
    flagged INTEGER NOT NULL DEFAULT 0,
    disputed INTEGER NOT NULL DEFAULT 0,
    open INTEGER NOT NULL DEFAULT 0,
    decided INTEGER NOT NULL DEFAULT 0,
    kept INTEGER NOT NULL DEFAULT 0,
    certainty REAL
);
CREATE INDEX documents_by_status ON documents (status, removed, excluded, import_key);
CREATE VIEW imported AS SELECT * FROM documents
    WHERE import_key NOT IN (SELECT key FROM imports WHERE NOT finished);
CREATE VIEW listed AS SELECT * FROM imported WHERE NOT removed;
CREATE TABLE texts (
    document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    text TEXT NOT NULL,
    meta TEXT NOT NULL
);
CREATE VIRTUAL TABLE search USING fts5(text, content='texts', content_rowid='document');
-- Imports merge the index a little in each transaction. Left to itself, it does so in long bursts.
INSERT INTO search (search, rank) VALUES ('automerge', 0);
CREATE TABLE suggestions (
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    short_form TEXT NOT NULL,
    folded_long_form TEXT NOT NULL,
    confidence REAL,
    value TEXT NOT NULL
);
CREATE INDEX suggestions_by_document ON suggestions (document);
CREATE INDEX suggestions_by_form ON suggestions (short_form, folded_long_form, document);
CREATE TABLE edits (
    key INTEGER PRIMARY KEY,
    curator TEXT NOT NULL REFERENCES curators,
    label TEXT NOT NULL,
    at REAL NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('done', 'undone', 'dropped'))
);
CREATE INDEX edits_by_curator ON edits (curator, state, key);
CREATE TABLE revisions (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    -- The same in every project file that holds this revision.
    uid TEXT NOT NULL,
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    -- A curator's id, or '' for what belongs to the project as a whole.
    owner TEXT NOT NULL,
    kind TEXT NOT NULL,
    item TEXT NOT NULL,
    -- Counts up within one slot, so that files merge without trusting clocks.
    number INTEGER NOT NULL,
    -- JSON, or NULL for a withdrawal.
    value TEXT,
    author TEXT NOT NULL REFERENCES curators,
    at REAL NOT NULL,
    edit INTEGER REFERENCES edits,
    previous INTEGER
);
CREATE INDEX revisions_by_document ON revisions (document);
CREATE INDEX revisions_by_edit ON revisions (edit) WHERE edit IS NOT NULL;
-- The revision that stands in each slot.
CREATE TABLE standing (
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    owner TEXT NOT NULL,
    kind TEXT NOT NULL,
    item TEXT NOT NULL,
    revision INTEGER NOT NULL UNIQUE REFERENCES revisions ON DELETE CASCADE,
    PRIMARY KEY (document, owner, kind, item)
) WITHOUT ROWID;
CREATE VIEW decisions AS
    SELECT standing.*, number, value, author, at
    FROM standing JOIN revisions ON revisions.key = standing.revision;
CREATE TABLE models (
    version INTEGER PRIMARY KEY,
    uid TEXT NOT NULL,
    at REAL NOT NULL,
    details TEXT NOT NULL,
    -- NULL stands for the model that ships with the program.
    data BLOB
);
-- A stored pair or mention begins with its short form, by which the glossary looks it up.
CREATE INDEX revisions_by_form ON revisions (substr(value, 1, instr(value, '",')))
    WHERE kind IN ('pair', 'mention');
CREATE TABLE dictionaries (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    entries INTEGER NOT NULL
);
CREATE TABLE dictionary_entries (
    key TEXT NOT NULL,
    dictionary INTEGER NOT NULL REFERENCES dictionaries ON DELETE CASCADE,
    short_form TEXT NOT NULL,
    long_form TEXT NOT NULL,
    seen INTEGER NOT NULL,
    PRIMARY KEY (key, dictionary, short_form, long_form)
) WITHOUT ROWID;
-- The name that a curator gave to a spelling. The latest whose edit is not undone stands.
CREATE TABLE sense_names (
    key TEXT NOT NULL,
    spelling TEXT NOT NULL,
    name TEXT NOT NULL,
    edit INTEGER REFERENCES edits
);
CREATE INDEX sense_names_by_key ON sense_names (key);
INSERT INTO models VALUES (1, 'shipped', strftime('%s', 'now'), '{}', NULL);
