//! Just enough of an OpenID provider to sign in by the rig's clock.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, SystemTime},
};

use axum::{Json, Router, routing::any};
use openidconnect::{
    Audience, EmptyAdditionalClaims, IssuerUrl, Nonce, PrivateSigningKey, StandardClaims,
    SubjectIdentifier, core::*,
};
use serde_json::json;
use switchboard_api::*;
use switchboard_core::Clock;
use url::{Url, form_urlencoded};

use crate::support::{Rig, WINDOW, request};

/// Starts one, and gives the request that links it. Its codes are the nonces, and all are `alice`'s.
pub async fn start(rig: &Rig) -> BeginLink {
    let socket = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let issuer = format!("http://{}", socket.local_addr().unwrap());
    let pem = rcgen::KeyPair::generate_for(&rcgen::PKCS_ED25519).unwrap().serialize_pem();
    let key = Arc::new(CoreEdDsaPrivateSigningKey::from_ed25519_pem(&pem, None).unwrap());
    let keys = json!({"keys": [key.as_verification_key()]});
    let configuration = json!({
        "issuer": issuer,
        "authorization_endpoint": format!("{issuer}/authorize"),
        "token_endpoint": format!("{issuer}/token"),
        "jwks_uri": format!("{issuer}/keys"),
        "response_types_supported": ["code"],
        "subject_types_supported": ["public"],
        "id_token_signing_alg_values_supported": ["EdDSA"],
    });
    let link = json!({"provider": {"issuer": issuer, "client_id": "app", "redirect_port": 0}});
    let clock = rig.clock.clone();
    let token = move |form: String| async move {
        let form: HashMap<_, _> = form_urlencoded::parse(form.as_bytes()).collect();
        let now = SystemTime::UNIX_EPOCH + clock.now().since(Timestamp(0));
        let claims = CoreIdTokenClaims::new(
            IssuerUrl::new(issuer).unwrap(),
            vec![Audience::new("app".into())],
            (now + Duration::from_secs(600)).into(),
            now.into(),
            StandardClaims::new(SubjectIdentifier::new("alice".into())),
            EmptyAdditionalClaims {},
        );
        let claims = claims.set_nonce(Some(Nonce::new(form["code"].to_string())));
        let token = CoreIdToken::new(claims, &*key, CoreJwsSigningAlgorithm::EdDsa, None, None);
        Json(json!({"access_token": "a", "token_type": "Bearer", "id_token": token.unwrap()}))
    };
    let routes = Router::new()
        .route("/.well-known/openid-configuration", any(Json(configuration)))
        .route("/keys", any(Json(keys)))
        .route("/token", any(token));
    tokio::spawn(axum::serve(socket, routes).into_future());
    request(link)
}

/// Comes back to the attempt as the browser would, and waits for it to end.
pub async fn finish(rig: &Rig, attempt: LoginAttempt) -> Result<Session> {
    let url = Url::parse(&attempt.url).unwrap();
    let asked: HashMap<_, _> = url.query_pairs().collect();
    let browser = reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap();
    let query = [("state", &asked["state"]), ("code", &asked["nonce"])];
    tokio::spawn(browser.get(attempt.redirect_uri).query(&query).send());
    rig.call(&WINDOW, FinishLogin { id: attempt.id }).await
}

/// Links a new provider and signs in.
pub async fn link(rig: &Rig) -> Session {
    let attempt = rig.owner(start(rig).await).await;
    finish(rig, attempt).await.unwrap()
}
