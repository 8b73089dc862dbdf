//! Commands for other machines and other sources of work.

mod lan;
mod schedule;
mod webhook;

use switchboard_api::Result;

use crate::{exit::Exit, output::Output};

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(subcommand)]
    Schedule(schedule::Command),
    #[command(subcommand)]
    Webhook(webhook::Command),
    #[command(subcommand)]
    Lan(lan::Command),
}

impl Command {
    pub async fn run(self, output: Output) -> Result<Exit> {
        match self {
            Self::Schedule(command) => command.run(output).await,
            Self::Webhook(command) => command.run(output).await,
            Self::Lan(command) => command.run(output).await,
        }
    }
}
