//! `doctor`.

use std::net::{Ipv4Addr, TcpListener};

use switchboard_api::{limits::DEFAULT_PORT, *};
use switchboard_host::{Home, variable};

use crate::{
    client::call,
    commands::example,
    exit::Exit,
    output::{Output, Rendered, state, table},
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
    let row = |check: &Check| [(&check.name).into(), state(check.verdict), (&check.detail).into()];
    let verdicts = table(["check", "verdict", "detail"], checks.iter().map(row));
    checks.iter().fold(verdicts, |report, Check { name, detail, fix, .. }| match fix {
        Some(fix) => report.then(format!("{name}: {detail}\n  Fix: {fix}")),
        None => report,
    })
}

/// What can be told from outside.
fn why_no_server(mut error: Error) -> Error {
    if Home::locate().is_ok_and(|home| !home.database().exists()) {
        error.message +=
            " It has never run on that folder: if it should have, check SWITCHBOARD_HOME.";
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
