-- Set before any input that could send something, so that it holds however the process ends.
ALTER TABLE runs ADD COLUMN sent INTEGER NOT NULL DEFAULT 0;

-- The origins of the pages and frames that a run has seen.
CREATE TABLE visits (
    run    TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    origin TEXT NOT NULL,
    PRIMARY KEY (run, origin)
) STRICT;
