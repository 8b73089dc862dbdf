//! The commands that put agents to work.

mod bridge;
mod connect;
mod doctor;
mod launcher;
mod link;
mod options;
mod work;

use switchboard_api::Result;

use crate::{exit::Exit, output::Output};

#[derive(clap::Subcommand)]
pub enum Command {
    #[command(subcommand)]
    Launcher(launcher::Command),
    Work(work::Work),
    Connect(connect::Connect),
    Disconnect(connect::Disconnect),
    Bridge(bridge::Bridge),
    Doctor(doctor::Doctor),
}

impl Command {
    pub async fn run(self, output: Output) -> Result<Exit> {
        match self {
            Self::Launcher(command) => command.run(output).await,
            Self::Work(command) => command.run(output).await,
            Self::Connect(command) => command.run(output).await,
            Self::Disconnect(command) => command.run(output).await,
            Self::Doctor(command) => command.run(output).await,
            Self::Bridge(command) => command.run().await,
        }
    }
}
