-- Times are milliseconds since 1970. Booleans are 0 or 1.

CREATE TABLE settings (
  key   TEXT PRIMARY KEY,
  value TEXT NOT NULL -- JSON
) STRICT, WITHOUT ROWID;

CREATE TABLE agents (
  name       TEXT PRIMARY KEY,
  created_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Endpoints, senders and webhooks. A grant is ended, never deleted.
CREATE TABLE grants (
  id           INTEGER PRIMARY KEY,
  lineage      INTEGER NOT NULL,     -- the first grant of a chain of replacements
  name         TEXT NOT NULL,        -- the agent, subject or webhook
  terms        TEXT NOT NULL,        -- JSON: the kind, and what it may do
  digest       TEXT NOT NULL UNIQUE, -- SHA-256 of the credential, in hex
  prefix       TEXT NOT NULL,
  rate         INTEGER,
  created_at   INTEGER NOT NULL,
  expires_at   INTEGER,
  ending       TEXT CHECK (ending IN ('revoked', 'replaced', 'expired')),
  ended_at     INTEGER,
  settled      INTEGER NOT NULL DEFAULT 0, -- its leases and submissions have been dealt with
  last_used_at INTEGER,
  client       TEXT
) STRICT;

-- The counts change in the same transaction as the todos, so nothing ever counts rows.
CREATE TABLE queues (
  name            TEXT PRIMARY KEY,
  paused          INTEGER NOT NULL,
  lease_seconds   INTEGER NOT NULL,
  max_attempts    INTEGER NOT NULL,
  backoff_seconds INTEGER NOT NULL,
  max_pending     INTEGER NOT NULL,
  held            INTEGER NOT NULL,
  pending         INTEGER NOT NULL,
  claimed         INTEGER NOT NULL,
  completed       INTEGER NOT NULL,
  failed          INTEGER NOT NULL,
  stopped_soft    INTEGER NOT NULL,
  stopped_hard    INTEGER NOT NULL,
  ready           INTEGER NOT NULL, -- pending, and neither blocked nor backing off
  unseen_failures INTEGER NOT NULL,
  waiting_since   INTEGER
) STRICT, WITHOUT ROWID;

-- What changes about a todo. Its text is in `messages`, so a heartbeat never rewrites a megabyte.
CREATE TABLE todos (
  id               INTEGER PRIMARY KEY,
  queue            TEXT NOT NULL,
  user_id          TEXT NOT NULL,
  thread           TEXT,             -- NULL for `default`
  priority         INTEGER NOT NULL,
  received_at      INTEGER NOT NULL,
  has_schema       INTEGER NOT NULL,
  parent_id        INTEGER,
  root_id          INTEGER,
  depth            INTEGER NOT NULL,
  status           TEXT NOT NULL,
  submitter        INTEGER,          -- grants.lineage
  has_children     INTEGER NOT NULL,
  position         INTEGER NOT NULL, -- its place in its thread
  blocked          INTEGER NOT NULL, -- an earlier todo of its thread is unfinished
  attempt          INTEGER NOT NULL,
  max_attempts     INTEGER NOT NULL,
  releases         INTEGER NOT NULL,
  claims           INTEGER NOT NULL, -- the latest attempts.number
  stop_requested   INTEGER NOT NULL,
  available_at     INTEGER,
  expires_at       INTEGER,
  finished_at      INTEGER,
  error            TEXT,
  agent            TEXT,
  holder           INTEGER,          -- grants.id; kept after a lapse, for a late holder
  lease_digest     INTEGER,
  lease_seconds    INTEGER NOT NULL,
  lease_expires_at INTEGER,
  CHECK (CASE WHEN status = 'claimed' THEN finished_at IS NULL AND lease_expires_at IS NOT NULL
              WHEN status = 'pending' OR status = 'held' THEN finished_at IS NULL AND lease_expires_at IS NULL
              ELSE finished_at IS NOT NULL AND lease_expires_at IS NULL END)
) STRICT;

CREATE INDEX todos_by_status ON todos (queue, status);
CREATE INDEX todos_ready ON todos (queue, priority DESC)
  WHERE status = 'pending' AND blocked = 0 AND available_at IS NULL;
CREATE INDEX todos_due ON todos (coalesce(available_at, expires_at))
  WHERE coalesce(available_at, expires_at) IS NOT NULL;
CREATE INDEX todos_by_thread ON todos (queue, thread) WHERE thread IS NOT NULL;
CREATE INDEX todos_in_line ON todos (queue, thread, position)
  WHERE thread IS NOT NULL AND (status = 'pending' OR status = 'claimed');
CREATE INDEX todos_turns ON todos (queue, thread, user_id, position)
  WHERE thread IS NOT NULL AND status = 'completed';
CREATE INDEX todos_by_family ON todos (root_id) WHERE root_id IS NOT NULL;

-- What was asked. Written once; short columns come first so that lists read one page.
CREATE TABLE messages (
  todo_id     INTEGER PRIMARY KEY,
  key         TEXT, -- the user_id, a space and the idempotency key
  fingerprint INTEGER,
  title       TEXT NOT NULL,
  context     TEXT, -- JSON, as are the next two
  schema      TEXT,
  history     TEXT,
  text        TEXT NOT NULL
) STRICT;

CREATE INDEX messages_by_key ON messages (key) WHERE key IS NOT NULL;

CREATE TABLE attempts (
  todo_id      INTEGER NOT NULL,
  number       INTEGER NOT NULL,
  agent        TEXT NOT NULL,
  holder       INTEGER,
  lease_digest INTEGER,
  started_at   INTEGER NOT NULL,
  ended_at     INTEGER,
  outcome      TEXT,
  led_to       TEXT, -- the todo's status afterwards, for a holder that repeats its call
  cost_usd     REAL,
  note         TEXT,
  error        TEXT,
  output       TEXT,
  reply        TEXT,
  UNIQUE (todo_id, number)
) STRICT;

CREATE TABLE audit (
  seq     INTEGER PRIMARY KEY,
  at      INTEGER NOT NULL,
  actor   TEXT NOT NULL,
  owner   TEXT NOT NULL,
  action  TEXT NOT NULL,
  todo_id INTEGER,
  detail  TEXT -- for a todo, its status afterwards
) STRICT;

CREATE INDEX audit_without_todos ON audit (seq) WHERE todo_id IS NULL;

-- The next two are derived from the audit record in quiet moments, and before they are read.
CREATE VIRTUAL TABLE search USING fts5 (
  text, reply, content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2'
);

CREATE TABLE activity (
  minute    INTEGER NOT NULL,
  queue     TEXT NOT NULL,
  user_id   TEXT NOT NULL,
  received  INTEGER NOT NULL,
  completed INTEGER NOT NULL,
  failed    INTEGER NOT NULL,
  started   INTEGER NOT NULL,
  waited_ms INTEGER NOT NULL,
  PRIMARY KEY (minute, queue, user_id)
) STRICT, WITHOUT ROWID;
