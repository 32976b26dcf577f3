-- What a succeeded run taught.
CREATE TABLE lessons (
    run      TEXT PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,
    site     TEXT NOT NULL,
    -- A planner's goal with its values as templates. NULL for plain steps.
    shape    TEXT,
    -- The page that the run ended on.
    ended_on TEXT NOT NULL,
    -- A workflow file.
    file     TEXT NOT NULL
) STRICT;
CREATE INDEX lessons_by_shape ON lessons (site, shape) WHERE shape IS NOT NULL;

-- The user's corrections and rejections.
CREATE TABLE site_notes (
    id   INTEGER PRIMARY KEY AUTOINCREMENT,
    run  TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    site TEXT NOT NULL,
    text TEXT NOT NULL,
    UNIQUE (site, text)
) STRICT;
CREATE INDEX site_notes_by_run ON site_notes (run);
