//! `serve`.

use switchboard_api::{GetStatus, Result};
use switchboard_host::{Home, log, signal};
use switchboard_server::Options;

use super::example;
use crate::{client::call, exit::Exit, output::Output};

/// Run the server, with no window or tray
///
/// With no window, nothing asks for approval: whoever can run commands as you can grant access.
#[derive(clap::Args)]
#[command(after_help = example("switchboard serve --port 7373"))]
pub struct Serve {
    /// 0 picks a free one [default: $SWITCHBOARD_PORT, else the setting, else 7373]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Also serve HTTPS to other machines on this address, for this run only
    #[arg(long, value_name = "ADDRESS")]
    lan: Option<String>,
}

impl Serve {
    pub async fn run(self, output: Output) -> Result<Exit> {
        let _log = log::init(None);
        let terminated = signal::terminated();
        let options =
            Options { home: Home::locate()?, port: self.port, lan: self.lan, approvals: false };
        let server = switchboard_server::start(options).await?;
        if output.json {
            output.show(&call(GetStatus {}).await?, |_| "")?;
        }
        terminated.await;
        // A second request to stop does not wait. Whatever was acknowledged is on disk already.
        tokio::select! {
            () = server.shutdown() => {}
            () = signal::terminated() => {}
        }
        Ok(Exit::Done)
    }
}
