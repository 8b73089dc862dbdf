//! Requests to the provider: encrypted off this machine, never redirected, and bounded.

use std::{error::Error as _, time::Duration};

use openidconnect::{HttpRequest, HttpResponse};
use serde::de::DeserializeOwned;
use switchboard_api::{Error, Result, is_loopback, is_private, limits::MIB};
use url::Url;

const ANSWER_TIME: Duration = Duration::from_secs(20);

pub fn require_private(url: &Url) -> Result<()> {
    if is_private(url) {
        return Ok(());
    }
    Err(Error::failed(format!(
        "The provider names the address {url}, which is not HTTPS. Correct the public URL in its settings."
    )))
}

/// The client that `openidconnect` is given.
pub async fn send(request: HttpRequest) -> Result<HttpResponse> {
    let request = reqwest::Request::try_from(request).map_err(|cause| {
        Error::failed(format!(
            "The provider names an unusable address ({cause}). Check its settings."
        ))
    })?;
    execute(request).await
}

/// Fetches one of the provider's public documents.
pub async fn document<T: DeserializeOwned>(url: &Url, what: &str) -> Result<T> {
    let response = execute(reqwest::Request::new(reqwest::Method::GET, url.clone())).await?;
    let status = response.status();
    if status.is_server_error() {
        return Err(Error::failed(format!(
            "The provider is having trouble: {url} answered {status}. Try again later."
        )));
    }
    let parsed = if status.is_success() {
        serde_json::from_slice(response.body()).map_err(|cause| cause.to_string())
    } else {
        Err(format!("it answered {status}"))
    };
    parsed.map_err(|cause| {
        Error::failed(format!(
            "{url} is not an OpenID provider's {what} ({cause}). Check the issuer against the provider's settings."
        ))
    })
}

async fn execute(request: reqwest::Request) -> Result<HttpResponse> {
    let url = request.url().clone();
    require_private(&url)?;
    let unreachable = |cause| explain(&url, &cause);
    let mut client =
        reqwest::Client::builder().redirect(reqwest::redirect::Policy::none()).timeout(ANSWER_TIME);
    if is_loopback(&url) {
        client = client.no_proxy();
    }
    if url.scheme() == "http" {
        // The OS's certificates are slow to load, and a bare machine has none.
        client = client.tls_certs_only([]);
    }
    let client = client.user_agent("switchboard").build().map_err(unreachable)?;
    let mut answer = client.execute(request).await.map_err(unreachable)?;
    let mut response = HttpResponse::new(Vec::new());
    (*response.status_mut(), *response.headers_mut()) = (answer.status(), answer.headers().clone());
    while let Some(chunk) = answer.chunk().await.map_err(unreachable)? {
        response.body_mut().extend_from_slice(&chunk);
        if response.body().len() > MIB {
            return Err(Error::failed(format!(
                "{url} sent over 1 MiB, which no OpenID provider does. Check the issuer."
            )));
        }
    }
    Ok(response)
}

fn explain(url: &Url, error: &reqwest::Error) -> Error {
    let root = std::iter::successors(error.source(), |&cause| cause.source()).last();
    let cause = root.map_or_else(|| error.to_string(), ToString::to_string);
    let remedy = if cause.contains("certificate") {
        "If it uses a private CA, add that to this computer's trusted certificates"
    } else {
        "Check the issuer, the network and that the provider is running"
    };
    Error::failed(format!(
        "The provider at {} could not be reached ({cause}). {remedy}, then try again.",
        url.origin().ascii_serialization()
    ))
}
