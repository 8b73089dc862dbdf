//! Checking an ID token, and reading who it names.

use std::time::{Duration, SystemTime};

use openidconnect::{
    AccessToken, AccessTokenHash, AdditionalClaims, ClaimsVerificationError, ClientId, IdToken,
    JwsSigningAlgorithm, Nonce, SignatureVerificationError, core::*,
};
use serde::{Deserialize, Serialize};
use switchboard_api::{Error, Result, Timestamp};

use crate::http;

/// How far this computer's clock may be behind the provider's.
const EARLY_LEEWAY: Duration = Duration::from_secs(300);
/// A token's own lifetime already allows for a clock that is ahead.
const LATE_LEEWAY: Duration = Duration::from_secs(30);

/// Whom a provider vouches for. Only `subject` identifies: the rest is for show.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    pub subject: String,
    pub name: Option<String>,
    pub email: Option<String>,
}

impl Identity {
    pub fn display_name(&self) -> &str {
        self.name.as_ref().or(self.email.as_ref()).unwrap_or(&self.subject)
    }
}

/// An ID token and the userinfo endpoint have these in common, but share no trait.
macro_rules! identity_in {
    ($claims:expr) => {{
        let name = $claims.name().and_then(|name| name.get(None)).map(|name| name.as_str());
        let username = $claims.preferred_username().map(|name| name.as_str());
        let shown = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
        $crate::Identity {
            subject: $claims.subject().to_string(),
            name: name.and_then(shown).or(username.and_then(shown)),
            email: $claims.email().and_then(|email| shown(email)),
        }
    }};
}
pub(crate) use identity_in;

/// The one claim about time that the library does not read.
#[derive(Debug, Serialize, Deserialize)]
struct NotBefore {
    nbf: Option<f64>,
}

impl AdditionalClaims for NotBefore {}

type Token =
    IdToken<NotBefore, CoreGenderClaim, CoreJweContentEncryptionAlgorithm, CoreJwsSigningAlgorithm>;

pub struct Expected<'a> {
    pub provider: &'a CoreProviderMetadata,
    pub client_id: &'a ClientId,
    pub nonce: &'a Nonce,
    pub access_token: &'a AccessToken,
    pub now: Timestamp,
}

pub async fn verify(token: &CoreIdToken, expected: Expected<'_>) -> Result<Identity> {
    let Expected { provider, client_id, nonce, access_token, now } = expected;
    let token: Token = token.to_string().parse().map_err(|_| refused("it is malformed"))?;
    let algorithm = token.signing_alg().ok().filter(|algorithm| !algorithm.uses_shared_secret());
    let algorithm = algorithm.ok_or_else(|| {
        Error::forbidden(
            "The provider's ID token is unsigned, or signed with the client secret. Give the client an RSA or EC signing key at the provider, then try again.",
        )
    })?;
    let keys: CoreJsonWebKeySet = http::document(provider.jwks_uri().url(), "key set").await?;
    let now = SystemTime::UNIX_EPOCH + now.since(Timestamp(0));
    let verifier =
        CoreIdTokenVerifier::new_public_client(client_id.clone(), provider.issuer().clone(), keys)
            .set_allowed_algs(provider.id_token_signing_alg_values_supported().clone())
            // The authorized party decides instead, below.
            .set_other_audience_verifier_fn(|_| true)
            .set_time_fn(|| (now - LATE_LEEWAY).into());
    let claims = token.claims(&verifier, nonce).map_err(explain)?;

    let valid_from = claims.additional_claims().nbf.unwrap_or(0.0) as i64;
    let valid_from = valid_from.max(claims.issue_time().timestamp());
    if Timestamp(valid_from.saturating_mul(1000)) > expected.now + EARLY_LEEWAY {
        return Err(skewed("is not valid yet"));
    }
    let is_ours = match claims.authorized_party() {
        Some(party) => party == client_id,
        None => claims.audiences().len() == 1,
    };
    if !is_ours {
        return Err(refused("it has other audiences or parties, and its azp is not this client"));
    }
    if let Some(claimed) = claims.access_token_hash() {
        let key = token.signing_key(&verifier).ok();
        let hash =
            key.and_then(|key| AccessTokenHash::from_token(access_token, algorithm, key).ok());
        if hash.as_ref() != Some(claimed) {
            return Err(refused("its at_hash is of another access token"));
        }
    }
    if claims.subject().is_empty() {
        return Err(refused("it names no subject"));
    }
    Ok(identity_in!(claims))
}

fn explain(error: ClaimsVerificationError) -> Error {
    use ClaimsVerificationError::*;
    match error {
        Expired(_) => skewed("has expired"),
        InvalidNonce(_) => refused("its nonce is not that of this sign-in"),
        InvalidAudience(_) => refused("its audience is another client"),
        InvalidIssuer(detail) => refused(&format!("its issuer is wrong: {detail}")),
        SignatureVerification(SignatureVerificationError::CryptoError(_)) => {
            refused("its signature is wrong")
        }
        SignatureVerification(cause) => {
            refused(&format!("its signature cannot be checked: {cause}"))
        }
        other => refused(&other.to_string()),
    }
}

fn refused(reason: &str) -> Error {
    Error::forbidden(format!(
        "The provider's ID token was refused, since {reason}. Check the client's settings at the provider, then try again."
    ))
}

fn skewed(state: &str) -> Error {
    Error::forbidden(format!(
        "By this computer's clock the provider's ID token {state}. Correct the date and time here or at the provider, then try again."
    ))
}
