//! `login`.

use std::path::{Path, PathBuf};

use switchboard_api::*;

use crate::{client::call, commands::example, files, output};

/// Sign in through your OpenID Connect provider, in the browser
///
/// The first identity to sign in becomes the owner. From then on the options can be left out.
/// Register http://127.0.0.1:7376/callback at the provider as the redirect URI.
#[derive(clap::Args)]
#[command(after_help = example("switchboard login --issuer https://id.example.com --client-id switchboard"))]
pub struct Login {
    /// Exactly as the provider gives it, with any final slash
    #[arg(long, value_name = "URL", requires = "client_id")]
    issuer: Option<String>,
    /// The ID that the provider issued for Switchboard
    #[arg(long, value_name = "ID", requires = "issuer")]
    client_id: Option<String>,
    /// A file that holds the client secret, if the provider issued one
    #[arg(long, value_name = "FILE")]
    secret_file: Option<PathBuf>,
    /// Forget the client secret that was saved
    #[arg(long, conflicts_with = "secret_file")]
    no_secret: bool,
    /// 0 picks a free one [default: the saved one, else 7376]
    #[arg(long, value_name = "N")]
    redirect_port: Option<u16>,
    /// Only print the address to open
    #[arg(long)]
    no_browser: bool,
}

impl Login {
    pub async fn run(self) -> Result<Session> {
        let client_secret = match &self.secret_file {
            Some(path) => Some(read_secret(path)?),
            None => self.no_secret.then(|| "".into()),
        };
        let session = call(GetSession {}).await?;
        let redirect_port = self.redirect_port;
        let adjusts = client_secret.is_some() || redirect_port.is_some();
        let linked = session.provider.clone().map(|linked| (linked.issuer, linked.client_id));
        let attempt = match (self.issuer.zip(self.client_id), linked) {
            (None, None) if adjusts => {
                return Err(Error::invalid(
                    "No provider is linked yet. Add --issuer and --client-id.",
                ));
            }
            (None, None) => return Ok(session),
            (None, Some(_)) if !adjusts => call(BeginLogin {}).await?,
            (Some((issuer, client_id)), _) | (None, Some((issuer, client_id))) => {
                let provider = Provider { issuer, client_id, client_secret, redirect_port };
                call(BeginLink { provider }).await?
            }
        };
        output::remark(&format!(
            "To sign in, open this address in a browser:\n\n{}\n",
            attempt.url
        ));
        if !self.no_browser && open::that_detached(&attempt.url).is_err() {
            output::remark("No browser could be started, so open it yourself.");
        }
        output::remark("Waiting for the browser. Ctrl-C cancels.");
        call(FinishLogin { id: attempt.id }).await
    }
}

fn read_secret(path: &Path) -> Result<Secret> {
    let text = files::read_text(path)?;
    let (secret, path) = (text.trim(), path.display());
    // Google offers the client as a JSON file to download.
    if secret.is_empty() || secret.starts_with('{') && secret.contains("\"client_secret\"") {
        return Err(Error::invalid(format!(
            "{path} must hold the client secret and nothing else."
        )));
    }
    Ok(secret.into())
}
