-- As JSON: what was suggested on the documents that it was trained on, each held out in its turn.
ALTER TABLE models ADD COLUMN held_out TEXT;
