-- The upgrade reads the tables of format 2 into the new ones, and then drops them.
DROP VIEW decisions;
ALTER TABLE standing RENAME TO old_standing;
ALTER TABLE merges RENAME TO old_merges;
-- It counts up each time that the text is corrected.
ALTER TABLE documents ADD COLUMN text_version INTEGER NOT NULL DEFAULT 0;
-- How many of its kept pairs break a rule of gold.
ALTER TABLE documents ADD COLUMN faulty INTEGER NOT NULL DEFAULT 0;
-- Where the short form starts, so that a decision in a long text reads only its neighbours.
ALTER TABLE suggestions ADD COLUMN start INTEGER NOT NULL DEFAULT 0;
UPDATE suggestions SET start = ifnull(json_extract(value, '$.spans[0][0]'), 0)
    WHERE json_valid(value);
DROP INDEX suggestions_by_document;
CREATE INDEX suggestions_by_document ON suggestions (document, start);
CREATE TABLE events (
    -- The order in which this file came to hold them.
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    -- 0 for what concerns the whole project.
    document INTEGER NOT NULL,
    text_version INTEGER NOT NULL,
    -- edit, import, merge or recovery.
    origin TEXT NOT NULL,
    batch INTEGER,
    -- The rest is the same in every file that holds the event.
    id TEXT NOT NULL,
    -- A curator's id, or '' for the project.
    owner TEXT NOT NULL,
    kind TEXT NOT NULL,
    item TEXT NOT NULL,
    -- JSON, or NULL for a withdrawal.
    value TEXT,
    author TEXT NOT NULL,
    at REAL NOT NULL,
    clock INTEGER NOT NULL,
    supersedes TEXT
);
CREATE INDEX events_by_document ON events (document, item);
CREATE INDEX events_by_batch ON events (batch) WHERE batch IS NOT NULL;
CREATE TRIGGER events_never_change BEFORE UPDATE ON events
    BEGIN SELECT RAISE(ABORT, 'the ledger is only ever added to'); END;
-- An import that did not finish is taken back whole. Nobody has seen its events.
CREATE TRIGGER events_never_go BEFORE DELETE ON events
    WHEN old.document = 0 OR EXISTS (SELECT 1 FROM imported WHERE key = old.document)
    BEGIN SELECT RAISE(ABORT, 'the ledger is only ever added to'); END;
-- The steps of the curators' undo stacks.
CREATE TABLE batches (
    key INTEGER PRIMARY KEY,
    curator TEXT NOT NULL,
    label TEXT NOT NULL,
    at REAL NOT NULL,
    origin TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('done', 'undone', 'dropped'))
);
CREATE INDEX batches_by_curator ON batches (curator, state, key);
-- An index: the event that stands in each slot.
CREATE TABLE standing (
    document INTEGER NOT NULL,
    owner TEXT NOT NULL,
    kind TEXT NOT NULL,
    item TEXT NOT NULL,
    event INTEGER NOT NULL,
    -- What a pair or a mention says. A mention's long form is its expansion.
    short_form TEXT,
    long_form TEXT,
    state TEXT,
    PRIMARY KEY (document, owner, kind, item)
) WITHOUT ROWID;
CREATE INDEX standing_by_form ON standing (short_form, event) WHERE short_form IS NOT NULL;
CREATE VIEW decisions AS
    SELECT standing.*, id AS event_id, value, author, at, clock, supersedes
    FROM standing CROSS JOIN events ON events.key = standing.event;
CREATE VIEW reverted_batches AS
    SELECT CAST(item AS INTEGER) AS batch FROM decisions
    WHERE document = 0 AND owner = '' AND kind = 'reverted' AND value IS NOT NULL;
-- The events on each document's present text.
CREATE VIEW current_events AS SELECT * FROM events WHERE events.text_version
    = ifnull((SELECT text_version FROM documents WHERE documents.key = events.document), 0);
CREATE VIEW live_events AS
    SELECT * FROM current_events WHERE ifnull(batch, -1) NOT IN reverted_batches;
-- When each curator's work was merged. The batch is NULL if the merge brought nothing new.
CREATE TABLE merges (curator TEXT NOT NULL, at REAL NOT NULL, batch INTEGER);
