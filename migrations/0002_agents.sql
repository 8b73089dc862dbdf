-- A launcher lasts as long as its endpoint does.
CREATE TABLE launchers (
  grant_id INTEGER PRIMARY KEY,
  plan     TEXT NOT NULL, -- JSON: what is started, where, and within which bounds
  tally    TEXT NOT NULL  -- JSON: the day's launches, and failures in a row
) STRICT;

-- The MCP clients whose configuration holds an entry of ours.
CREATE TABLE clients (
  kind    TEXT PRIMARY KEY,
  path    TEXT NOT NULL,
  lineage INTEGER NOT NULL -- grants.lineage of its endpoint
) STRICT, WITHOUT ROWID;
