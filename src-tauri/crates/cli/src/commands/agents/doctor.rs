//! `doctor`.

use std::net::{Ipv4Addr, TcpListener};

use switchboard_api::{limits::DEFAULT_PORT, *};
use switchboard_host::{Home, variable};

use crate::{
    client::call,
    commands::example,
    exit::Exit,
    output::{Output, Rendered, fields, state},
};

/// Check the server, its store, clients, launchers and queues, and say how to fix each problem
///
/// It exits with 1 if there is a problem. Warnings alone leave it at 0.
#[derive(clap::Args)]
#[command(after_help = example("switchboard doctor"))]
pub struct Doctor {}

impl Doctor {
    pub async fn run(self, output: Output) -> Result<Exit> {
        let checks = match call(RunDoctor {}).await {
            Err(error) if error.code == ErrorCode::NoServer => return Err(why_no_server(error)),
            checks => checks?,
        };
        output.show(&checks, |checks| report(checks))?;
        let is_well = checks.iter().all(|check| check.verdict != Verdict::Problem);
        Ok(if is_well { Exit::Done } else { Exit::Failed })
    }
}

fn report(checks: &[Check]) -> Rendered {
    let verdicts = fields(checks.iter().map(|check| (check.name.as_str(), state(check.verdict))));
    checks.iter().fold(verdicts, |report, Check { name, detail, fix, .. }| match fix {
        Some(fix) => report.then(format!("{name}: {detail}\n  Fix: {fix}")),
        None => report,
    })
}

/// What can be told from outside.
fn why_no_server(mut error: Error) -> Error {
    if let Some(home) = Home::locate().ok().filter(|home| !home.database().exists()) {
        error.message += &format!(
            " It has never run on {}: if you expected data there, check SWITCHBOARD_HOME.",
            home.path().display()
        );
    }
    let port = variable("SWITCHBOARD_PORT").and_then(|port| port.parse().ok());
    let port = port.unwrap_or(DEFAULT_PORT);
    if TcpListener::bind((Ipv4Addr::LOCALHOST, port)).is_err() {
        error.message += &format!(
            " Port {port} is taken, by another program or by a Switchboard on another data folder: quit that, or use `serve --port N`."
        );
    }
    error
}
