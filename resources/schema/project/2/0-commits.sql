-- A random token for each transaction. An open project finds its last one here, unless another
-- copy has been written over the file.
CREATE TABLE commits (number INTEGER PRIMARY KEY, token INTEGER NOT NULL);
INSERT INTO commits (token) VALUES (random());
