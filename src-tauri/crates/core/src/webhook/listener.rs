//! The listener that all webhooks share. It opens with the first of them, and stays open after the
//! last so that no other program can take its place at the end of a tunnel.

use std::time::Duration;

use switchboard_api::{limits::DEFAULT_WEBHOOK_PORT, *};
use tokio::time::sleep;

use super::{hook::Hook, store};
use crate::{
    App,
    lan::{Listening, first_port},
};

pub(super) const PORT_SETTING: &str = "webhook_port";
const RETRY: Duration = Duration::from_secs(3);

/// The server's side: it binds loopback and serves `/hooks/<name>`.
pub trait Door: Send + Sync + 'static {
    /// Port 0 picks a free one.
    fn open(&self, app: &App, port: u16) -> Result<Box<dyn Listening>>;
}

#[derive(Clone, Default)]
pub(super) struct Place {
    pub port: u16,
    /// Why nothing is listening there.
    pub problem: Option<String>,
}

impl App {
    /// A port that is taken is a problem on every webhook until it is free, and stops nothing else.
    pub async fn start_webhooks(&self, door: impl Door) -> Result<()> {
        self.webhooks.door.get_or_init(|| Box::new(door));
        for (id, secret_name, rules) in store::all(&self.store.readers).await? {
            if let Some(grant) = self.grants.get(id) {
                self.adopt_hook(Hook::new(grant, rules.0, secret_name, None));
            }
        }
        if self.hooks().is_empty() {
            return Ok(());
        }
        self.webhooks.place.lock().port = self.webhook_port().await?;
        if !self.reopen_webhooks().await {
            tracing::warn!("{}", super::problem(self).unwrap_or_default());
            let app = self.clone();
            self.tasks.spawn(async move {
                let retrying = async {
                    while !app.hooks().is_empty() && !app.reopen_webhooks().await {
                        sleep(RETRY).await;
                    }
                };
                app.closing.run_until_cancelled(retrying).await
            });
        }
        Ok(())
    }

    /// The port that was used last, or else the one to try first.
    pub(super) async fn webhook_port(&self) -> Result<u16> {
        Ok(self
            .setting(PORT_SETTING)
            .await?
            .unwrap_or_else(|| first_port(self, DEFAULT_WEBHOOK_PORT)))
    }

    pub(super) fn open_door(&self, port: u16) -> Result<Box<dyn Listening>> {
        let door = self.webhooks.door.get().ok_or_else(crate::db::quitting)?;
        door.open(self, port)
            .map_err(|cause| Error::failed(format!("Webhooks cannot be received. {cause}")))
    }

    pub(super) fn set_webhook_place(&self, port: u16, problem: Option<String>) {
        let new = Place { port, problem: problem.clone() };
        if std::mem::replace(&mut *self.webhooks.place.lock(), new).problem != problem {
            self.announce(Topic::Sources);
        }
    }

    /// Whether it is listening afterwards.
    async fn reopen_webhooks(&self) -> bool {
        let mut listening = self.webhooks.listening.lock().await;
        if listening.is_none() {
            let port = self.webhooks.place.lock().port;
            let opened = self.open_door(port);
            self.set_webhook_place(port, opened.as_ref().err().map(|error| error.message.clone()));
            *listening = opened.ok();
        }
        listening.is_some()
    }
}
