//! Webhooks: adding, listing and removing them. Each is a grant to send work to one queue.

mod delivery;
mod github;
mod hook;
mod listener;
mod payload;
mod rules;
mod signature;
mod store;
mod summary;

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

pub use delivery::{Announced, Received, Verified};
pub use listener::Door;
use parking_lot::{Mutex, RwLock};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
pub use signature::Headers;
use switchboard_api::*;

use self::{hook::Hook, listener::Place, rules::Rules, signature::Key};
use crate::{
    App, Handle, Permit,
    grant::{self, Issue, Terms},
    lan::Listening,
};

const IN_PATH: &AsciiSet = &CONTROLS.add(b'/');

#[derive(Default)]
pub(crate) struct State {
    door: OnceLock<Box<dyn Door>>,
    /// Locked for the whole of an addition, which keeps names unique too.
    listening: tokio::sync::Mutex<Option<Box<dyn Listening>>>,
    place: Mutex<Place>,
    /// By the id of the grant.
    hooks: RwLock<BTreeMap<i64, Arc<Hook>>>,
}

/// Why some webhook cannot receive deliveries.
pub(crate) fn problem(app: &App) -> Option<String> {
    app.hooks().iter().find_map(|hook| problem_of(app, hook))
}

fn problem_of(app: &App, hook: &Hook) -> Option<String> {
    app.webhooks.place.lock().problem.clone().or_else(|| {
        let cause = hook.problem.lock().clone()?;
        Some(format!("The webhook {} cannot check deliveries. {cause}", hook.grant.name))
    })
}

fn view(app: &App, hook: &Hook) -> Webhook {
    let Rules { kind, allow, auto, events, instruction } = hook.rules.clone();
    let (grant, port) = (&hook.grant, app.webhooks.place.lock().port);
    Webhook {
        name: grant.name.clone(),
        kind,
        channel: grant.terms.pinned_channel().unwrap_or(&grant.name).clone(),
        url: format!("http://127.0.0.1:{port}/hooks/{}", utf8_percent_encode(&grant.name, IN_PATH)),
        allow,
        auto,
        events,
        instruction,
        created_at: grant.created_at,
        last_used_at: grant.last_used_at(),
        last_ignored: hook.last_ignored.lock().clone(),
        problem: problem_of(app, hook),
    }
}

/// The rules, the secret and its key, if the request can be granted.
fn check(app: &App, request: &AddWebhook) -> Result<(Rules, Secret, Key)> {
    let name = &request.name;
    if matches!(name.as_str(), "." | "..") {
        return Err(Error::invalid(format!("{name} cannot be part of a URL. Pick another name.")));
    }
    let rules = Rules::new(request)?;
    let secret = request.secret.clone().unwrap_or_else(|| signature::generate(request.kind));
    let key = Key::new(request.kind, &secret)?;
    if app.hook(name).is_ok() {
        return Err(Error::conflict(format!(
            "There is already a webhook {name}. Remove it first, or pick another name."
        )));
    }
    Ok((rules, secret.expose().trim().into(), key))
}

async fn add(app: App, permit: Permit, request: AddWebhook) -> Result<AddedWebhook> {
    let mut listening = app.webhooks.listening.lock().await;
    let (rules, secret, key) = check(&app, &request)?;
    let mut port = app.webhook_port().await?;
    let mut opened = None;
    if listening.is_none() || request.port.is_some_and(|asked| asked != port) {
        port = opened.insert(app.open_door(request.port.unwrap_or(port))?).port();
    }
    let shown = request.secret.is_none().then(|| secret.clone());
    let secret_name = format!("webhook-{}", hex::encode(rand::random::<[u8; 8]>()));
    app.secrets.set(&secret_name, &secret).await?;
    let issue = Issue {
        name: request.name,
        terms: Terms::Webhook { channel: request.channel },
        lifetime: Some(Lifetime::Forever),
        rate: None,
        succeeds: None,
    };
    let stored_as = secret_name.clone();
    let saved = app.write(&permit, move |tx| {
        Box::pin(async move {
            let (grant, _unused_token) = tx.issue("webhook.add", issue).await?;
            store::insert(tx, grant.id, &stored_as, &rules).await?;
            if rules.auto || !rules.allow.is_empty() {
                tx.record("webhook.allow", format!("{}: {}", grant.name, rules.unheld()));
            }
            tx.put_setting(listener::PORT_SETTING, &port).await?;
            Ok(Hook::new(grant, rules, stored_as, Some(key)))
        })
    });
    let hook = match saved.await {
        Ok(hook) => hook,
        Err(error) => {
            let _ = app.secrets.delete(&secret_name).await;
            return Err(error);
        }
    };
    if opened.is_some() {
        *listening = opened;
        app.set_webhook_place(port, None);
    }
    app.adopt_hook(hook.clone());
    Ok(AddedWebhook { webhook: view(&app, &hook), secret: shown })
}

impl Handle for AddWebhook {
    async fn handle(self, app: &App, permit: Permit) -> Result<AddedWebhook> {
        app.see_through(add(app.clone(), permit, self)).await
    }

    async fn propose(&self, app: &App) -> Result<Proposal> {
        let (rules, ..) = check(app, self)?;
        let port = match self.port.unwrap_or(app.webhook_port().await?) {
            0 => "a free one".to_owned(),
            port => port.to_string(),
        };
        let proposal = Proposal::new(format!("Add the webhook {}", self.name));
        Ok(rules
            .describe(proposal.term("Queue", &self.channel))
            .term("Secret", if self.secret.is_some() { "given by the caller" } else { "generated" })
            .term("Port of all webhooks", port))
    }
}

impl Handle for ListWebhooks {
    async fn handle(self, app: &App, _: Permit) -> Result<Vec<Webhook>> {
        Ok(app.hooks().iter().map(|hook| view(app, hook)).collect())
    }
}

impl Handle for ListDeliveries {
    async fn handle(self, app: &App, _: Permit) -> Result<Vec<Delivery>> {
        store::latest(&app.store.readers, app.hook(&self.name)?.grant.id).await
    }
}

impl Handle for RemoveWebhook {
    async fn handle(self, app: &App, permit: Permit) -> Result<Webhook> {
        let hook = app.hook(&self.name)?;
        grant::revoke(app, &permit, vec![hook.grant.clone()]).await?;
        Ok(view(app, &hook))
    }
}
