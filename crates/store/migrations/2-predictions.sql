-- Each verified action. `contexts` is a JSON list of what it is counted under, and `step` is the action as a plain
-- step, if that may be kept.
CREATE TABLE transitions (
    number    INTEGER PRIMARY KEY,
    run       TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    site      TEXT NOT NULL,
    contexts  TEXT NOT NULL,
    signature TEXT NOT NULL,
    step      TEXT
) STRICT;
CREATE INDEX transitions_by_run ON transitions (run);
CREATE INDEX transitions_by_signature ON transitions (site, signature);

-- The sums of the above, kept by the triggers, so that deleting a run takes back what it added. The empty signature
-- holds a context's total.
CREATE TABLE transition_counts (
    context   TEXT NOT NULL,
    signature TEXT NOT NULL,
    count     INTEGER NOT NULL,
    PRIMARY KEY (context, signature)
) STRICT, WITHOUT ROWID;
CREATE INDEX transition_counts_by_count ON transition_counts (context, count DESC);

CREATE TRIGGER count_transition AFTER INSERT ON transitions BEGIN
    INSERT INTO transition_counts
        SELECT value, counted, 1 FROM json_each(new.contexts), (SELECT new.signature AS counted UNION SELECT '') WHERE true
        ON CONFLICT DO UPDATE SET count = count + 1;
END;

CREATE TRIGGER uncount_transition AFTER DELETE ON transitions BEGIN
    UPDATE transition_counts SET count = count - 1
        WHERE context IN (SELECT value FROM json_each(old.contexts)) AND signature IN (old.signature, '');
    DELETE FROM transition_counts WHERE context IN (SELECT value FROM json_each(old.contexts)) AND count = 0;
END;

CREATE TABLE prediction_sums (
    name TEXT PRIMARY KEY,
    sum  REAL NOT NULL
) STRICT, WITHOUT ROWID;
