//! What to register at the well-known providers.

use switchboard_api::ProviderPreset;

/// Begins each part of a preset's issuer that the owner must fill in.
pub(super) const BLANK: &str = "YOUR-";

pub(super) fn all() -> Vec<ProviderPreset> {
    let preset = |name: &str, issuer: &str, instructions: &str| ProviderPreset {
        name: name.to_owned(),
        issuer: issuer.to_owned(),
        instructions: instructions.to_owned(),
        needs_secret: false,
    };
    vec![
        ProviderPreset {
            needs_secret: true,
            ..preset(
                "Google",
                "https://accounts.google.com",
                "In the Google Cloud console, create an OAuth client of the type Desktop app, and copy its ID and its secret. That type has no redirect URI to register.",
            )
        },
        preset(
            "Microsoft Entra",
            "https://login.microsoftonline.com/YOUR-TENANT-ID/v2.0",
            "Register an app with the platform Mobile and desktop applications, and add the redirect URI (in the manifest, if the form refuses it). The issuer takes the tenant's ID, not its name or \"common\".",
        ),
        preset(
            "Okta",
            "https://YOUR-ORG.okta.com",
            "Create an OIDC app integration of the type Native Application, add the sign-in redirect URI, and assign yourself to it.",
        ),
        preset(
            "Auth0",
            "https://YOUR-TENANT.auth0.com/",
            "Create a Native application and add the redirect URI to Allowed Callback URLs. The issuer is its Domain, with a final slash.",
        ),
        preset(
            "Keycloak",
            "https://YOUR-HOST/realms/YOUR-REALM",
            "Create an OpenID Connect client with Standard flow on and Client authentication off, and add the redirect URI to Valid redirect URIs.",
        ),
        preset(
            "Authentik",
            "https://YOUR-HOST/application/o/YOUR-APP-SLUG/",
            "Create an application with an OAuth2/OpenID provider of the client type Public, and add the redirect URI. Choose a signing key, and no encryption key.",
        ),
        preset(
            "Pocket ID",
            "https://YOUR-HOST",
            "Add an OIDC client, turn on Public Client, and add the redirect URI as a callback URL.",
        ),
        preset(
            "Zitadel",
            "https://YOUR-INSTANCE.zitadel.cloud",
            "In a project, create an application of the type Native with PKCE, and add the redirect URI.",
        ),
    ]
}
