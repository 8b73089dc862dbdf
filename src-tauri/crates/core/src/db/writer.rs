//! The one task that writes. Whatever arrived during a commit is the next batch, and nobody is
//! answered until their batch is synced. A job outlives a caller that hangs up.

use std::{panic::AssertUnwindSafe, sync::atomic::Ordering, time::Instant};

use futures_util::{FutureExt, future::BoxFuture};
use sqlx::{Connection, SqliteConnection};
use switchboard_api::{Error, ErrorCode, Result};
use tokio::sync::{mpsc, oneshot};
use tracing::Span;

use super::{Tx, gathering::Commit, open::connect_writer};
use crate::{Actor, App, Permit};

/// Keeps the first caller of a batch from waiting on an endless stream of later ones.
const BATCH_JOBS: usize = 256;

/// Tells a job's caller how its batch ended.
type Answer = Box<dyn FnOnce(Option<&Error>) + Send>;
/// Does a job's work. An error from it fails the whole batch.
type Job = Box<dyn for<'a> FnOnce(&'a mut Tx) -> BoxFuture<'a, Result<Answer>> + Send>;

enum Mail {
    Job(Job),
    Close(oneshot::Sender<()>),
}

pub(super) struct Mailbox(mpsc::UnboundedSender<Mail>);

/// A writer that has not been started.
pub(crate) struct Idle {
    connection: SqliteConnection,
    mail: mpsc::UnboundedReceiver<Mail>,
}

pub(super) fn new(connection: SqliteConnection) -> (Mailbox, Idle) {
    let (sender, mail) = mpsc::unbounded_channel();
    (Mailbox(sender), Idle { connection, mail })
}

impl Mailbox {
    pub async fn close(&self) {
        let (closed, wait) = oneshot::channel();
        let _ = self.0.send(Mail::Close(closed));
        let _ = wait.await;
    }
}

impl App {
    /// Queues `work` at once, and resolves when it is on disk.
    ///
    /// `work` checks first and changes afterwards: it shares its transaction with other callers,
    /// so a refusal that follows a change costs the whole batch. It never waits on anything but SQL.
    pub(crate) fn write<T, F>(
        &self,
        permit: &Permit,
        work: F,
    ) -> impl Future<Output = Result<T>> + use<T, F>
    where
        T: Send + 'static,
        F: for<'a> FnOnce(&'a mut Tx) -> BoxFuture<'a, Result<T>> + Send + 'static,
    {
        if !matches!(permit.actor(), Actor::System) {
            self.store.traffic.fetch_add(1, Ordering::Relaxed);
        }
        let (permit, span) = (permit.clone(), Span::current());
        let (reply, answer) = oneshot::channel();
        let job: Job = Box::new(move |tx| {
            Box::pin(async move {
                let recorded = tx.audit.len();
                let live = permit.check_live(tx.now);
                tx.act_as(permit, span);
                let outcome = match live {
                    Ok(()) => work(tx).await,
                    Err(refusal) => Err(refusal),
                };
                if let Err(error) = &outcome
                    && (error.code == ErrorCode::Unavailable || tx.audit.len() != recorded)
                {
                    return Err(Error::unavailable(&error.message));
                }
                Ok(Box::new(move |failure: Option<&Error>| {
                    let _ = reply.send(failure.map_or(outcome, |error| Err(error.clone())));
                }) as Answer)
            })
        });
        let _ = self.store.writer.0.send(Mail::Job(job));
        let app = self.clone();
        answer.map(move |answer| {
            // Its batch failed before or in this job, or the writer has closed.
            answer.unwrap_or_else(|_| {
                Err(app.store.problem().map_or_else(quitting, Error::unavailable))
            })
        })
    }

    /// [`App::write`] for work that needs no SQL of its own.
    pub(crate) fn change<T, F>(
        &self,
        permit: &Permit,
        work: F,
    ) -> impl Future<Output = Result<T>> + use<T, F>
    where
        T: Send + 'static,
        F: FnOnce(&mut Tx) -> Result<T> + Send + 'static,
    {
        self.write(permit, |tx| Box::pin(std::future::ready(work(tx))))
    }

    /// Resolves once everything queued before it, and whatever the clock has made due, is on disk.
    pub(crate) async fn pass_through_writer(&self) -> Result<()> {
        self.change(&Permit::system(), |_| Ok(())).await
    }
}

