-- Where the elements in view were, just before and just after each step's action.
CREATE TABLE layouts (
    run   TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    step  INTEGER NOT NULL,
    after INTEGER NOT NULL,
    -- NULL if it is the same as in the row before.
    json  TEXT,
    PRIMARY KEY (run, step, after)
) STRICT;
