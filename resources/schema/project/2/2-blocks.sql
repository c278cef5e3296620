-- The structure of a full text, as JSON.
ALTER TABLE texts ADD COLUMN blocks TEXT NOT NULL DEFAULT '[]';
