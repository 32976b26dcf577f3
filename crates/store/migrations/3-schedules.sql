-- `plan` is what the user set, as JSON. The workflow's name in it counts only once `workflow` is gone.
-- Every time up to `settled_ms` has been run or missed. `sealed` names its passwords in the vault.
CREATE TABLE schedules (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    workflow   INTEGER REFERENCES workflows ON DELETE SET NULL,
    plan       TEXT NOT NULL,
    sealed     TEXT,
    paused     INTEGER NOT NULL DEFAULT 0,
    settled_ms INTEGER NOT NULL
) STRICT;

-- `workflows` is a JSON list of the ids of those that it covers. `void` says why it no longer holds.
CREATE TABLE allowances (
    schedule  INTEGER PRIMARY KEY REFERENCES schedules ON DELETE CASCADE,
    workflows TEXT NOT NULL,
    covers    TEXT NOT NULL,
    until_ms  INTEGER NOT NULL,
    void      TEXT
) STRICT;

-- With neither `run` nor `missed`, a process has claimed the time and is starting its run.
-- `asked` is the `seq` of the approval that the run waits for. Any process may write `answer` and `stop`.
CREATE TABLE firings (
    number      INTEGER PRIMARY KEY AUTOINCREMENT,
    schedule    INTEGER NOT NULL REFERENCES schedules ON DELETE CASCADE,
    due_ms      INTEGER NOT NULL,
    run         TEXT UNIQUE REFERENCES runs (id) ON DELETE CASCADE,
    missed      TEXT,
    seen        INTEGER NOT NULL DEFAULT 0,
    asked       INTEGER,
    deadline_ms INTEGER,
    answer      INTEGER,
    stop        INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX firings_by_schedule ON firings (schedule);

CREATE TRIGGER void_on_revision AFTER UPDATE OF revision ON workflows WHEN new.revision != old.revision BEGIN
    UPDATE allowances SET void = 'the workflow ' || new.name || ' has changed'
    WHERE void IS NULL AND new.id IN (SELECT value FROM json_each(allowances.workflows));
END;

CREATE TRIGGER pause_on_deletion BEFORE DELETE ON workflows BEGIN
    UPDATE allowances SET void = 'the workflow ' || old.name || ' was deleted'
    WHERE void IS NULL AND old.id IN (SELECT value FROM json_each(allowances.workflows));
    UPDATE schedules SET paused = 1, plan = json_set(plan, '$.workflow', old.name) WHERE workflow = old.id;
END;

-- One number that moves with all that schedules show, so that an idle process need read nothing else.
CREATE TABLE schedule_stamp (stamp INTEGER NOT NULL) STRICT;
INSERT INTO schedule_stamp VALUES (0);
CREATE TRIGGER stamp_new_schedule AFTER INSERT ON schedules BEGIN UPDATE schedule_stamp SET stamp = stamp + 1; END;
CREATE TRIGGER stamp_schedule AFTER UPDATE ON schedules BEGIN UPDATE schedule_stamp SET stamp = stamp + 1; END;
CREATE TRIGGER stamp_lost_schedule AFTER DELETE ON schedules BEGIN UPDATE schedule_stamp SET stamp = stamp + 1; END;
CREATE TRIGGER stamp_new_allowance AFTER INSERT ON allowances BEGIN UPDATE schedule_stamp SET stamp = stamp + 1; END;
CREATE TRIGGER stamp_allowance AFTER UPDATE ON allowances BEGIN UPDATE schedule_stamp SET stamp = stamp + 1; END;
CREATE TRIGGER stamp_lost_allowance AFTER DELETE ON allowances BEGIN UPDATE schedule_stamp SET stamp = stamp + 1; END;
CREATE TRIGGER stamp_firing AFTER UPDATE ON firings BEGIN UPDATE schedule_stamp SET stamp = stamp + 1; END;
CREATE TRIGGER stamp_lost_firing AFTER DELETE ON firings BEGIN UPDATE schedule_stamp SET stamp = stamp + 1; END;
CREATE TRIGGER stamp_new_workflow AFTER INSERT ON workflows BEGIN UPDATE schedule_stamp SET stamp = stamp + 1; END;
CREATE TRIGGER stamp_workflow AFTER UPDATE ON workflows BEGIN UPDATE schedule_stamp SET stamp = stamp + 1; END;
CREATE TRIGGER stamp_lost_workflow AFTER DELETE ON workflows BEGIN UPDATE schedule_stamp SET stamp = stamp + 1; END;

CREATE TRIGGER end_firing AFTER UPDATE OF result ON runs WHEN new.result IS NOT NULL BEGIN
    UPDATE firings SET asked = NULL, deadline_ms = NULL, answer = NULL WHERE run = new.id;
END;
