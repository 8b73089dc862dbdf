//! `completions`, and the man pages that packages ship.

use std::path::PathBuf;

use clap::CommandFactory;
use serde_json::json;
use switchboard_api::{Error, Result};

use super::{Cli, example};
use crate::{exit::Exit, output::Output};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print a shell's completion script
    #[command(after_help = example("switchboard completions zsh > ~/.zfunc/_switchboard"))]
    Completions { shell: clap_complete::Shell },
    /// Write the man pages into a folder
    #[command(hide = true, after_help = example("switchboard man ~/.local/share/man/man1"))]
    Man { folder: PathBuf },
}

impl Command {
    pub fn run(self, output: Output) -> Result<Exit> {
        match self {
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "switchboard", &mut script);
                let script = String::from_utf8_lossy(&script);
                output.show(&json!({"script": script}), |_| &script)
            }
            Self::Man { folder } => {
                let written = std::fs::create_dir_all(&folder)
                    .and_then(|()| clap_mangen::generate_to(Cli::command(), &folder));
                written.map_err(|cause| {
                    Error::failed(format!("{} cannot be written: {cause}.", folder.display()))
                })?;
                output.show(&json!({"folder": folder.to_string_lossy()}), |_| "")
            }
        }
    }
}
