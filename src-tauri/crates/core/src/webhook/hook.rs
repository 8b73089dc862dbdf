//! A webhook in memory, and its secret, which lasts exactly as long as its grant.

use std::{sync::Arc, time::Duration};

use parking_lot::Mutex;
use switchboard_api::*;
use tokio::{sync::OnceCell, time::sleep};

use super::{rules::Rules, signature::Key, store};
use crate::{App, Grant, Permit};

const RETRY: Duration = Duration::from_secs(5);

pub(super) struct Hook {
    pub grant: Arc<Grant>,
    pub rules: Rules,
    pub last_ignored: Mutex<Option<String>>,
    /// Why its secret could not be read.
    pub problem: Mutex<Option<String>>,
    secret_name: String,
    key: OnceCell<Key>,
}

impl Hook {
    pub fn new(
        grant: Arc<Grant>,
        rules: Rules,
        secret_name: String,
        key: Option<Key>,
    ) -> Arc<Self> {
        let (last_ignored, problem) = Default::default();
        Arc::new(Self {
            grant,
            rules,
            last_ignored,
            problem,
            secret_name,
            key: OnceCell::new_with(key),
        })
    }

    /// Read once and kept, so that deliveries go on when the keyring locks.
    pub async fn key(&self, app: &App) -> Result<Key> {
        let read = self.key.get_or_try_init(|| async {
            let secret = app.secrets.get(&self.secret_name).await?.ok_or_else(|| {
                Error::failed("Its secret is not on this machine. Remove it and add it again.")
            })?;
            Key::new(self.rules.kind, &secret)
        });
        let key = read.await.cloned();
        let problem = key.as_ref().err().map(|error| error.message.clone());
        if std::mem::replace(&mut *self.problem.lock(), problem.clone()) != problem {
            app.announce(Topic::Sources);
        }
        key
    }

    /// Deletes what a revoked webhook leaves. The row goes last, since it names the secret.
    async fn clear_away(&self, app: &App) -> Result<()> {
        app.secrets.delete(&self.secret_name).await?;
        let id = self.grant.id;
        app.write(&Permit::system(), move |tx| Box::pin(store::delete(tx, id))).await
    }
}

impl App {
    /// Serves the webhook until its grant ends, however that comes about.
    pub(super) fn adopt_hook(&self, hook: Arc<Hook>) {
        self.webhooks.hooks.write().insert(hook.grant.id, hook.clone());
        self.announce(Topic::Sources);
        let app = self.clone();
        self.tasks.spawn(async move {
            let life = async {
                tokio::select! {
                    biased;
                    _ = hook.grant.ended() => {}
                    _ = async {
                        while hook.key(&app).await.is_err() {
                            sleep(RETRY).await;
                        }
                        hook.grant.ended().await
                    } => {}
                }
                app.webhooks.hooks.write().remove(&hook.grant.id);
                app.announce(Topic::Sources);
                while hook.clear_away(&app).await.is_err() {
                    sleep(RETRY).await;
                }
            };
            app.closing.run_until_cancelled(life).await
        });
    }

    /// Those that are active, oldest first.
    pub(super) fn hooks(&self) -> Vec<Arc<Hook>> {
        let now = self.now();
        self.webhooks
            .hooks
            .read()
            .values()
            .filter(|hook| hook.grant.is_active(now))
            .cloned()
            .collect()
    }

    pub(super) fn hook(&self, name: &Name) -> Result<Arc<Hook>> {
        self.hooks().into_iter().find(|hook| hook.grant.name == *name).ok_or_else(|| {
            Error::not_found(format!(
                "There is no webhook {name}. `switchboard webhook list` shows them."
            ))
        })
    }
}
