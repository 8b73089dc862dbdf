//! The HTTP routes that credentials open. No owner operation is among them.

mod body;
mod caller;
mod connections;
mod ingress;
mod response;
mod runs;
mod site;

use axum::{Router, extract::Request, http::Method, response::IntoResponse, routing::any};
pub(crate) use body::{read_bytes, read_text};
pub(crate) use caller::{answer, bearer, request_span, wrong_method};
pub(crate) use connections::{ACCEPT_RETRY, Connections};
pub(crate) use response::{json, refusal};
pub(crate) use site::Site;
use switchboard_api::Error;
use switchboard_core::App;

use crate::mcp;

pub(crate) fn routes(app: &App) -> Router {
    let healthy = any(async |request: Request| {
        wrong_method(&request, Method::GET).unwrap_or_else(|| "ok".into_response())
    });
    Router::new()
        .route("/", healthy.clone())
        .route("/healthz", healthy)
        .route("/ingress", any(ingress::submit))
        .route("/runs", any(runs::list))
        .route("/runs/{id}", any(runs::get))
        .route("/runs/{id}/stop", any(runs::stop))
        .route("/mcp/{slug}", any(mcp::serve))
        .fallback(async || refusal(&Error::not_found("There is nothing at this path. Scripts post to /ingress, and agents use /mcp/<slug>.")))
        .with_state(app.clone())
}
