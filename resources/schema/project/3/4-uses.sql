-- An index: the short forms that each document uses without defining them, with their spans.
CREATE TABLE uses (
    document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    short_form TEXT NOT NULL,
    spans TEXT NOT NULL,
    PRIMARY KEY (document, short_form)
) WITHOUT ROWID;
-- The state of each document's text and pairs for which its uses were found.
CREATE TABLE uses_found (
    document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    state TEXT NOT NULL
);
