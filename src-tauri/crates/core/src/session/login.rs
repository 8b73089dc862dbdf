//! Signing in. Nothing is stored until the provider has vouched for the right identity.

use switchboard_api::{limits::SESSION_SECONDS, *};
use switchboard_oidc::{Flow, Identity, Registration};
use tokio_util::sync::CancellationToken;

use super::{
    attempt::{Attempt, BROWSER_MINUTES, Claimed},
    link::{Link, Ticket},
    target::{ClientSecret, Target},
};
use crate::{
    App, Handle, Permit,
    credential::{self, Digest},
    db::quitting,
};

impl Handle for BeginLogin {
    async fn handle(self, app: &App, permit: Permit) -> Result<LoginAttempt> {
        let link = app.link().ok_or_else(|| {
            Error::invalid("No provider is linked yet. Give its issuer and the client ID.")
        })?;
        begin(app, permit, Target::linked(link)).await
    }
}

impl Handle for BeginLink {
    async fn handle(self, app: &App, permit: Permit) -> Result<LoginAttempt> {
        begin(app, permit, Target::typed(app, &self.provider)?).await
    }

    async fn propose(&self, app: &App) -> Result<Proposal> {
        Ok(Target::typed(app, &self.provider)?.proposal(app))
    }
}

async fn begin(app: &App, permit: Permit, target: Target) -> Result<LoginAttempt> {
    app.session.attempts.cancel_any();
    let beginning = async {
        let client_secret = match &target.secret {
            ClientSecret::None => None,
            ClientSecret::New(secret) => Some(secret.clone()),
            ClientSecret::Stored(name) => Some(app.secrets.get(name).await?.ok_or_else(|| {
                Error::failed("The client secret is no longer where it was saved. Give it again, in the provider settings or with --secret-file.")
            })?),
        };
        Flow::begin(Registration {
            issuer: &target.client.issuer,
            client_id: &target.client.id,
            client_secret,
            redirect_port: target.client.redirect_port,
        })
        .await
    };
    let flow = app.draining.run_until_cancelled(beginning).await.ok_or_else(quitting)??;
    let (url, redirect_uri) = (flow.url().to_owned(), flow.redirect_uri().to_owned());
    let id = app.session.attempts.open(Attempt { permit, target, flow }, app.now());
    Ok(LoginAttempt { id, url, redirect_uri })
}

impl Handle for FinishLogin {
    async fn handle(self, app: &App, _: Permit) -> Result<Session> {
        let Claimed { attempt: Attempt { permit, target, flow }, cancelled, deadline } =
            app.session.attempts.claim(self.id, app.now()).ok_or_else(was_cancelled)?;
        let _hanging_up = cancelled.clone().drop_guard();
        let finishing = async {
            let (identity, page) = flow.finish(|| app.now()).await;
            let outcome = async {
                let signing_in = sign_in(app.clone(), permit, target, identity?, cancelled.clone());
                app.see_through(signing_in).await
            };
            let outcome = outcome.await;
            page.show(outcome.clone().map(|()| app.owner().name));
            outcome
        };
        tokio::select! {
            outcome = finishing => outcome.map(|()| app.describe_session()),
            () = app.draining.cancelled() => Err(quitting()),
            () = cancelled.cancelled() => Err(if app.now() < deadline { was_cancelled() } else {
                Error::new(ErrorCode::Timeout, format!(
                    "The browser did not come back within {BROWSER_MINUTES} minutes. Check that the redirect URI is registered at the provider, then try again."
                ))
            }),
        }
    }
}

impl Handle for CancelLogin {
    async fn handle(self, app: &App, _: Permit) -> Result<Done> {
        app.session.attempts.cancel(self.id);
        Ok(Done {})
    }
}

fn was_cancelled() -> Error {
    Error::failed("This sign-in was cancelled, or a newer one took its place. Start it again.")
}

async fn sign_in(
    app: App,
    permit: Permit,
    target: Target,
    identity: Identity,
    cancelled: CancellationToken,
) -> Result<()> {
    target.admit(&app, &identity)?;
    // New secrets get new names, so the old link stays whole until the store names the new one.
    let new_name = |kind: &str| format!("{kind}-{:016x}", rand::random::<u64>());
    let session_secret = credential::mint("");
    let ticket = Ticket {
        secret: new_name("session"),
        digest: Digest::of(&session_secret).hex(),
        expires_at: app.now().after_seconds(SESSION_SECONDS),
    };
    let mut to_save = vec![(ticket.secret.clone(), session_secret)];
    let client_secret = match &target.secret {
        ClientSecret::None => None,
        ClientSecret::Stored(name) => Some(name.clone()),
        ClientSecret::New(secret) => {
            let name = new_name("client");
            to_save.push((name.clone(), secret.clone()));
            Some(name)
        }
    };
    let link =
        Link { client: target.client.clone(), identity, client_secret, ticket: Some(ticket) };

    let stored = async {
        for (name, secret) in &to_save {
            let saving = app.draining.run_until_cancelled(app.secrets.set(name, secret));
            saving.await.ok_or_else(quitting)??;
        }
        store(&app, &permit, target, link, cancelled).await
    };
    let stored = stored.await;
    let new_secrets = to_save.into_iter().map(|(name, _)| name);
    app.discard_secrets(new_secrets.chain(stored.clone().unwrap_or_default()).collect()).await;
    stored?;
    // Only now does the record name the new owner.
    app.note(&permit, "session.login", app.owner_label().to_string()).await
}

async fn store(
    app: &App,
    permit: &Permit,
    target: Target,
    link: Link,
    cancelled: CancellationToken,
) -> Result<Vec<String>> {
    app.write(permit, move |tx| {
        Box::pin(async move {
            // The keyring may have taken a while.
            if cancelled.is_cancelled() {
                return Err(was_cancelled());
            }
            target.admit(&tx.app, &link.identity)?;
            let unchanged =
                |old: Link| old.client == link.client && old.client_secret == link.client_secret;
            if !tx.app.link().is_some_and(unchanged) {
                tx.record("session.link", format!("{}, client {}", link.label(), link.client.id));
            }
            tx.put_link(Some(link)).await
        })
    })
    .await
}
