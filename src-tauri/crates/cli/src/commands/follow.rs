//! Waiting for a run to end, across restarts of the server.

use std::{
    io::{IsTerminal, stderr},
    time::Duration,
};

use switchboard_api::*;
use tokio::time::{Instant, sleep};

use crate::{client::Caller, output};

/// How long the server may be away before a wait gives up. The run itself carries on.
pub const RESTART_PATIENCE: Duration = Duration::from_secs(300);
const RETRY_EVERY: Duration = Duration::from_millis(250);
/// The length of one request's wait. A terminal is told of each change, so it asks more often.
const WAIT_SECONDS: u64 = 50;
const WATCHED_WAIT_SECONDS: u64 = 1;

/// When the user's `--wait` runs out, if they gave one.
#[derive(Clone, Copy)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    pub fn after(wait: Option<Seconds>) -> Self {
        Self(wait.map(|wait| Instant::now() + Duration::from_secs(wait.into())))
    }

    pub fn has_passed(self) -> bool {
        self.0.is_some_and(|at| at <= Instant::now())
    }

    /// How long the next request should wait.
    pub fn next_wait(self) -> u64 {
        let left = self.0.map_or(u64::MAX, |at| {
            at.saturating_duration_since(Instant::now()).as_secs_f64().round() as u64
        });
        left.clamp(1, if stderr().is_terminal() { WATCHED_WAIT_SECONDS } else { WAIT_SECONDS })
    }
}

/// Repeats a request that is safe to repeat, for as long as the server may only be restarting.
pub async fn persist<T>(
    patience: Duration,
    deadline: Deadline,
    request: impl AsyncFn() -> Result<T>,
) -> Result<T> {
    let mut failing_since = None;
    loop {
        match request().await {
            Err(error) if error.is_passing() && !deadline.has_passed() => {
                let since = *failing_since.get_or_insert_with(|| {
                    output::warn(&format!("{error} Trying again…"));
                    Instant::now()
                });
                if since.elapsed() > patience {
                    return Err(error);
                }
                sleep(RETRY_EVERY).await;
            }
            answer => return answer,
        }
    }
}

/// The todo once it has ended, or as it last stood when the deadline passed.
pub async fn follow(caller: &Caller, mut todo: Todo, deadline: Deadline) -> Result<Todo> {
    let (id, mut shown) = (todo.id.to_string(), String::new());
    while !todo.status.has_ended() && !deadline.has_passed() {
        let progress = progress(&todo);
        if stderr().is_terminal() && progress != shown {
            output::remark(&progress);
            shown = progress;
        }
        let asked = Instant::now();
        todo = match persist(RESTART_PATIENCE, deadline, async || {
            caller.get(&id, deadline.next_wait()).await
        })
        .await
        {
            Err(error) if error.is_passing() && deadline.has_passed() => break,
            answer => answer?,
        };
        // A server that is quitting answers at once.
        if !todo.status.has_ended() {
            tokio::time::sleep_until(asked + RETRY_EVERY).await;
        }
    }
    Ok(todo)
}

fn progress(todo: &Todo) -> String {
    let note = todo.attempts.iter().flatten().last().and_then(|attempt| attempt.note.as_deref());
    let doing = match (todo.status, &todo.agent, todo.blocked_by, &todo.error) {
        (TodoStatus::Held, ..) => "is held until the owner approves it".to_owned(),
        (_, Some(agent), ..) => format!(
            "is with {agent}{}",
            note.map(|note| format!(": {}", shorten(note, 200))).unwrap_or_default()
        ),
        (_, _, Some(earlier), _) => format!("is waiting for {earlier}, earlier in its thread"),
        (.., Some(error)) => format!("will be tried again after: {}", shorten(error, 200)),
        _ => format!("is waiting for an agent on {}", todo.queue),
    };
    format!("{} {doing}", todo.id)
}

/// An agent's reply goes to stdout. The reason that there is none goes to stderr.
pub fn print_ending(status: TodoStatus, reply_or_reason: &str) -> Result<()> {
    let was_answered = match status {
        TodoStatus::Completed => true,
        TodoStatus::StoppedSoft => reply_or_reason != status.reply_or_reason(None, None),
        _ => false,
    };
    if was_answered {
        return output::reply(reply_or_reason);
    }
    output::remark(reply_or_reason);
    Ok(())
}
