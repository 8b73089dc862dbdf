//! `audit`, `backup` and `settings`.

use std::path::PathBuf;

use switchboard_api::*;

use super::example;
use crate::{
    client::call,
    exit::Exit,
    files,
    output::{Output, fields},
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show who changed what, newest first
    #[command(after_help = example("switchboard audit --limit 20"))]
    Audit {
        /// [default: 50]
        #[arg(long, value_name = "N")]
        limit: Option<PageSize>,
        /// Leave out the entries about single todos
        #[arg(long)]
        no_todos: bool,
    },
    /// Copy the store to a new file, while the server runs
    #[command(after_help = example("switchboard backup ~/switchboard-backup.db"))]
    Backup { file: PathBuf },
    /// Show the settings, changing those that are given
    #[command(after_help = example("switchboard settings --retention 90d"))]
    Settings {
        /// The port from the next start on
        #[arg(long, value_name = "N")]
        port: Option<u16>,
        /// Delete ended todos after this long, or `never`
        #[arg(long, value_name = "DURATION")]
        retention: Option<Lifetime>,
    },
}

impl Command {
    pub async fn run(self, output: Output) -> Result<Exit> {
        match self {
            Self::Audit { limit, no_todos } => output.list(
                &call(ListAudit { limit, before: None, without_todos: Some(no_todos) }).await?,
                "Nothing has happened yet.",
                ["at", "actor", "owner", "action", "detail"],
                |AuditEntry { at, actor, owner, action, todo_id, detail, .. }| {
                    let detail: Vec<_> =
                        todo_id.iter().map(TodoId::to_string).chain(detail.clone()).collect();
                    [at.into(), actor.into(), owner.into(), action.into(), detail.join(" ").into()]
                },
            ),
            Self::Backup { file } => output
                .show(&call(Backup { path: files::absolute(&file)? }).await?, |copy| {
                    format!("Wrote {} ({} bytes).", copy.path, copy.bytes)
                }),
            Self::Settings { port, retention } => {
                let settings = match (port, retention) {
                    (None, None) => call(GetSettings {}).await?,
                    _ => call(SetSettings { port, retention, ..SetSettings::default() }).await?,
                };
                output.show(&settings, |settings| {
                    let kept =
                        settings.retention.seconds().map_or("for ever".to_owned(), format_duration);
                    fields([("Port", settings.port.into()), ("Keep ended todos", kept.into())])
                })
            }
        }
    }
}
