//! One trip to the provider and back.

use openidconnect::{
    AuthType, AuthorizationCode, ClientId, ClientSecret, CsrfToken, EndpointMaybeSet,
    EndpointNotSet, EndpointSet, Nonce, OAuth2TokenResponse, PkceCodeChallenge, PkceCodeVerifier,
    RedirectUrl, RequestTokenError, Scope, SubjectIdentifier, core::*,
};
use switchboard_api::{Error, Result, Secret, Timestamp};

use crate::{
    Identity, Page,
    callback::{Listener, Redirect},
    discovery::discover,
    http,
    token::{self, Expected, identity_in},
};

/// How much of a provider's own explanation is passed on.
const QUOTE_CHARS: usize = 300;

type Client = CoreClient<
    EndpointSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointNotSet,
    EndpointMaybeSet,
    EndpointMaybeSet,
>;

/// Switchboard as a provider knows it.
pub struct Registration<'a> {
    pub issuer: &'a str,
    pub client_id: &'a str,
    pub client_secret: Option<Secret>,
    /// 0 picks a free one.
    pub redirect_port: u16,
}

/// Dropping it ends the attempt and frees the port.
pub struct Flow {
    url: String,
    provider: CoreProviderMetadata,
    client: Client,
    client_secret: Option<Secret>,
    nonce: Nonce,
    pkce: PkceCodeVerifier,
    listener: Listener,
}

impl Flow {
    pub async fn begin(registration: Registration<'_>) -> Result<Self> {
        let Registration { issuer, client_id, client_secret, redirect_port } = registration;
        let provider = discover(issuer).await?;
        let state = CsrfToken::new_random();
        let listener = Listener::open(redirect_port, state.clone()).await?;
        let redirect = RedirectUrl::new(listener.redirect_uri.clone())
            .map_err(|cause| Error::failed(cause.to_string()))?;
        let client = CoreClient::from_provider_metadata(
            provider.clone(),
            ClientId::new(client_id.to_owned()),
            client_secret.as_ref().map(|secret| ClientSecret::new(secret.expose().to_owned())),
        )
        .set_auth_type(auth_type(&provider))
        .set_redirect_uri(redirect);
        let (challenge, pkce) = PkceCodeChallenge::new_random_sha256();
        let (url, _, nonce) = client
            .authorize_url(CoreAuthenticationFlow::AuthorizationCode, || state, Nonce::new_random)
            .add_scopes(scopes(&provider))
            .set_pkce_challenge(challenge)
            .url();
        Ok(Self { url: url.into(), provider, client, client_secret, nonce, pkce, listener })
    }

    /// What the browser must open.
    pub fn url(&self) -> &str {
        &self.url
    }

    pub fn redirect_uri(&self) -> &str {
        &self.listener.redirect_uri
    }

    /// Waits for the browser to come back, and finds out who signed in.
    pub async fn finish(mut self, now: impl Fn() -> Timestamp) -> (Result<Identity>, Page) {
        let (redirect, page) = self.listener.arrival().await;
        (self.identify(redirect, now).await, page)
    }

    async fn identify(&self, redirect: Redirect, now: impl Fn() -> Timestamp) -> Result<Identity> {
        let tokens = self.exchange(self.code_in(redirect)?).await?;
        let id_token = tokens.extra_fields().id_token().ok_or_else(|| {
            Error::failed("The provider sent no ID token. Allow the client the scope openid there, then try again.")
        })?;
        let expected = Expected {
            provider: &self.provider,
            client_id: self.client.client_id(),
            nonce: &self.nonce,
            access_token: tokens.access_token(),
            now: now(),
        };
        let mut identity = token::verify(id_token, expected).await?;
        // Many providers give the name only at their userinfo endpoint. Sign-in works without it.
        let subject = SubjectIdentifier::new(identity.subject.clone());
        if (identity.name.is_none() || identity.email.is_none())
            && let Ok(request) = self.client.user_info(tokens.access_token().clone(), Some(subject))
            && let Ok::<CoreUserInfoClaims, _>(claims) = request.request_async(&http::send).await
        {
            let more = identity_in!(claims);
            identity.name = identity.name.or(more.name);
            identity.email = identity.email.or(more.email);
        }
        Ok(identity)
    }

    fn code_in(&self, redirect: Redirect) -> Result<AuthorizationCode> {
        if redirect.iss.is_some_and(|issuer| issuer != self.provider.issuer().as_str()) {
            return Err(Error::forbidden(
                "The browser came back from another issuer than the one it was sent to. Check the issuer, then try again.",
            ));
        }
        let Some(error) = redirect.error else {
            return redirect.code.map(AuthorizationCode::new).ok_or_else(|| {
                Error::failed("The provider sent back no code. Allow the client the authorization code flow there, then try again.")
            });
        };
        let said = self.quote(&error, redirect.error_description.as_ref());
        Err(if error == "access_denied" {
            Error::forbidden(format!(
                "The sign-in was refused at the provider ({said}). Try again and agree to it, with an account that may use this client."
            ))
        } else {
            Error::failed(format!(
                "The provider could not sign you in ({said}). Check the client's settings there, then try again."
            ))
        })
    }

    async fn exchange(&self, code: AuthorizationCode) -> Result<CoreTokenResponse> {
        let request = self.client.exchange_code(code).map_err(|_| {
            Error::failed(
                "The provider has no token endpoint. Turn on its authorization code flow.",
            )
        })?;
        let request = request.set_pkce_verifier(PkceCodeVerifier::new(self.pkce.secret().clone()));
        request.request_async(&http::send).await.map_err(|error| match error {
            RequestTokenError::Request(unreachable) => unreachable,
            RequestTokenError::ServerResponse(refusal) => {
                let said = self.quote(refusal.error().as_ref(), refusal.error_description());
                let remedy = match self.client_secret {
                    Some(_) => "Check the client ID and the client secret, then try again.",
                    None => "If it gave you a client secret, sign in again with that.",
                };
                Error::failed(format!("The provider would not issue a token ({said}). {remedy}"))
            }
            // What it sent may hold a token, so none of it is shown.
            _ => Error::failed(
                "The provider's answer held no readable token. Check the client ID and the client secret, and that token encryption is off, then try again.",
            ),
        })
    }

    /// A provider's own words, made short, and without the secret if it repeats that.
    fn quote(&self, code: &str, description: Option<&String>) -> String {
        let mut said =
            description.map_or_else(|| code.to_owned(), |more| format!("{code}: {more}"));
        if let Some(secret) = &self.client_secret {
            said = said.replace(secret.expose(), "…");
        }
        said.chars().take(QUOTE_CHARS).collect()
    }
}

/// Basic is the standard's default, so the body is used only where Basic is not offered.
fn auth_type(provider: &CoreProviderMetadata) -> AuthType {
    match provider.token_endpoint_auth_methods_supported() {
        Some(methods) if !methods.contains(&CoreClientAuthMethod::ClientSecretBasic) => {
            AuthType::RequestBody
        }
        _ => AuthType::BasicAuth,
    }
}

/// Some providers refuse a scope that they do not know.
fn scopes(provider: &CoreProviderMetadata) -> impl Iterator<Item = Scope> {
    let wanted = ["profile", "email"].map(|scope| Scope::new(scope.to_owned()));
    wanted
        .into_iter()
        .filter(|scope| provider.scopes_supported().is_none_or(|all| all.contains(scope)))
}
