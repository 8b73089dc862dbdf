//! Senders from `SWITCHBOARD_INGRESS_TOKENS`. Nothing that is logged here quotes the variable,
//! since a token could be anywhere in a malformed value.

use serde::Deserialize;
use serde_json::{Map, Value};
use switchboard_api::{Lifetime, Name, Result, Scope, Secret, input};

use super::{Issue, SenderGrant, Terms, issue::distinct, store};
use crate::{App, Permit, credential::Digest, db::Tx};

const VARIABLE: &str = "SWITCHBOARD_INGRESS_TOKENS";

/// A misspelt `channel` would otherwise leave a token unpinned.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    subject: Name,
    channel: Option<Name>,
    scopes: Option<Vec<Scope>>,
}

pub(crate) async fn adopt_environment(app: &App) -> Result<()> {
    let Some(value) = &app.config.ingress_tokens else { return Ok(()) };
    let Ok(entries) = input::from_json::<Map<String, Value>>(value.expose()) else {
        tracing::warn!(
            "{VARIABLE} is malformed, so it adds no senders: it must be a JSON object from token to {{subject, channel, scopes}}"
        );
        return Ok(());
    };
    for (number, (token, entry)) in (1..).zip(entries) {
        let usable = !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_graphic());
        let skipped = match input::from_fields::<Entry, _>(entry) {
            Ok(entry) if usable => {
                let adopted = app
                    .write(&Permit::system(), move |tx| Box::pin(adopt(tx, token.into(), entry)));
                adopted.await.err().map(|error| error.message)
            }
            Ok(_) => Some("its token must be printable ASCII with no spaces".to_owned()),
            Err(error) => {
                let at_fault = |field: &&str| error.message.starts_with(&format!("`{field}"));
                Some(match ["subject", "channel", "scopes"].into_iter().find(at_fault) {
                    Some(field) => format!("its `{field}` is not usable"),
                    None => "it takes a `subject`, and besides that only `channel` and `scopes`"
                        .to_owned(),
                })
            }
        };
        if let Some(why) = skipped {
            tracing::warn!("entry {number} of {VARIABLE} is skipped: {why}");
        }
    }
    Ok(())
}

async fn adopt(tx: &mut Tx, token: Secret, entry: Entry) -> Result<()> {
    let scopes = distinct(entry.scopes.unwrap_or_else(|| vec![Scope::Dispatch]));
    let terms =
        Terms::Sender(SenderGrant { channel: entry.channel, scopes, from_environment: true });
    let digest = Digest::of(&token);
    let row = match store::by_digest(tx, digest).await? {
        None => {
            // These tokens may be short, so even their first characters are not shown.
            let prefix = format!("env_{}", &digest.hex()[..6]);
            let issue = Issue {
                name: entry.subject,
                terms,
                lifetime: Some(Lifetime::Forever),
                rate: None,
                succeeds: None,
            };
            tx.new_row(issue, digest, prefix)
        }
        // Revoked, or one that the owner made: the store's word stands.
        Some(row) if tx.app.grants.get(row.id).is_some() => return Ok(()),
        Some(row) if row.name == entry.subject && row.terms == terms => {
            tx.activate(row);
            return Ok(());
        }
        Some(row) => store::Row { name: entry.subject, terms, ..row },
    };
    tx.save_grant("sender.add", row).await.map(drop)
}
