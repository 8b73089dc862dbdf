//! What every credentialed route does before and after its own work.

use axum::{
    extract::Request,
    http::{HeaderName, HeaderValue, Method, header},
    response::Response,
};
use serde_json::json;
use switchboard_api::{Error, ErrorCode, Result, Secret};
use switchboard_core::{Actor, App};
use tracing::{Instrument, Span};

use super::response::{refusal, refusal_with_body};

/// The 405, unless the request uses this method.
pub fn wrong_method(request: &Request, method: Method) -> Option<Response> {
    if request.method() == method || (method == Method::GET && request.method() == Method::HEAD) {
        return None;
    }
    let mut response =
        refusal(&Error::new(ErrorCode::MethodNotAllowed, format!("Use {method} here.")));
    response.headers_mut().extend(
        HeaderValue::from_str(method.as_str()).ok().map(|allowed| (header::ALLOW, allowed)),
    );
    Some(response)
}

/// The header's text, if it is given. `Err` if it is given twice or is not text.
pub(super) fn single<'a>(request: &'a Request, name: &HeaderName) -> Result<Option<&'a str>, ()> {
    let mut values = request.headers().get_all(name).iter();
    match (values.next(), values.next()) {
        (value, None) => {
            value.map(|value| str::from_utf8(value.as_bytes()).map_err(drop)).transpose()
        }
        _ => Err(()),
    }
}

pub fn bearer(request: &Request) -> Result<Secret> {
    let mut words = single(request, &header::AUTHORIZATION)
        .ok()
        .flatten()
        .unwrap_or_default()
        .split_ascii_whitespace();
    match (words.next(), words.next(), words.next()) {
        (Some(scheme), Some(token), None) if scheme.eq_ignore_ascii_case("bearer") => {
            Ok(token.into())
        }
        _ => Err(Error::new(
            ErrorCode::Unauthorized,
            "Send one header `Authorization: Bearer <token>`, and check that the token is not empty.",
        )),
    }
}

pub fn request_span(actor: &Actor) -> Span {
    tracing::info_span!("request", caller = %actor.label())
}

/// Runs a route for its caller, under the request's span. A refusal is noted for the owner.
pub async fn answer(
    app: &App,
    route: &str,
    caller: Result<Actor>,
    work: impl AsyncFnOnce(&Actor) -> Result<Response>,
) -> Response {
    let outcome = match &caller {
        // Boxed, or this large future is copied at each layer on its way into hyper.
        Ok(actor) => Box::pin(work(actor)).instrument(request_span(actor)).await,
        Err(error) => Err(error.clone()),
    };
    outcome.unwrap_or_else(|error| {
        app.note_refusal(route, caller.as_ref().ok(), &error);
        if error.code == ErrorCode::Forbidden {
            return refusal_with_body(
                &error,
                &json!({"error": error.code, "code": "unauthorized", "message": error.message}),
            );
        }
        refusal(&error)
    })
}
