
-- Idempotency keys of tasks that came over HTTP. A key outlives its run, so that deleting a run does not let a retry
-- run it again. Both it and the request are kept only as digests, since a task may hold a password.
CREATE TABLE task_keys (
    key     BLOB PRIMARY KEY,
    request BLOB NOT NULL,
    run     TEXT NOT NULL,
    used_ms INTEGER NOT NULL
) STRICT;
CREATE INDEX task_keys_by_age ON task_keys (used_ms);
