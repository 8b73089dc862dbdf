//! Commands that are not built yet.

use switchboard_api::Result;

use crate::{exit::Exit, output::Output};

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub async fn run(self, _: Output) -> Result<Exit> {
        match self {}
    }
}
