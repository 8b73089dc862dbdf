//! The identity that owns the data folder, as it is stored.

use serde::{Deserialize, Serialize};
use switchboard_api::{Owner, Timestamp};
use switchboard_oidc::Identity;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Link {
    pub client: Client,
    pub identity: Identity,
    /// The client secret's name among the secrets.
    pub client_secret: Option<String>,
    pub ticket: Option<Ticket>,
}

/// Switchboard as the provider knows it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Client {
    pub issuer: String,
    pub id: String,
    pub redirect_port: u16,
}

/// A session. It counts only along with its secret, so a copy of the store is not signed in.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Ticket {
    /// Its name among the secrets.
    pub secret: String,
    pub digest: String,
    pub expires_at: Timestamp,
}

impl Client {
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.issuer == other.issuer && self.id == other.id
    }
}

impl Link {
    pub fn owner(&self) -> Owner {
        Owner {
            name: self.identity.display_name().to_owned(),
            issuer: Some(self.client.issuer.clone()),
            subject: Some(self.identity.subject.clone()),
            email: self.identity.email.clone(),
        }
    }

    pub fn label(&self) -> String {
        let Self { client, identity, .. } = self;
        format!("{} ({} at {})", identity.display_name(), identity.subject, client.issuer)
    }

    /// The names of the secrets that it needs.
    pub fn secrets(&self) -> impl Iterator<Item = &String> {
        self.client_secret.iter().chain(self.ticket.iter().map(|ticket| &ticket.secret))
    }
}
