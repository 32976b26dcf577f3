-- How far a workflow has got with a sheet. `run` is the batch that last worked on it.
CREATE TABLE batches (
    number   INTEGER PRIMARY KEY,
    workflow TEXT NOT NULL,
    sheet    TEXT NOT NULL,
    run      TEXT NOT NULL UNIQUE REFERENCES runs (id) ON DELETE CASCADE,
    results  TEXT NOT NULL,
    UNIQUE (workflow, sheet)
) STRICT;

CREATE TABLE batch_rows (
    batch    INTEGER NOT NULL REFERENCES batches (number) ON DELETE CASCADE,
    position INTEGER NOT NULL,
    json     TEXT NOT NULL,
    PRIMARY KEY (batch, position)
) STRICT;
