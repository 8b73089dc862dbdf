//! The transaction that every write runs in.
//!
//! Todos, queues and audit entries change in memory first and are written together, so a batch
//! costs a few statements however many requests it holds. [`Tx::sql`] writes them early, so SQL
//! always sees what has been done so far.

use std::sync::Arc;

use sqlx::SqliteConnection;
use switchboard_api::{Result, Timestamp, Topic};
use tracing::Span;

use super::Script;
use crate::{App, Permit, audit, queue, todo, work};

type Effect = Box<dyn FnOnce(&App) + Send>;

pub(crate) struct Tx {
    pub app: App,
    /// One instant for the whole batch.
    pub now: Timestamp,
    /// Whose job is running.
    pub permit: Permit,
    pub actor: Arc<str>,
    pub span: Span,
    pub queues: queue::Ledger,
    pub board: todo::Board,
    pub timers: todo::Timers,
    pub watchers: todo::Watchers,
    pub claimants: work::Claimants,
    pub audit: audit::Journal,
    pub(super) connection: SqliteConnection,
    pub(super) begun: bool,
    /// No further job joins this batch.
    pub(super) sealed: bool,
    pub(super) after_commit: Vec<Effect>,
    last_id: i64,
}

impl Tx {
    pub(super) fn new(app: &App, connection: SqliteConnection) -> Self {
        let permit = Permit::system();
        Self {
            app: app.clone(),
            now: app.now(),
            actor: permit.actor().label(),
            permit,
            span: Span::none(),
            queues: Default::default(),
            board: Default::default(),
            timers: Default::default(),
            watchers: Default::default(),
            claimants: Default::default(),
            audit: Default::default(),
            connection,
            begun: false,
            sealed: false,
            after_commit: Vec::new(),
            last_id: 0,
        }
    }

    /// Forgets whatever was not committed, and reads what is kept in memory from the file.
    pub(super) async fn load(&mut self) -> Result<()> {
        self.begun = false;
        self.after_commit.clear();
        self.audit = Default::default();
        self.watchers.forget_endings();
        self.queues = queue::Ledger::load(&mut self.connection).await?;
        self.board = todo::Board::load(&mut self.connection).await?;
        self.timers = todo::Timers::resuming(audit::latest_time(&mut self.connection).await?);
        self.claimants.recheck_all();
        self.queues.publish_all(&self.app.queues);
        let stored: i64 =
            sqlx::query_scalar("SELECT max(coalesce((SELECT max(id) FROM todos), 0), coalesce((SELECT max(id) FROM grants), 0))")
                .fetch_one(&mut self.connection)
                .await?;
        self.last_id = self.last_id.max(stored);
        Ok(())
    }

    /// What follows is checked against this permit and recorded under its actor.
    pub fn act_as(&mut self, permit: Permit, span: Span) {
        self.actor = permit.actor().label();
        self.permit = permit;
        self.span = span;
    }

    /// An id for a todo or a grant: the time in microseconds, and always more than the last.
    pub fn next_id(&mut self) -> i64 {
        self.last_id = (self.last_id + 1).max(self.now.0 * 1000);
        self.last_id
    }

    /// The connection, inside the transaction and with every change so far written.
    pub async fn sql(&mut self) -> Result<&mut SqliteConnection> {
        if !self.begun || self.has_unwritten() {
            self.write_out(false).await?;
        }
        Ok(&mut self.connection)
    }

    /// The connection as it stands, for a caller that has already looked among the unwritten rows.
    pub fn sql_behind(&mut self) -> &mut SqliteConnection {
        &mut self.connection
    }

    /// Runs once the batch is on disk, before any caller is answered. It is dropped on a failure.
    pub fn after_commit(&mut self, effect: impl FnOnce(&App) + Send + 'static) {
        self.after_commit.push(Box::new(effect));
    }

    pub fn announce(&mut self, topic: Topic) {
        self.after_commit(move |app| app.announce(topic));
    }

    /// Makes this job the last of its batch, so that the next one sees its `after_commit` effects.
    pub fn seal(&mut self) {
        self.sealed = true;
    }

    pub(super) fn has_unwritten(&self) -> bool {
        self.audit.has_unwritten() || self.board.has_unwritten() || self.queues.has_unwritten()
    }

    // BEGIN and COMMIT are plain SQL so that they travel with the rows. That is safe because this
    // connection is never pooled or cancelled, and is replaced after any error.
    pub(super) async fn write_out(&mut self, commit: bool) -> Result<()> {
        let mut script = Script::new(&mut self.connection);
        if !self.begun {
            script.statement("BEGIN IMMEDIATE");
        }
        self.begun = !commit;
        self.board.write(&mut script).await?;
        self.audit.write(&mut script).await?;
        self.queues.write(&mut script).await?;
        if commit {
            script.statement("COMMIT");
        }
        Ok(script.send().await?)
    }
}
