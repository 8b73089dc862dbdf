//! Answers and errors as HTTP.

use axum::{
    http::{HeaderValue, StatusCode, header},
    response::Response,
};
use serde::Serialize;
use switchboard_api::{Error, ErrorCode};

pub fn json(status: StatusCode, body: &impl Serialize) -> Response {
    let mut response = Response::new(serde_json::to_vec(body).unwrap_or_default().into());
    *response.status_mut() = status;
    // Without the charset, Windows PowerShell reads the reply as Latin-1.
    response
        .headers_mut()
        .insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json; charset=utf-8"));
    response
}

pub fn refusal(error: &Error) -> Response {
    refusal_with_body(error, error)
}

pub(super) fn refusal_with_body(error: &Error, body: &impl Serialize) -> Response {
    let (status, extra) = match error.code {
        ErrorCode::Invalid => (StatusCode::BAD_REQUEST, None),
        ErrorCode::Unauthorized => {
            (StatusCode::UNAUTHORIZED, Some((header::WWW_AUTHENTICATE, "Bearer")))
        }
        ErrorCode::Forbidden => (StatusCode::FORBIDDEN, None),
        ErrorCode::NotFound => (StatusCode::NOT_FOUND, None),
        ErrorCode::MethodNotAllowed => (StatusCode::METHOD_NOT_ALLOWED, None),
        ErrorCode::Timeout => (StatusCode::REQUEST_TIMEOUT, Some((header::CONNECTION, "close"))),
        ErrorCode::Conflict | ErrorCode::LeaseLost => (StatusCode::CONFLICT, None),
        ErrorCode::TooLarge => (StatusCode::PAYLOAD_TOO_LARGE, Some((header::CONNECTION, "close"))),
        ErrorCode::RateLimited => (StatusCode::TOO_MANY_REQUESTS, Some((header::RETRY_AFTER, "1"))),
        ErrorCode::QueueFull => (StatusCode::TOO_MANY_REQUESTS, Some((header::RETRY_AFTER, "5"))),
        ErrorCode::Disabled => (StatusCode::SERVICE_UNAVAILABLE, None),
        ErrorCode::Unavailable | ErrorCode::Failed | ErrorCode::NoServer => {
            (StatusCode::SERVICE_UNAVAILABLE, Some((header::RETRY_AFTER, "5")))
        }
    };
    let mut response = json(status, body);
    response
        .headers_mut()
        .extend(extra.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
