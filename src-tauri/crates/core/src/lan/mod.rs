//! The LAN: the same routes over HTTPS, on an address that other machines can reach.

mod address;
mod certificate;
mod key;
mod listener;
mod network;
mod plan;

use std::sync::OnceLock;

pub use certificate::covers;
pub(crate) use network::first_port;
pub use network::{Identity, Listening, Network};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use switchboard_api::*;

use self::{certificate::Certificate, plan::Plan};
use crate::{App, Handle, Permit};

const SETTING: &str = "lan";

#[derive(Default)]
pub(crate) struct State {
    network: OnceLock<Box<dyn Network>>,
    /// Locked for the whole of each change.
    on: tokio::sync::Mutex<Option<listener::On>>,
    shown: Mutex<Option<Lan>>,
    watching: OnceLock<()>,
}

/// The port and the certificate are kept while it is off, so other machines need no change.
#[derive(Clone, Serialize, Deserialize)]
struct Saved {
    on: bool,
    host: String,
    port: u16,
    certificate: Certificate,
}

impl App {
    fn network(&self) -> Result<&dyn Network> {
        self.lan.network.get().map(Box::as_ref).ok_or_else(crate::db::quitting)
    }
}

pub(crate) fn current(app: &App) -> Option<Lan> {
    app.lan.shown.lock().clone()
}

pub(crate) fn attention(app: &App) -> Option<Attention> {
    let Lan { url, problem, .. } = current(app)?;
    let message = format!("Other machines cannot reach {url}. {}", problem?);
    Some(Attention { message, cause: Cause::LanDown })
}

/// How an agent on another machine uses this endpoint, while the LAN is on.
pub fn endpoint_elsewhere(app: &App, slug: &str, token: &Secret) -> Option<Elsewhere> {
    let Lan { url, fingerprint, .. } = current(app)?;
    let url = format!("{url}/mcp/{slug}");
    let start = format!(
        "SWITCHBOARD_TOKEN={} SWITCHBOARD_FINGERPRINT={fingerprint} switchboard",
        token.expose()
    );
    let commands = [
        format!("{start} work --url '{url}' --preset claude"),
        format!("{start} bridge --url '{url}'"),
    ];
    Some(Elsewhere { url, fingerprint, commands: commands.map(Secret::from).into() })
}

/// How a script on another machine uses this sender's token, while the LAN is on.
pub fn sender_elsewhere(app: &App, token: &Secret) -> Option<Elsewhere> {
    let Lan { url, fingerprint, .. } = current(app)?;
    let command = format!(
        "SWITCHBOARD_URL='{url}' SWITCHBOARD_SENDER_TOKEN={} SWITCHBOARD_FINGERPRINT={fingerprint} switchboard send 'Say hello'",
        token.expose()
    );
    Some(Elsewhere { url: format!("{url}/ingress"), fingerprint, commands: vec![command.into()] })
}

/// Stores a new key before its certificate, and deletes whichever key is left over afterwards.
async fn save(
    app: &App,
    permit: &Permit,
    before: Option<Saved>,
    saved: Saved,
    new_key: Option<&Secret>,
    lan: &Lan,
) -> Result<()> {
    let (old, new) = (before.map(|before| before.certificate), saved.certificate.clone());
    if let Some(key) = new_key {
        key::set(app, &new, key).await?;
    }
    let detail = format!("{} with the certificate {}", lan.url, lan.fingerprint);
    let written = app.write(permit, move |tx| {
        Box::pin(async move {
            tx.put_setting(SETTING, &saved).await?;
            tx.record("lan.on", detail);
            Ok(())
        })
    });
    let written = written.await;
    if old.as_ref().is_none_or(|old| old.fingerprint != new.fingerprint)
        && let Some(unused) = if written.is_ok() { old } else { Some(new) }
    {
        key::delete(app, &unused).await;
    }
    written
}

impl Handle for GetLan {
    async fn handle(self, app: &App, _: Permit) -> Result<LanDetails> {
        let saved: Option<Saved> = app.setting(SETTING).await?;
        let addresses = app.network().map(Network::addresses).unwrap_or_default();
        Ok(LanDetails {
            lan: current(app),
            certificate: saved.map(|saved| saved.certificate.chain),
            addresses: addresses.iter().map(ToString::to_string).collect(),
        })
    }
}

impl Handle for LanOn {
    async fn handle(self, app: &App, permit: Permit) -> Result<Lan> {
        app.see_through(listener::turn_on(app.clone(), permit, self, true)).await
    }

    async fn propose(&self, app: &App) -> Result<Proposal> {
        let saved: Option<Saved> = app.setting(SETTING).await?;
        Ok(Plan::new(app, saved.as_ref(), self).await?.propose())
    }
}

impl Handle for LanOff {
    async fn handle(self, app: &App, permit: Permit) -> Result<Done> {
        app.see_through(turn_off(app.clone(), permit)).await
    }
}

/// The listener closes first, so that it does even when the disk is full.
async fn turn_off(app: App, permit: Permit) -> Result<Done> {
    let mut current = app.lan.on.lock().await;
    let was_on = current.is_some();
    if let Some(mut on) = current.take() {
        on.close().await;
    }
    app.show_lan(None);
    app.write(&permit, move |tx| {
        Box::pin(async move {
            let saved: Option<Saved> = tx.setting(SETTING).await?;
            if let Some(saved) = saved.filter(|saved| saved.on || was_on) {
                tx.put_setting(SETTING, &Saved { on: false, ..saved }).await?;
                tx.record("lan.off", "");
            }
            Ok(Done {})
        })
    })
    .await
}
