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

const MESSAGES: (&str, &str) =
    ("INSERT INTO messages (todo_id, key, fingerprint, title, context, schema, history, text)", "");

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
                row.push_bind(todo.id)
                    .push_bind(todo.queue.clone())
                    .push_bind(todo.user_id.clone());
                row.push_bind(todo.thread.clone())
                    .push_bind(todo.priority)
                    .push_bind(todo.received_at);
                row.push_bind(todo.has_schema).push_bind(todo.parent_id).push_bind(todo.root_id);
                row.push_bind(todo.depth).push_bind(todo.status).push_bind(todo.submitter);
                row.push_bind(todo.has_children).push_bind(todo.position).push_bind(todo.blocked);
                row.push_bind(todo.attempt).push_bind(todo.max_attempts).push_bind(todo.releases);
                row.push_bind(todo.claims)
                    .push_bind(todo.stop_requested)
                    .push_bind(todo.available_at);
                row.push_bind(todo.expires_at)
                    .push_bind(todo.finished_at)
                    .push_bind(todo.error.clone());
                row.push_bind(todo.agent.clone())
                    .push_bind(todo.holder)
                    .push_bind(todo.lease_digest);
                row.push_bind(todo.lease_seconds).push_bind(todo.lease_expires_at);
            })
            .await?;
        script
            .insert(MESSAGES, &self.messages, |row, (id, body)| {
                row.push_bind(*id).push_bind(body.key.clone()).push_bind(body.fingerprint);
                row.push_bind(body.title.clone())
                    .push_bind(body.context.clone())
                    .push_bind(body.schema.clone());
                row.push_bind(body.history.clone()).push_bind(body.text.clone());
            })
            .await?;
        script
            .insert(ATTEMPTS, &self.attempts, |row, attempt| {
                let remarks = attempt.remarks.clone();
                row.push_bind(attempt.todo_id)
                    .push_bind(attempt.number)
                    .push_bind(attempt.agent.clone());
                row.push_bind(attempt.holder)
                    .push_bind(attempt.lease_digest)
                    .push_bind(attempt.started_at);
                row.push_bind(attempt.ended_at)
                    .push_bind(attempt.outcome)
                    .push_bind(attempt.led_to);
                row.push_bind(remarks.cost_usd).push_bind(remarks.note).push_bind(remarks.error);
                row.push_bind(remarks.output).push_bind(remarks.reply);
            })
            .await?;
        self.unwritten.clear();
        self.messages.clear();
        self.attempts.clear();
        Ok(())
    }
}
