//! Keeping a certificate's key. Windows takes 2,560 bytes for a secret and an owner's RSA key can
//! be longer, so a key is kept in pieces.

use switchboard_api::{Error, Result, Secret};

use super::certificate::Certificate;
use crate::App;

const PIECE_BYTES: usize = 1_200;

/// Each key has names of its own, so a crash cannot pair a certificate with another's key.
fn names(certificate: &Certificate) -> impl Iterator<Item = String> {
    let pieces = 0..certificate.key_bytes.div_ceil(PIECE_BYTES);
    pieces.map(|piece| format!("lan-key-{:.16}-{piece}", certificate.fingerprint))
}

/// None if it is not on this machine. An error means "not now".
pub(super) async fn get(app: &App, certificate: &Certificate) -> Result<Option<Secret>> {
    let mut key = String::new();
    for name in names(certificate) {
        let Some(piece) = app.secrets.get(&name).await? else { return Ok(None) };
        key.push_str(piece.expose());
    }
    Ok(Some(key.into()))
}

pub(super) async fn set(app: &App, certificate: &Certificate, key: &Secret) -> Result<()> {
    // PEM is ASCII, so it can be cut anywhere.
    for (name, piece) in names(certificate).zip(key.expose().as_bytes().chunks(PIECE_BYTES)) {
        app.secrets.set(&name, &String::from_utf8_lossy(piece).into()).await?;
    }
    Ok(())
}

pub(super) async fn delete(app: &App, certificate: &Certificate) {
    for name in names(certificate) {
        if let Err(error) = app.secrets.delete(&name).await {
            tracing::warn!("the unused secret {name} was left behind: {error}");
        }
    }
}

pub(super) fn gone() -> Error {
    Error::failed(
        "The certificate's key is not on this machine. Turn the LAN on again, with your own certificate and key or with a new one.",
    )
}
