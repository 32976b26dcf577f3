-- Prompts, replies and scored candidates. They are kept apart from the events, which are read all at once.
CREATE TABLE details (
    number INTEGER PRIMARY KEY,
    run    TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    -- NULL outside a step.
    step   INTEGER,
    json   TEXT NOT NULL
) STRICT;
CREATE INDEX details_by_step ON details (run, step);
