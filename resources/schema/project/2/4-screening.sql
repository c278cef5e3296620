-- Whether a curator has screened the document. It stays set when the document is then read.
ALTER TABLE documents ADD COLUMN screened INTEGER NOT NULL DEFAULT 0;
-- The spot check takes screened documents in the order of their digests.
CREATE INDEX documents_screened ON documents (digest) WHERE screened;
DROP INDEX documents_by_status;
CREATE INDEX documents_by_status ON documents (status, removed, excluded, screened, import_key);
-- The sites that gave no suggestion but may define a pair. Like suggestions, they are a model's.
CREATE TABLE misses (
    document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    value TEXT NOT NULL
);
-- What the Pairs page lists, derived from suggestions, misses and decisions.
CREATE TABLE places (
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    -- suggested, miss, kept or rejected.
    state TEXT NOT NULL,
    -- The id of the curator who decided, or '' while the place is open.
    owner TEXT NOT NULL,
    item TEXT NOT NULL,
    spelling TEXT NOT NULL,
    confidence REAL NOT NULL,
    PRIMARY KEY (document, state, owner, item)
) WITHOUT ROWID;
CREATE INDEX places_by_spelling ON places (state, owner, spelling, confidence);
CREATE VIEW listed_places AS SELECT * FROM places WHERE document NOT IN (
    SELECT documents.key FROM imports CROSS JOIN documents ON import_key = imports.key
    WHERE NOT finished
);
