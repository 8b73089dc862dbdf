//! Where a sign-in goes, and who may come back from it as the owner.

use switchboard_api::{limits::DEFAULT_REDIRECT_PORT, *};
use switchboard_oidc::{Identity, check_issuer, redirect_uri};

use super::{
    link::{Client, Link},
    presets,
};
use crate::App;

/// Far more than any provider's, and within what every OS keyring takes.
const FIELD_BYTES: usize = 2048;

pub(super) struct Target {
    pub client: Client,
    pub secret: ClientSecret,
    /// Who the owner was when this was asked for.
    owner: Owner,
}

pub(super) enum ClientSecret {
    None,
    /// Its name among the secrets.
    Stored(String),
    New(Secret),
}

impl Target {
    pub fn linked(link: Link) -> Self {
        let owner = link.owner();
        let secret = link.client_secret.map_or(ClientSecret::None, ClientSecret::Stored);
        Self { client: link.client, secret, owner }
    }

    /// The settings as typed. What they leave out carries over, if they name the linked client.
    pub fn typed(app: &App, provider: &Provider) -> Result<Self> {
        if provider.issuer.contains(presets::BLANK) {
            return Err(Error::invalid("Fill in the parts of the issuer that are in capitals."));
        }
        let client = Client {
            issuer: check_issuer(one_line("issuer", &provider.issuer)?)?.to_owned(),
            id: one_line("client ID", &provider.client_id)?.to_owned(),
            redirect_port: DEFAULT_REDIRECT_PORT,
        };
        if client.id.is_empty() {
            return Err(Error::invalid("Give the client ID that the provider issued."));
        }
        let link = app.link();
        if let Some(link) = &link
            && link.client.issuer != client.issuer
            && !app.signed_in()
        {
            return Err(Error::forbidden(format!(
                "The owner signs in at {}. Sign in there before you change provider or, if it is lost, reset the owner (`switchboard reset-owner`).",
                link.client.issuer
            )));
        }
        let mut target = match link.filter(|link| link.client.is_same_as(&client)) {
            Some(link) => Self::linked(link),
            None => Self { client, secret: ClientSecret::None, owner: app.owner() },
        };
        target.client.redirect_port = provider.redirect_port.unwrap_or(target.client.redirect_port);
        if let Some(secret) = &provider.client_secret {
            target.secret = match one_line("client secret", secret.expose())? {
                "" => ClientSecret::None,
                secret => ClientSecret::New(secret.into()),
            };
        }
        Ok(target)
    }

    /// The link whose identity alone may sign in here. Only a signed-in owner who moves to another
    /// issuer or client is free of it, since the same person has another subject there.
    fn pinned_to(&self, app: &App) -> Option<Link> {
        app.link().filter(|link| link.client.is_same_as(&self.client) || !app.signed_in())
    }

    pub fn admit(&self, app: &App, identity: &Identity) -> Result<()> {
        if app.owner() != self.owner {
            return Err(Error::conflict("The owner changed during this sign-in. Start it again."));
        }
        match self.pinned_to(app) {
            Some(owner)
                if owner.client.issuer != self.client.issuer
                    || owner.identity.subject != identity.subject =>
            {
                Err(Error::forbidden(format!(
                    "{} (subject {}) is not this Switchboard's owner, who is {}. Sign out at the provider or use a private window, then sign in with the owner's account.",
                    identity.display_name(),
                    identity.subject,
                    owner.label()
                )))
            }
            _ => Ok(()),
        }
    }

    pub fn proposal(&self, app: &App) -> Proposal {
        let redirect = match self.client.redirect_port {
            0 => "any free port of 127.0.0.1".to_owned(),
            port => redirect_uri(port),
        };
        let secret = match self.secret {
            ClientSecret::None => "none",
            ClientSecret::Stored(_) => "unchanged",
            ClientSecret::New(_) => "a new one",
        };
        let owner = match self.pinned_to(app) {
            Some(link) => format!("stays {}", link.label()),
            None => format!("whoever signs in there, in place of {}", app.owner_label()),
        };
        Proposal::new("Change how the owner signs in")
            .term("Issuer", &self.client.issuer)
            .term("Client ID", &self.client.id)
            .term("Client secret", secret)
            .term("Redirect URI", redirect)
            .term("Owner", owner)
    }
}

fn one_line<'a>(what: &str, typed: &'a str) -> Result<&'a str> {
    let text = typed.trim();
    if text.len() > FIELD_BYTES || text.contains(char::is_control) {
        return Err(Error::invalid(format!(
            "The {what} must be one line of at most {FIELD_BYTES} bytes, with nothing else around it."
        )));
    }
    Ok(text)
}
