//! `launcher`.

use switchboard_api::*;
use switchboard_host::variable;

use super::options::Options;
use crate::{
    client::call,
    commands::{example, note_new_agent},
    exit::Exit,
    output::{self, Output, Rendered, fields, state},
};

/// Start an agent's CLI, or any command, for each todo
#[derive(clap::Subcommand)]
#[command(after_help = example("switchboard launcher add reviewer --queue review --preset claude"))]
pub enum Command {
    /// Make an agent of a command
    #[command(after_help = example("switchboard launcher add reviewer --queue review --preset claude\n  switchboard launcher add counter --queue count -- wc -w"))]
    Add {
        /// Registered if it is new
        agent: Name,
        /// A queue that it works on; repeat for more
        #[arg(long = "queue", value_name = "QUEUE", required = true)]
        queues: Vec<Name>,
        #[command(flatten)]
        options: Options,
    },
    /// List launchers
    #[command(after_help = example("switchboard launcher list"))]
    List,
    /// Let a launcher that failures have paused carry on
    #[command(after_help = example("switchboard launcher resume reviewer"))]
    Resume { agent: Name },
    /// Remove a launcher. Its commands are stopped, and their todos go back to their queues
    #[command(after_help = example("switchboard launcher remove reviewer"))]
    Remove { agent: Name },
    /// Show the exact command of each preset
    #[command(after_help = example("switchboard launcher presets"))]
    Presets,
    /// Show what the command that is working on a todo has printed so far
    #[command(after_help = example("switchboard launcher output td_01hx"))]
    Output { id: String },
}

impl Command {
    pub async fn run(self, output: Output) -> Result<Exit> {
        match self {
            Self::Add { agent, queues, options } => {
                let added =
                    call(AddLauncher { agent, queues, options: options.resolve()? }).await?;
                note_new_agent(added.agent_created, &added.launcher.agent);
                output.show(&added, |added| details(&added.launcher))
            }
            Self::List => list(output).await,
            Self::Resume { agent } => output
                .show(&call(ResumeLauncher { agent }).await?, |launcher| {
                    format!("{} is {}.", launcher.agent, launcher.state)
                }),
            Self::Remove { agent } => output
                .show(&call(RemoveLauncher { agent }).await?, |launcher| {
                    format!("Removed the launcher {}.", launcher.agent)
                }),
            Self::Presets => {
                let presets = call(ListPresets { search_path: variable("PATH") }).await?;
                output.show(&presets, |presets| {
                    presets.iter().map(describe).collect::<Vec<_>>().join("\n\n")
                })
            }
            Self::Output { id } => {
                let id = call(ResolveTodo { prefix: id }).await?;
                let live = call(GetLiveOutput { id }).await?;
                if live.output.is_none() {
                    output::remark(&format!(
                        "No launcher is working on {id}. `switchboard runs get {id} --json` has what each attempt printed."
                    ));
                }
                output.show(&live, |live| live.output.clone().unwrap_or_default())
            }
        }
    }
}

async fn list(output: Output) -> Result<Exit> {
    let launchers = call(ListLaunchers {}).await?;
    let exit = output.list(
        &launchers,
        "No launchers yet. Add one with `switchboard launcher add NAME --queue QUEUE --preset claude`.",
        ["agent", "state", "running", "today", "queues", "command"],
        |launcher| {
            [
                (&launcher.agent).into(),
                state(launcher.state),
                format!("{}/{}", launcher.running, launcher.concurrency).into(),
                format!("{}/{}", launcher.launched_today, launcher.per_day).into(),
                listed(&launcher.queues).into(),
                command_line(&launcher.command).into(),
            ]
        },
    )?;
    for Launcher { agent, paused_reason, .. } in &launchers {
        if let Some(reason) = paused_reason.as_ref().filter(|_| !output.json) {
            output::warn(&format!("{agent} is paused. {reason}"));
        }
    }
    Ok(exit)
}

fn details(launcher: &Launcher) -> Rendered {
    let Launcher { concurrency, timeout_seconds, per_day, .. } = *launcher;
    let timeout = format_duration(timeout_seconds);
    fields([
        ("Agent", (&launcher.agent).into()),
        ("Queues", listed(&launcher.queues).into()),
        ("Command", command_line(&launcher.command).into()),
        ("Folder", (&launcher.dir).into()),
        ("Limits", format!("{concurrency} at a time, {timeout} each, {per_day} a day").into()),
    ])
}

fn describe(preset: &Preset) -> String {
    let Preset { name, title, program, command, edit_command } = preset;
    let missing = if program.is_some() { "" } else { ", not installed" };
    let (read_only, edit) = (command_line(command), command_line(edit_command));
    format!("{name} ({title}{missing})\n  read-only  {read_only}\n  --edit     {edit}")
}
