//! Loading the board, and writing out what has changed on it.

use sqlx::SqliteConnection;
use switchboard_api::Result;

use crate::{db::Script, todo::Board};

const TODOS: (&str, &str) = (
    "INSERT INTO todos (id, queue, user_id, thread, priority, received_at, has_schema, parent_id, root_id, \
     depth, status, submitter, has_children, position, blocked, attempt, max_attempts, releases, claims, \
     stop_requested, available_at, expires_at, finished_at, error, agent, holder, lease_digest, \
     lease_seconds, lease_expires_at)",
    " ON CONFLICT DO UPDATE SET status = excluded.status, submitter = excluded.submitter, \
     has_children = excluded.has_children, position = excluded.position, blocked = excluded.blocked, \
     attempt = excluded.attempt, max_attempts = excluded.max_attempts, releases = excluded.releases, \
     claims = excluded.claims, stop_requested = excluded.stop_requested, \
     available_at = excluded.available_at, expires_at = excluded.expires_at, \
     finished_at = excluded.finished_at, error = excluded.error, agent = excluded.agent, \
     holder = excluded.holder, lease_digest = excluded.lease_digest, \
     lease_seconds = excluded.lease_seconds, lease_expires_at = excluded.lease_expires_at",
);

const MESSAGES: (&str, &str) = (
    "INSERT OR ROLLBACK INTO messages (todo_id, key, fingerprint, title, context, schema, history, text)",
    "",
);

const ATTEMPTS: (&str, &str) = (
    "INSERT INTO attempts (todo_id, number, agent, holder, lease_digest, started_at, ended_at, outcome, \
     led_to, cost_usd, note, error, output, reply)",
    " ON CONFLICT DO UPDATE SET ended_at = excluded.ended_at, outcome = excluded.outcome, \
     led_to = excluded.led_to, cost_usd = coalesce(excluded.cost_usd, cost_usd), \
     note = coalesce(excluded.note, note), error = coalesce(excluded.error, error), \
     output = coalesce(excluded.output, output), reply = coalesce(excluded.reply, reply)",
);

pub(crate) const CLAIMED: &str = "SELECT todos.* FROM queues CROSS JOIN todos \
    ON todos.queue = queues.name AND todos.status = 'claimed' WHERE queues.claimed > 0";

impl Board {
    pub async fn load(connection: &mut SqliteConnection) -> Result<Self> {
        let mut board = Self::default();
        board.adopt(sqlx::query_as(CLAIMED).fetch_all(connection).await?);
        Ok(board)
    }

    pub async fn write(&mut self, script: &mut Script<'_>) -> sqlx::Result<()> {
        let todos: Vec<_> = self.unwritten_todos().collect();
        script
            .insert(TODOS, &todos, |row, todo| {
                row.add(todo.id).add(todo.queue.clone()).add(todo.user_id.clone());
                row.add(todo.thread.clone()).add(todo.priority).add(todo.received_at);
                row.add(todo.has_schema).add(todo.parent_id).add(todo.root_id);
                row.add(todo.depth).add(todo.status).add(todo.submitter);
                row.add(todo.has_children).add(todo.position).add(todo.blocked);
                row.add(todo.attempt).add(todo.max_attempts).add(todo.releases);
                row.add(todo.claims).add(todo.stop_requested).add(todo.available_at);
                row.add(todo.expires_at).add(todo.finished_at).add(todo.error.clone());
                row.add(todo.agent.clone()).add(todo.holder).add(todo.lease_digest);
                row.add(todo.lease_seconds).add(todo.lease_expires_at);
            })
            .await?;
        script
            .insert(MESSAGES, &self.messages, |row, (id, body)| {
                row.add(*id).add(body.key.clone()).add(body.fingerprint);
                row.add(body.title.clone()).add(body.context.clone()).add(body.schema.clone());
                row.add(body.history.clone()).add(body.text.clone());
            })
            .await?;
        script
            .insert(ATTEMPTS, &self.attempts, |row, attempt| {
                let remarks = attempt.remarks.clone();
                row.add(attempt.todo_id).add(attempt.number).add(attempt.agent.clone());
                row.add(attempt.holder).add(attempt.lease_digest).add(attempt.started_at);
                row.add(attempt.ended_at).add(attempt.outcome).add(attempt.led_to);
                row.add(remarks.cost_usd).add(remarks.note).add(remarks.error);
                row.add(remarks.output).add(remarks.reply);
            })
            .await?;
        self.unwritten.clear();
        self.messages.clear();
        self.attempts.clear();
        Ok(())
    }
}
