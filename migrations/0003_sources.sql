CREATE TABLE schedules (
  id       INTEGER PRIMARY KEY,
  name     TEXT NOT NULL UNIQUE,
  cron     TEXT NOT NULL,
  tz       TEXT,             -- NULL for this machine's zone, where that has no name
  channel  TEXT NOT NULL,
  next_at  INTEGER,          -- NULL while paused
  set_at   INTEGER NOT NULL, -- no firing up to this time is made again
  last_run INTEGER,
  skipped  INTEGER NOT NULL, -- firings since last_run
  text     TEXT NOT NULL
) STRICT;

-- What a webhook has besides its grant. The row outlasts a revocation until its secret is deleted.
CREATE TABLE webhooks (
  grant_id    INTEGER PRIMARY KEY,
  secret_name TEXT NOT NULL,
  rules       TEXT NOT NULL -- JSON
) STRICT;

-- Kept for 30 days to tell a repeat, whether or not the todo is pruned.
CREATE TABLE deliveries (
  todo_id     INTEGER PRIMARY KEY,
  grant_id    INTEGER NOT NULL,
  at          INTEGER NOT NULL,
  id_digest   BLOB,
  body_digest BLOB,
  event       TEXT NOT NULL,
  actor       TEXT
) STRICT;

CREATE INDEX deliveries_by_time ON deliveries (grant_id, at);
CREATE INDEX deliveries_by_id ON deliveries (id_digest) WHERE id_digest IS NOT NULL;
CREATE INDEX deliveries_by_body ON deliveries (body_digest) WHERE body_digest IS NOT NULL;
