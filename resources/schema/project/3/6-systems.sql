-- Where other systems were run on the document: those that suggest the pair, as a JSON array,
-- and whether one of those that were run does not.
ALTER TABLE places ADD COLUMN sources TEXT;
ALTER TABLE places ADD COLUMN differs INTEGER NOT NULL DEFAULT 0;
-- Where its site has rival readings: the spelling of the first of them, which may be its own.
ALTER TABLE places ADD COLUMN leader TEXT;
DROP INDEX places_by_spelling;
CREATE INDEX places_by_spelling
    ON places (state, owner, spelling, confidence, sources, differs, leader);
