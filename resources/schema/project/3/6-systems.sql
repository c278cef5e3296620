-- Where other systems were run on the document: those that suggest the pair, as a JSON array,
-- and whether one of those that were run does not.
ALTER TABLE places ADD COLUMN sources TEXT;
ALTER TABLE places ADD COLUMN differs INTEGER NOT NULL DEFAULT 0;
