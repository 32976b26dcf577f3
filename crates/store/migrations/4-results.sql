-- Of the results file as Tiller left it, to tell whether someone has changed it since.
ALTER TABLE batches ADD COLUMN results_hash BLOB;
