//! `schedule`.

use switchboard_api::*;

use crate::{
    client::call,
    commands::example,
    exit::Exit,
    output::{Cell, Output, Rendered, fields, state, when},
};

/// Send the same work again and again, on a cron expression
#[derive(clap::Subcommand)]
#[command(after_help = example("switchboard schedule list"))]
pub enum Command {
    /// Add a schedule, and show its next three firings
    #[command(after_help = example(
        "switchboard schedule add triage --cron '0 9 * * MON-FRI' --channel ops 'Triage new issues'"
    ))]
    Add {
        name: Name,
        #[command(flatten)]
        times: Times,
        /// The queue to send to
        #[arg(long, value_name = "QUEUE")]
        channel: Name,
        /// What the agent should do
        text: String,
    },
    /// Show when an expression would fire, and add nothing
    #[command(after_help = example("switchboard schedule preview --cron '30 2 * * SUN' --tz Europe/Berlin"))]
    Preview(Times),
    /// List schedules
    #[command(after_help = example("switchboard schedule list"))]
    List,
    /// Send a schedule's text now, even if it is paused
    #[command(after_help = example("switchboard schedule run triage"))]
    Run { name: Name },
    /// Stop a schedule from firing until it is resumed
    #[command(after_help = example("switchboard schedule pause triage"))]
    Pause { name: Name },
    /// Let a schedule fire again, from its next time on
    #[command(after_help = example("switchboard schedule resume triage"))]
    Resume { name: Name },
    /// Remove a schedule. The todos that it made stay
    #[command(after_help = example("switchboard schedule remove triage"))]
    Remove { name: Name },
}

#[derive(clap::Args)]
pub struct Times {
    /// Minute, hour, day, month and weekday, in quotes; or @hourly, @daily, @weekly, @monthly
    #[arg(long, value_name = "EXPR")]
    cron: String,
    /// A time zone such as Europe/Berlin [default: this machine's]
    #[arg(long, value_name = "ZONE")]
    tz: Option<String>,
}

impl Command {
    pub async fn run(self, output: Output) -> Result<Exit> {
        match self {
            Self::Add { name, times: Times { cron, tz }, channel, text } => {
                output.show(&call(AddSchedule { name, cron, tz, channel, text }).await?, describe)
            }
            Self::Preview(Times { cron, tz }) => output
                .show(&call(PreviewSchedule { cron, tz }).await?, |firings| fields(lines(firings))),
            Self::List => output.list(
                &call(ListSchedules {}).await?,
                "No schedules yet. `switchboard schedule add --help` shows how to add one.",
                ["name", "state", "cron", "zone", "queue", "next", "skipped", "text"],
                |schedule| {
                    [
                        (&schedule.name).into(),
                        state(if schedule.paused { "paused" } else { "active" }),
                        (&schedule.cron).into(),
                        (&schedule.firings.tz).into(),
                        (&schedule.channel).into(),
                        when(schedule.next_at).into(),
                        schedule.skipped.into(),
                        shorten(schedule.text.trim(), 80).into(),
                    ]
                },
            ),
            Self::Run { name } => output.show(&call(RunSchedule { name }).await?, |run| {
                format!("Sent {0}. For its reply: switchboard runs wait {0}", run.id)
            }),
            Self::Pause { name } => output.show(&call(PauseSchedule { name }).await?, |schedule| {
                format!("Paused {}.", schedule.name)
            }),
            Self::Resume { name } => output.show(&call(ResumeSchedule { name }).await?, describe),
            Self::Remove { name } => output
                .show(&call(RemoveSchedule { name }).await?, |schedule| {
                    format!("Removed {}.", schedule.name)
                }),
        }
    }
}

fn describe(schedule: &Schedule) -> Rendered {
    let head = [("Schedule", (&schedule.name).into()), ("Queue", (&schedule.channel).into())];
    fields(head.into_iter().chain(lines(&schedule.firings)))
}

fn lines(firings: &Firings) -> impl Iterator<Item = (&'static str, Cell)> {
    let upcoming =
        ["Next", "Then", "Then"].into_iter().zip(firings.upcoming.iter().map(Cell::from));
    [("When", (&firings.description).into()), ("Zone", (&firings.tz).into())]
        .into_iter()
        .chain(upcoming)
}