pub(crate) fn quitting() -> Error {
    Error::unavailable("Switchboard is shutting down. Try again once it is back.")
}

impl Idle {
    pub async fn start(self, app: &App) -> Result<()> {
        let mut tx = Tx::new(app, self.connection);
        tx.load().await?;
        let last = Commit::default();
        tokio::spawn(Writer { tx, mail: self.mail, last, stale: false, closed: None }.run());
        Ok(())
    }
}

struct Writer {
    tx: Tx,
    mail: mpsc::UnboundedReceiver<Mail>,
    last: Commit,
    /// The last batch failed, so neither the connection nor the memory can be trusted.
    stale: bool,
    closed: Option<oneshot::Sender<()>>,
}

impl Writer {
    async fn run(mut self) {
        let mut answers = Vec::new();
        while self.closed.is_none()
            && let Some(first) = self.mail.recv().await
        {
            let mut first = self.open(first);
            let batch = AssertUnwindSafe(self.batch(&mut first, &mut answers)).catch_unwind().await;
            let failure = batch
                .unwrap_or_else(|_| {
                    Err(Error::unavailable("A write went wrong and was undone. Try again."))
                })
                .err();
            if let Some(error) = &failure {
                self.stale = true;
                self.tx.app.set_trouble(Some(error.message.clone()));
            }
            answers.drain(..).for_each(|answer: Answer| answer(failure.as_ref()));
        }
        let _ = self.tx.connection.close().await;
    }

    fn open(&mut self, mail: Mail) -> Option<Job> {
        match mail {
            Mail::Job(job) => return Some(job),
            Mail::Close(closed) => self.closed = Some(closed),
        }
        None
    }

    async fn batch(&mut self, next: &mut Option<Job>, answers: &mut Vec<Answer>) -> Result<()> {
        if let Some(damage) = self.tx.app.store.damage.lock().clone() {
            return Err(Error::unavailable(damage));
        }
        if self.stale {
            self.recover().await?;
        }
        self.tx.now = self.tx.app.now();
        self.tx.sealed = false;
        self.tx.keep_time().await?;
        let gathering = self.last.gathering(1 + self.mail.len(), Instant::now());
        while let Some(job) = next.take() {
            let answer = job(&mut self.tx).await;
            answers.push(
                answer.inspect_err(|error| self.tx.app.set_trouble(Some(error.message.clone())))?,
            );
            if !self.tx.sealed && answers.len() < BATCH_JOBS {
                while self.mail.is_empty() {
                    // Lets requests that have already arrived join this sync.
                    tokio::task::yield_now().await;
                    if !gathering.waits_for_more(answers.len(), Instant::now()) {
                        break;
                    }
                }
                *next = self.mail.try_recv().ok().and_then(|mail| self.open(mail));
            }
        }
        // In the same commit, so work that meets a waiting agent costs one sync and not two.
        self.tx.hand_out().await?;
        let began = Instant::now();
        self.commit().await?;
        self.last = Commit { jobs: answers.len(), took: began.elapsed() };
        Ok(())
    }

    async fn commit(&mut self) -> Result<()> {
        let tx = &mut self.tx;
        if tx.begun || tx.has_unwritten() {
            tx.write_out(true).await?;
        }
        if tx.audit.len() > 0 {
            tx.app.set_trouble(None);
        }
        tx.queues.publish(&tx.app);
        for effect in tx.after_commit.drain(..) {
            effect(&tx.app);
        }
        tx.watchers.tell();
        tx.audit.log();
        tx.board.evict();
        tx.act_as(Permit::system(), Span::none());
        Ok(())
    }

    async fn recover(&mut self) -> Result<()> {
        // Fails when SQLite has already rolled back by itself, as it may on a full disk.
        let _ = sqlx::query("ROLLBACK").execute(&mut self.tx.connection).await;
        let fresh = connect_writer(&self.tx.app.home().database()).await?;
        let _ = std::mem::replace(&mut self.tx.connection, fresh).close().await;
        self.tx.load().await?;
        self.stale = false;
        Ok(())
    }
}
