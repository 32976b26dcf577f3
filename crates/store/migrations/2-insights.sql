-- What the figures need of an ended run, so that they never read events. It is written with the run's last event. An
-- older run gets its row when figures are first asked for.
CREATE TABLE run_facts (
    run             INTEGER PRIMARY KEY REFERENCES runs (number) ON DELETE CASCADE,
    -- Not so for a dry run, a step tried in the editor, or a batch's own run.
    counts          INTEGER NOT NULL,
    started_ms      INTEGER NOT NULL,
    status          TEXT NOT NULL,
    cause           TEXT,
    -- NULL where the price is unknown.
    cost_usd        REAL,
    -- Without the waits for the user.
    ms              INTEGER NOT NULL,
    -- Where it ended.
    site            TEXT,
    -- A JSON list of methods.
    ladder          TEXT,
    -- What it replayed. One that was never saved, or has been deleted, has no revision.
    workflow        TEXT,
    revision        INTEGER,
    -- The id of the run that taught it, which may be gone.
    taught_by       TEXT,
    -- The step that it ended on, which may be of a workflow that it called.
    failed_workflow TEXT,
    failed_revision INTEGER,
    failed_place    TEXT
) STRICT;
CREATE INDEX run_facts_by_start ON run_facts (started_ms);

CREATE TABLE step_facts (
    run      INTEGER NOT NULL REFERENCES run_facts ON DELETE CASCADE,
    action   TEXT NOT NULL,
    site     TEXT,
    -- Its place on the default ladder, from 0.
    method   INTEGER NOT NULL,
    verified INTEGER NOT NULL,
    ms       INTEGER NOT NULL
) STRICT;
CREATE INDEX step_facts_by_run ON step_facts (run);

-- A run's own part of prediction_sums.
CREATE TABLE prediction_facts (
    run         TEXT PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,
    predictions INTEGER NOT NULL,
    first       INTEGER NOT NULL,
    top_three   INTEGER NOT NULL,
    executed    INTEGER NOT NULL,
    verified    INTEGER NOT NULL
) STRICT;

-- The signature of the action before. NULL at a run's start and end.
ALTER TABLE transitions ADD COLUMN previous TEXT;

-- The id of the run that it was learned from. A heal keeps it, and an edit does not.
ALTER TABLE workflow_revisions ADD COLUMN taught_by TEXT;
