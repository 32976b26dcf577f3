CREATE TABLE runs (
    number     INTEGER PRIMARY KEY,
    id         TEXT NOT NULL UNIQUE,
    goal       TEXT NOT NULL,
    url        TEXT,
    started_ms INTEGER NOT NULL,
    learn      INTEGER NOT NULL,
    -- The run_finished event's fields, as JSON. NULL while the run is going.
    result     TEXT
) STRICT;
CREATE INDEX runs_by_start ON runs (started_ms);
CREATE INDEX runs_unfinished ON runs (id) WHERE result IS NULL;

CREATE TABLE events (
    run  TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    seq  INTEGER NOT NULL,
    json TEXT NOT NULL,
    PRIMARY KEY (run, seq)
) STRICT;

-- In lower case, keyed by runs.number. Trigrams find parts of words, and text in scripts that have no spaces.
CREATE VIRTUAL TABLE run_text USING fts5 (goal, url, answer, tokenize = 'trigram remove_diacritics 1');
INSERT INTO run_text (run_text, rank) VALUES ('secure-delete', 1);
