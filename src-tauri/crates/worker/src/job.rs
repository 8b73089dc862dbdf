//! One claimed todo, from its claim to the report of how it went.

use std::time::Duration;

use switchboard_api::{limits::DRAIN_SECONDS, *};
use tokio::time::sleep;

use crate::{
    Desk, Quit, Tally, Worker,
    launch::{Ending, launch},
    tail::Tail,
    worker::RETRY,
};

/// Well inside the grace that a holder gets after sleep or a restart.
const SLOWEST_HEARTBEAT: Duration = Duration::from_secs(20);
/// A command that ends sooner than this is never watched.
const WATCH_AFTER: Duration = Duration::from_millis(50);

pub(crate) struct Job<'a, D> {
    pub worker: &'a Worker<D>,
    pub id: TodoId,
    pub token: Secret,
    pub shown: &'a Tail,
    pub quit: &'a Quit,
}

impl<D: Desk> Job<'_, D> {
    /// An error says why the todo was not completed.
    pub async fn run(&self, mut todo: Todo) -> Result<Run> {
        let Worker { desk, plan, home, .. } = self.worker;
        let period = heartbeat_period(&todo);
        // Losing the lease stops this job alone.
        let stop = Quit { abort: self.quit.abort.child_token(), ..self.quit.clone() };
        if let (Some(cut), None) = (&mut todo.truncated, &plan.preset) {
            // A plain command gets nothing else, so nothing else is worth fetching.
            cut.retain(|field| field == "text");
        }
        let working = async {
            loop {
                match stop.abort.run_until_cancelled(desk.restore(&mut todo)).await {
                    None => return (Ending::Stopped, None),
                    Some(Ok(())) => return launch(plan, home, &todo, self.shown, &stop).await,
                    Some(Err(error)) if error.is_passing() => sleep(RETRY).await,
                    Some(Err(error)) => return (Ending::Failed(error.message), None),
                }
            }
        };
        let mut working = std::pin::pin!(working);
        let (ending, cost_usd) = tokio::select! {
            ended = &mut working => ended,
            lost = self.hold(period) => {
                stop.abort.cancel();
                match working.await {
                    // The server keeps a reply that came too late.
                    answered @ (Ending::Answered(_), _) => answered,
                    _ => return Err(lost),
                }
            }
        };
        match ending {
            Ending::Answered(reply) => self.complete(reply, cost_usd).await,
            Ending::Failed(error) => Err(self.fail(error, cost_usd).await),
            Ending::Stopped => {
                let note = "Its worker quit before the command had finished.";
                let (id, lease_token) = self.lease();
                let release = Release { id, lease_token, note: Some(note.to_owned()) };
                self.insist(|| desk.release(release.clone())).await?;
                Err(Error::failed(note))
            }
        }
    }

    /// Keeps the lease, through any outage, and ends only on learning that it is lost.
    async fn hold(&self, period: Duration) -> Error {
        let desk = &self.worker.desk;
        let mut may_watch = true;
        loop {
            let news = async {
                sleep(WATCH_AFTER).await;
                match desk.watch(self.id).await {
                    Err(error) if error.is_passing() => sleep(RETRY).await,
                    Err(_) => return false,
                    Ok(()) => {}
                }
                true
            };
            tokio::select! {
                () = sleep(period) => {}
                allowed = news, if may_watch => may_watch = allowed,
            }
            let (id, lease_token) = self.lease();
            let trace = self.trace(None);
            let beat = Heartbeat { id, lease_token, note: None, lease_ttl_seconds: None, trace };
            if let Err(lost) = persist(|| desk.heartbeat(beat.clone())).await {
                return lost;
            }
        }
    }

    async fn complete(&self, reply: String, cost_usd: Option<f64>) -> Result<Run> {
        let (id, lease_token) = self.lease();
        let complete = Complete { id, lease_token, reply, trace: self.trace(cost_usd) };
        match self.insist(|| self.worker.desk.complete(complete.clone())).await {
            Ok(run) => {
                self.worker.count(Tally::succeed);
                Ok(run)
            }
            Err(refusal) if matches!(refusal.code, ErrorCode::Invalid | ErrorCode::TooLarge) => {
                let cause = refusal.message.trim_end_matches(STILL_HELD);
                Err(self.fail(cause.to_owned(), cost_usd).await)
            }
            Err(error) => {
                if error.is_passing() || error.code == ErrorCode::Failed {
                    tracing::warn!(reply = ?complete.reply, "this reply could not be delivered");
                }
                Err(error)
            }
        }
    }

    async fn fail(&self, error: String, cost_usd: Option<f64>) -> Error {
        // First, so that a worker that this failure pauses does not claim the todo again.
        self.worker.count_failure(&error);
        let (id, lease_token) = self.lease();
        let fail = Fail { id, lease_token, error, retry: None, trace: self.trace(cost_usd) };
        let reported = self.insist(|| self.worker.desk.fail(fail.clone())).await;
        reported.err().unwrap_or(Error::failed(fail.error))
    }

    /// Repeats a report until it lands, or until a while after the worker was told to quit.
    async fn insist<T, F: Future<Output = Result<T>>>(&self, call: impl Fn() -> F) -> Result<T> {
        let out_of_time = async {
            self.quit.abort.cancelled().await;
            sleep(Duration::from_secs(DRAIN_SECONDS)).await;
        };
        tokio::select! {
            answer = persist(call) => answer,
            () = out_of_time => Err(Error::unavailable("The server could not be told in time.")),
        }
    }

    fn lease(&self) -> (String, Secret) {
        (self.id.to_string(), self.token.clone())
    }

    fn trace(&self, cost_usd: Option<f64>) -> Trace {
        Trace { output: Some(self.shown.text()).filter(|text| !text.is_empty()), cost_usd }
    }
}

async fn persist<T, F: Future<Output = Result<T>>>(call: impl Fn() -> F) -> Result<T> {
    loop {
        match call().await {
            Err(error) if error.is_passing() => sleep(RETRY).await,
            answer => return answer,
        }
    }
}

/// A third of the lease. Both times are the server's, so this machine's clock does not matter.
fn heartbeat_period(todo: &Todo) -> Duration {
    let began = todo.attempts.iter().flatten().last().map(|attempt| attempt.started_at);
    let lease = todo.lease_expires_at.zip(began).map(|(end, start)| end.since(start));
    (lease.unwrap_or_default() / 3).clamp(Duration::from_millis(300), SLOWEST_HEARTBEAT)
}
