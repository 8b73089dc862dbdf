//! The OpenID Connect authorization-code flow for a native app: PKCE, state and nonce, in the
//! system browser, back to a loopback port. It says who signed in, and keeps no token.

mod callback;
mod discovery;
mod flow;
mod http;
mod token;

pub use callback::{Page, redirect_uri};
pub use discovery::check_issuer;
pub use flow::{Flow, Registration};
pub use token::Identity;
