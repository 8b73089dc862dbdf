//! Claiming todos, within a worker's bounds.

use std::{collections::HashMap, sync::Arc, time::Duration};

use parking_lot::Mutex;
use switchboard_api::{limits::MAX_BACKOFF_SECONDS, *};
use switchboard_host::Home;
use tokio::{
    sync::watch,
    task::JoinSet,
    time::{Instant, sleep, timeout},
};
use tokio_util::sync::CancellationToken;
use tracing::Instrument;

use crate::{Desk, Pause, Plan, Tally, job::Job, tail::Tail};

/// Between tries of a call that failed for a passing reason.
pub(crate) const RETRY: Duration = Duration::from_millis(500);
const SLOW_RETRY: Duration = Duration::from_secs(10);
/// Timers stand still while the machine sleeps, so midnight is looked for, not waited for.
const CLOCK_CHECK: Duration = Duration::from_secs(1);
/// Long enough for the todo that failed to come back from any backoff.
const STAND_BACK: Duration = Duration::from_secs(2 * MAX_BACKOFF_SECONDS);
const GLANCE: Duration = Duration::from_millis(250);

/// The two steps of quitting.
#[derive(Clone, Default)]
pub struct Quit {
    /// No more is claimed.
    pub drain: CancellationToken,
    /// Running commands are stopped, and their todos given back.
    pub abort: CancellationToken,
}

pub struct Worker<D> {
    pub desk: D,
    pub plan: Plan,
    pub(crate) home: Home,
    tally: watch::Sender<Tally>,
    /// The failure since which it has not succeeded.
    failed_at: Mutex<Option<Instant>>,
    running: Mutex<HashMap<TodoId, Arc<Tail>>>,
}

impl<D: Desk> Worker<D> {
    pub fn new(desk: D, plan: Plan, home: Home, tally: Tally) -> Arc<Self> {
        let (tally, (failed_at, running)) = (watch::Sender::new(tally), Default::default());
        Arc::new(Self { desk, plan, home, tally, failed_at, running })
    }

    /// Works until it is told to quit or its credential is refused. Every command has ended by then.
    pub async fn run(self: Arc<Self>, quit: Quit) -> Result<()> {
        let mut jobs = JoinSet::new();
        let claiming = async {
            loop {
                while jobs.try_join_next().is_some() {}
                if jobs.len() >= self.plan.concurrency as usize {
                    jobs.join_next().await;
                }
                let claimed = self.next().await?;
                jobs.spawn(self.clone().work(claimed, quit.clone()));
            }
        };
        let ended = quit.drain.run_until_cancelled(claiming).await;
        jobs.join_all().await;
        ended.unwrap_or(Ok(()))
    }

    /// Waits for one todo and works on it. `None` if it was told to quit first.
    pub async fn run_once(self: Arc<Self>, quit: Quit) -> Result<Option<Run>> {
        match quit.drain.run_until_cancelled(self.next()).await.transpose()? {
            Some(claimed) => self.work(claimed, quit).await.map(Some),
            None => Ok(None),
        }
    }

    pub fn pause(&self) -> Option<Pause> {
        self.tally.borrow().pause(self.plan.per_day, self.desk.now())
    }

    /// Ends when failures have paused it.
    pub async fn broken(&self) {
        let _ = self.tally.subscribe().wait_for(Tally::is_broken).await;
    }

    pub fn resume(&self) {
        self.count(Tally::resume);
        *self.failed_at.lock() = None;
    }

    pub fn launched_today(&self) -> u32 {
        self.tally.borrow().launched_today(self.desk.now())
    }

    pub fn running(&self) -> u32 {
        self.running.lock().len() as u32
    }

    /// The end of what the command for this todo has printed, while it runs.
    pub fn output(&self, id: TodoId) -> Option<String> {
        self.running.lock().get(&id).map(|shown| shown.text())
    }

    pub(crate) fn count(&self, change: impl FnOnce(&mut Tally)) {
        self.tally.send_modify(|tally| {
            let before = tally.clone();
            change(tally);
            self.desk.changed(&before, tally);
        });
    }

    pub(crate) fn count_failure(&self, error: &str) {
        *self.failed_at.lock() = Some(Instant::now());
        self.count(|tally| tally.fail(error));
    }

    /// Claims a todo, once the worker may, and counts its launch.
    async fn next(&self) -> Result<(Todo, Secret)> {
        let mut tally = self.tally.subscribe();
        loop {
            while self.pause().is_some() {
                let _ = timeout(CLOCK_CHECK, tally.changed()).await;
            }
            // After a failure it only glances at the queue, so that any agent that is waiting there
            // gets the todo first.
            let failed_at = *self.failed_at.lock();
            let stands_back = failed_at.is_some_and(|at| at.elapsed() < STAND_BACK);
            let claim =
                ClaimNext { wait_seconds: stands_back.then_some(0.0), ..Default::default() };
            let failed_again = async {
                let _ = tally.wait_for(|_| *self.failed_at.lock() > failed_at).await;
            };
            let claimed = tokio::select! {
                biased;
                claimed = self.desk.claim(claim) => claimed,
                () = failed_again => continue,
            };
            match claimed {
                Ok(Claimed { todo: Some(todo), lease_token: Some(token), .. }) => {
                    self.count(|tally| tally.launch(self.desk.now()));
                    return Ok((todo, token));
                }
                // A server that is quitting answers at once, so there is always a rest.
                Ok(_) => sleep(GLANCE).await,
                Err(error) if error.is_passing() => sleep(RETRY).await,
                Err(error)
                    if matches!(error.code, ErrorCode::Unauthorized | ErrorCode::Forbidden) =>
                {
                    return Err(error);
                }
                Err(error) => {
                    tracing::warn!("claiming failed, and will be tried again: {error}");
                    sleep(SLOW_RETRY).await;
                }
            }
        }
    }

    async fn work(self: Arc<Self>, (todo, token): (Todo, Secret), quit: Quit) -> Result<Run> {
        let (id, worker) = (todo.id, self.clone());
        let shown = Arc::new(Tail::watched(move || worker.desk.output_grew()));
        let span = tracing::info_span!("launch", run = %id);
        span.in_scope(|| tracing::info!(program = self.plan.program, "starting"));
        self.running.lock().insert(id, shown.clone());
        let job = Job { worker: &self, id, token, shown: &shown, quit: &quit };
        let ended = job.run(todo).instrument(span.clone()).await;
        // The same todo may have been claimed again already.
        self.running.lock().retain(|_, other| !Arc::ptr_eq(other, &shown));
        let _entered = span.enter();
        match &ended {
            Ok(run) => {
                tracing::info!("{}", run.status);
                self.failed_at.lock().take();
            }
            Err(error) => tracing::warn!(why = ?shorten(&error.message, 300), "not completed"),
        }
        self.count(|_| {});
        ended
    }
}
