//! The commands. Each parses, calls one operation and prints; the rules are in the server.

mod agent;
mod agents;
mod endpoint;
mod follow;
mod manual;
mod queue;
mod runs;
mod send;
mod sender;
mod serve;
mod session;
mod sources;
mod status;
mod store;

use clap::{Parser, Subcommand};
use switchboard_api::{Elsewhere, Result};

use crate::{
    exit::Exit,
    output::{Output, Rendered},
};

/// Hands work from your scripts to your AI agents, and their replies back.
#[derive(Parser)]
#[command(name = "switchboard", version, after_help = format!("{}\n\n{}", example("git diff | switchboard send --channel review \"find bugs\""), crate::exit::HELP))]
pub struct Cli {
    /// Print one JSON value on stdout, errors included
    #[arg(long, global = true, display_order = 100)]
    pub json: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Serve(serve::Serve),
    Status(status::Show),
    Send(send::Send),
    #[command(subcommand)]
    Runs(runs::Command),
    #[command(subcommand)]
    Queue(queue::Command),
    #[command(subcommand)]
    Agent(agent::Command),
    #[command(subcommand)]
    Endpoint(endpoint::Command),
    #[command(subcommand)]
    Sender(sender::Command),
    RevokeAll(sender::RevokeEverything),
    #[command(flatten)]
    Agents(agents::Command),
    #[command(flatten)]
    Sources(sources::Command),
    #[command(flatten)]
    Session(session::Command),
    #[command(flatten)]
    Store(store::Command),
    #[command(flatten)]
    Manual(manual::Command),
}

impl Cli {
    pub fn is_long_running(&self) -> bool {
        matches!(self.command, Command::Serve(_))
    }

    pub async fn run(self, output: Output) -> Result<Exit> {
        match self.command {
            Command::Serve(command) => command.run(output).await,
            Command::Status(command) => command.run(output).await,
            Command::Send(command) => command.run(output).await,
            Command::Runs(command) => command.run(output).await,
            Command::Queue(command) => command.run(output).await,
            Command::Agent(command) => command.run(output).await,
            Command::Endpoint(command) => command.run(output).await,
            Command::Sender(command) => command.run(output).await,
            Command::RevokeAll(command) => command.run(output).await,
            Command::Agents(command) => command.run(output).await,
            Command::Sources(command) => command.run(output).await,
            Command::Session(command) => command.run(output).await,
            Command::Store(command) => command.run(output).await,
            Command::Manual(command) => command.run(output),
        }
    }
}

/// The end of a command's help.
fn example(line: &str) -> String {
    format!("Example:\n  {line}")
}

/// A duration such as `15m`, as whichever bounded number of seconds the operation takes.
fn seconds<T: TryFrom<u64, Error = switchboard_api::Error>>(typed: &str) -> Result<T> {
    T::try_from(switchboard_api::parse_duration(typed)?)
        .map_err(|cause| switchboard_api::Error::invalid(format!("in seconds, {cause}")))
}

/// One of an enum's names, which help and completions then list.
fn one_of<T>() -> impl clap::builder::TypedValueParser<Value = T>
where
    T: strum::VariantArray
        + std::str::FromStr<Err = strum::ParseError>
        + Copy
        + Into<&'static str>
        + Send
        + Sync,
{
    use clap::builder::{PossibleValuesParser, TypedValueParser};
    PossibleValuesParser::new(T::VARIANTS.iter().map(|&variant| variant.into()))
        .try_map(|name| name.parse::<T>())
}

/// A repeated option, which is absent if it was never given.
fn given<T>(values: Vec<T>) -> Option<Vec<T>> {
    (!values.is_empty()).then_some(values)
}

fn note_new_agent(created: bool, agent: &str) {
    if created {
        crate::output::remark(&format!("Registered the new agent {agent}."));
    }
}

/// A reveal, with what to paste on another machine if the LAN is on.
fn with_lan(reveal: Rendered, lan: Option<&Elsewhere>) -> Rendered {
    let Some(Elsewhere { url, commands, .. }) = lan else { return reveal };
    let commands: Vec<_> = commands.iter().map(|command| command.expose()).collect();
    reveal.then(format!("On another machine, at {url}:\n{}", commands.join("\n")))
}
