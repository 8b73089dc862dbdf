//! A delivery's way to a todo. Each step yields the only type that can take the next, so nothing
//! is read before its headers pass, and nothing is parsed before its signature does.

use std::{borrow::Cow, sync::Arc};

use serde::Serialize;
use sha2::{Digest, Sha256};
use switchboard_api::*;

use super::{
    github,
    hook::Hook,
    payload::{Fields, one_line},
    signature::{Headers, Key, Signed},
    store::{self, Marks},
    summary::Summary,
};
use crate::{Actor, App, dispatch::Draft};

/// A request whose headers could be those of a true delivery.
pub struct Announced {
    hook: Arc<Hook>,
    key: Key,
    signed: Signed,
    github_event: Option<String>,
}

/// A body that the holder of the secret sent.
pub struct Verified {
    announced: Announced,
    body: Vec<u8>,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "outcome", rename_all = "snake_case", rename_all_fields = "camelCase")]
pub enum Received {
    Queued {
        run_id: TodoId,
        status: TodoStatus,
    },
    Repeat {
        run_id: TodoId,
    },
    /// A ping, or an event that the webhook does not take.
    Ignored {
        event: String,
    },
}

impl App {
    pub async fn announce_delivery(&self, name: &str, header: Headers<'_>) -> Result<Announced> {
        let hook = self.addressed_hook(name)?;
        let signed = Signed::read(hook.rules.kind, header, self.now())?;
        // The cause is for the owner, who sees it on the webhook. This caller is still a stranger.
        let key = hook.key(self).await.map_err(|_| {
            Error::unavailable("This webhook's secret cannot be read just now. Try again later.")
        })?;
        Ok(Announced { hook, key, signed, github_event: header("x-github-event") })
    }

    fn addressed_hook(&self, typed: &str) -> Result<Arc<Hook>> {
        let unknown = || Error::not_found("There is no such webhook. Check the URL.");
        let name: Name = typed.parse().map_err(|_| unknown())?;
        self.hook(&name).map_err(|_| {
            let label = format!("webhook:{name}");
            let ended = self.grants.matching(|grant| *grant.label == label).pop();
            ended.and_then(|grant| grant.check_live(self.now()).err()).unwrap_or_else(unknown)
        })
    }
}

impl Announced {
    pub async fn verify(self, body: Vec<u8>) -> Result<Verified> {
        off_the_runtime(move || {
            self.signed.verify(&self.key, &body)?;
            Ok(Verified { announced: self, body })
        })
        .await
    }
}

impl Verified {
    pub fn actor(&self) -> Actor {
        Actor::Bearer(self.announced.hook.grant.clone())
    }

    /// The todo and the marks that tell a repeat are one write.
    pub async fn deliver(self, app: &App) -> Result<Received> {
        let (hook, actor) = (self.announced.hook.clone(), self.actor());
        let permit = app.permit(&actor, Action::Dispatch)?;
        app.check_rate(&actor)?;
        app.note_use(&hook.grant);
        let (Summary { event, actor, .. }, work) = off_the_runtime(move || self.read()).await?;
        let Some((message, marks)) = work else {
            *hook.last_ignored.lock() = Some(event.clone());
            app.announce(Topic::Sources);
            return Ok(Received::Ignored { event });
        };
        let mut draft =
            Draft::new(app, &permit, Dispatch { message, ..Dispatch::default() }).await?;
        draft.held = hook.rules.holds(actor.as_deref());
        app.write(&permit, move |tx| {
            Box::pin(async move {
                if let Some(run_id) = store::earlier(tx, hook.grant.id, &marks).await? {
                    return Ok(Received::Repeat { run_id });
                }
                let (todo, _) = tx.enqueue(draft).await?;
                let delivery = Delivery { at: tx.now, event, actor, todo_id: todo.id };
                store::remember(tx, hook.grant.id, &marks, &delivery).await?;
                tx.announce(Topic::Sources);
                Ok(Received::Queued { run_id: todo.id, status: todo.status })
            })
        })
        .await
    }

    /// What happened and, unless that is to be ignored, the message that it becomes.
    fn read(self) -> Result<(Summary, Option<(Message, Marks)>)> {
        let Announced { hook, signed, github_event, .. } = &self.announced;
        let (name, is_github) = (&hook.grant.name, hook.rules.kind == WebhookKind::Github);
        let body = input::decode(&self.body, None, "the body")?;
        let payload = if is_github { github::payload(&body)? } else { Cow::from(&*body) };
        let summary = if is_github {
            github::summarise(github_event.as_deref().unwrap_or("unknown"), &Fields::of(&payload))
        } else {
            Summary::standard(&Fields::of(&payload), name)
        };
        if (is_github && summary.event == "ping") || !hook.rules.takes(&summary.event) {
            return Ok((summary, None));
        }
        let digest = |text: &str| Sha256::digest(text).to_vec();
        // GitHub does not sign its id, so a captured body would verify for ever under new ones.
        let marks = Marks {
            id: signed.id.as_deref().map(digest),
            body: is_github.then(|| digest(&payload)),
        };
        let context = [
            ("event", Some(shorten(&summary.event, 200))),
            ("actor", summary.actor.clone()),
            ("delivery", signed.id.as_deref().map(one_line)),
        ];
        let context = context.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?)));
        // The payload is kept whole, past the limit on a sender's text: its sender cannot shorten it.
        let text = summary.ahead_of(&payload, name, hook.rules.instruction.as_deref());
        let message = Message { text, context: Some(context.collect()), ..Message::default() };
        Ok((summary, Some((message, marks))))
    }
}

/// Hashing or parsing 25 MiB would hold up every other request on the same thread.
async fn off_the_runtime<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.unwrap_or_else(|_| Err(crate::db::quitting()))
}
