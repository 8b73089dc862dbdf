//! The issuer, and what it says about itself.

use openidconnect::core::CoreProviderMetadata;
use switchboard_api::{Error, Result};
use url::Url;

use crate::http;

const WELL_KNOWN: &str = "/.well-known/openid-configuration";

/// The issuer as typed, less stray spaces and the discovery path that is often pasted with it. A
/// final slash is part of an issuer's name, and is left as it is.
pub fn check_issuer(typed: &str) -> Result<&str> {
    let issuer = typed.trim().trim_end_matches(WELL_KNOWN);
    configuration_url(issuer).map(|_| issuer)
}

fn configuration_url(issuer: &str) -> Result<Url> {
    let url = Url::parse(&format!("{}{WELL_KNOWN}", issuer.trim_end_matches('/'))).ok();
    let plain = |url: &Url| {
        issuer.contains("://")
            && matches!(url.scheme(), "http" | "https")
            && url.path().ends_with(WELL_KNOWN)
            && url.username().is_empty()
            && url.password().is_none()
    };
    let url = url.filter(plain).ok_or_else(|| {
        Error::invalid("The issuer must be a plain URL such as https://id.example.com. Copy it from the provider's settings.")
    })?;
    if !switchboard_api::is_private(&url) {
        return Err(Error::invalid(format!(
            "The issuer {issuer} is not encrypted. Use https, or http only on this computer's loopback address."
        )));
    }
    Ok(url)
}

/// The keys are left out: they are fetched along with the token, in case they rotate meanwhile.
pub async fn discover(issuer: &str) -> Result<CoreProviderMetadata> {
    let metadata: CoreProviderMetadata =
        http::document(&configuration_url(issuer)?, "configuration").await?;
    let found = metadata.issuer().as_str();
    if found != issuer {
        let remedy = if found.contains("{tenantid}") {
            "Use the issuer of your own tenant, which has its ID in it."
        } else if found.trim_end_matches('/') == issuer.trim_end_matches('/') {
            "The final slash counts, so give the issuer exactly as the provider does."
        } else {
            "If that is the provider you mean, give that as the issuer."
        };
        return Err(Error::invalid(format!(
            "The provider's issuer is {found:?}, not {issuer:?}. {remedy}"
        )));
    }
    // This one is opened by the browser, which would follow any scheme.
    http::require_private(metadata.authorization_endpoint().url())?;
    Ok(metadata)
}
