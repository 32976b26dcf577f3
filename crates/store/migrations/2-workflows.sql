-- `revision` is the current one.
CREATE TABLE workflows (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    revision INTEGER NOT NULL
) STRICT;

-- A number is never used twice, even after an undo. `parent` is the revision that an undo goes back to.
-- `goal` and `url` are copied from the text, so that a goal can be matched without reading every file.
CREATE TABLE workflow_revisions (
    workflow INTEGER NOT NULL REFERENCES workflows ON DELETE CASCADE,
    number INTEGER NOT NULL,
    parent INTEGER,
    saved_ms INTEGER NOT NULL,
    note TEXT NOT NULL,
    goal TEXT,
    url TEXT,
    text TEXT NOT NULL,
    PRIMARY KEY (workflow, number)
) STRICT;
