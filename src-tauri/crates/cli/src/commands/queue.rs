//! `queue`.

use switchboard_api::{input::Whole, *};

use super::{example, seconds};
use crate::{
    client::call,
    exit::Exit,
    output::{Output, fields, state},
};

/// List, tune, pause and resume queues
#[derive(clap::Subcommand)]
#[command(after_help = example("switchboard queue list"))]
pub enum Command {
    /// List queues, with their health and counts
    #[command(after_help = example("switchboard queue list"))]
    List,
    /// Change a queue's settings, and show them
    #[command(after_help = example("switchboard queue set review --lease 2h --attempts 5"))]
    Set {
        name: Name,
        /// How long a claim lasts without a heartbeat [new queues: 30m]
        #[arg(long, value_name = "DURATION", value_parser = seconds::<LeaseSeconds>)]
        lease: Option<LeaseSeconds>,
        /// How often a todo is tried [new queues: 3]
        #[arg(long, value_name = "N")]
        attempts: Option<Whole<1, 1000>>,
        /// The wait after a first failure; it doubles up to 15m [new queues: 30s]
        #[arg(long, value_name = "DURATION", value_parser = seconds::<BackoffSeconds>)]
        backoff: Option<BackoffSeconds>,
        /// How many todos may wait; 0 lifts the limit [new queues: 100000]
        #[arg(long, value_name = "N")]
        max_pending: Option<u32>,
    },
    /// Keep taking work in, and hand none out
    #[command(after_help = example("switchboard queue pause review"))]
    Pause(Which),
    /// Hand work out again
    #[command(after_help = example("switchboard queue resume review"))]
    Resume(Which),
    /// Stop a queue's failures so far from needing you
    #[command(after_help = example("switchboard queue dismiss review"))]
    Dismiss { name: Name },
    /// Forget a queue that has no todos and that no grant names
    #[command(after_help = example("switchboard queue remove reveiw"))]
    Remove { name: Name },
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct Which {
    name: Option<Name>,
    /// Every queue
    #[arg(long)]
    all: bool,
}

impl Command {
    pub async fn run(self, output: Output) -> Result<Exit> {
        match self {
            Self::List => output.list(
                &call(ListQueues {}).await?,
                "No queues yet. One is made when a message or an endpoint first names it.",
                ["queue", "health", "held", "pending", "claimed", "completed", "failed"],
                |queue| {
                    let Queue { held, pending, claimed, completed, failed, .. } = queue;
                    [
                        (&queue.name).into(),
                        state(queue.health),
                        held.into(),
                        pending.into(),
                        claimed.into(),
                        completed.into(),
                        failed.into(),
                    ]
                },
            ),
            Self::Set { name, lease, attempts, backoff, max_pending } => {
                let set = SetQueue {
                    name,
                    lease_seconds: lease,
                    max_attempts: attempts,
                    backoff_seconds: backoff,
                    max_pending,
                };
                output.show(&call(set).await?, |queue| {
                    fields([
                        ("Queue", (&queue.name).into()),
                        ("Lease", format_duration(queue.lease_seconds).into()),
                        ("Attempts", queue.max_attempts.into()),
                        ("Backoff", format_duration(queue.backoff_seconds).into()),
                        (
                            "Max pending",
                            if queue.max_pending == 0 {
                                "no limit".into()
                            } else {
                                queue.max_pending.into()
                            },
                        ),
                    ])
                })
            }
            Self::Pause(Which { name: Some(name), .. }) => output
                .show(&call(PauseQueue { name }).await?, |queue| format!("Paused {}.", queue.name)),
            Self::Pause(_) => output.show(&call(PauseAll {}).await?, |paused| {
                format!("Paused {}.", counted(paused.count, "queue"))
            }),
            Self::Resume(Which { name: Some(name), .. }) => output
                .show(&call(ResumeQueue { name }).await?, |queue| {
                    format!("Resumed {}.", queue.name)
                }),
            Self::Resume(_) => output.show(&call(ResumeAll {}).await?, |resumed| {
                format!("Resumed {}.", counted(resumed.count, "queue"))
            }),
            Self::Dismiss { name } => {
                output.show(&call(DismissFailures { queue: name }).await?, |_| "Dismissed.")
            }
            Self::Remove { name } => {
                output.show(&call(RemoveQueue { name }).await?, |_| "Removed.")
            }
        }
    }
}
