-- What a stored pair or mention says, as columns to query. They are NULL for other revisions.
ALTER TABLE revisions ADD COLUMN short_form TEXT;
-- For a mention: its expansion.
ALTER TABLE revisions ADD COLUMN long_form TEXT;
-- The status: accepted, corrected, added or rejected.
ALTER TABLE revisions ADD COLUMN state TEXT;
UPDATE revisions SET
    short_form = coalesce(json_extract(value, '$.short_form'), json_extract(value, '$.text')),
    long_form = coalesce(json_extract(value, '$.long_form'), json_extract(value, '$.expansion')),
    state = json_extract(value, '$.status')
    WHERE kind IN ('pair', 'mention') AND json_valid(value);
DROP INDEX revisions_by_form;
CREATE INDEX revisions_by_form ON revisions (short_form) WHERE short_form IS NOT NULL;
-- A long paper has thousands of revisions, among which each edit looks for those of its slots.
DROP INDEX revisions_by_document;
CREATE INDEX revisions_by_document ON revisions (document, item);
DROP VIEW decisions;
CREATE VIEW decisions AS
    SELECT standing.*, number, value, author, at, short_form, long_form, state
    FROM standing JOIN revisions ON revisions.key = standing.revision;
-- For each slot that a merge changed, the revisions that stood before and after it.
CREATE TABLE merge_moves (
    edit INTEGER NOT NULL REFERENCES edits,
    previous INTEGER,
    revision INTEGER NOT NULL
);
CREATE INDEX merge_moves_by_edit ON merge_moves (edit);
INSERT INTO merge_moves
    SELECT edits.key, json_extract(move.value, '$[0]'), json_extract(move.value, '$[1]')
    FROM edits JOIN settings ON name = 'merge ' || edits.key, json_each(settings.value) move;
DELETE FROM settings WHERE name LIKE 'merge %';
