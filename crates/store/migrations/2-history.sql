-- A query must spell the status just so for SQLite to use this.
CREATE INDEX runs_by_status ON runs (iif(json_valid(result), result ->> 'status', NULL), started_ms);

-- The sites that an ended run worked on, as HOST[:PORT], and how many of its steps began on each.
CREATE TABLE run_sites (
    run   TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    site  TEXT NOT NULL,
    steps INTEGER NOT NULL,
    PRIMARY KEY (run, site)
) STRICT;

-- An ended run's steps, sites and reason, like run_text. It stands apart so that it does not sway which goals are alike.
CREATE VIRTUAL TABLE step_text USING fts5 (text, tokenize = 'trigram remove_diacritics 1');
INSERT INTO step_text (step_text, rank) VALUES ('secure-delete', 1);

WITH addresses AS MATERIALIZED (
    SELECT run, substr(json ->> 'url', instr(json ->> 'url', '://') + 3) || '/' AS rest FROM events
    WHERE iif(json_valid(json), json ->> 'type' = 'observation' AND json ->> 'url' LIKE 'http%://%', 0)
), hosts AS (SELECT run, substr(rest, 1, instr(rest, '/') - 1) AS host FROM addresses)
INSERT INTO run_sites
SELECT run, substr(host, instr(host, '@') + 1) AS site, count(*) FROM hosts
WHERE run IN (SELECT id FROM runs) GROUP BY run, site;

INSERT INTO step_text (rowid, text)
SELECT number, lower(concat_ws(' ',
    (SELECT group_concat(json ->> 'description', ' ') FROM events
     WHERE run = runs.id AND iif(json_valid(json), json ->> 'type' = 'action', 0)),
    (SELECT group_concat(site, ' ') FROM run_sites WHERE run = runs.id),
    iif(json_valid(result), result ->> 'reason', NULL)
)) FROM runs WHERE result IS NOT NULL;
