//! Reading a request's body, within a size and a time.

use std::time::Duration;

use axum::{
    body::{Body, Bytes, HttpBody},
    http::{HeaderMap, header},
};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use switchboard_api::{
    Error, ErrorCode, Result, input,
    limits::{BODY_SECONDS, MIB},
};

pub async fn read_bytes(body: Body, limit: usize) -> Result<Bytes> {
    let too_large = || {
        Error::new(
            ErrorCode::TooLarge,
            format!("The body is over {} MiB. Send less, or a path to read.", limit / MIB),
        )
    };
    if body.size_hint().lower() > limit as u64 {
        return Err(too_large());
    }
    match tokio::time::timeout(
        Duration::from_secs(BODY_SECONDS),
        Limited::new(body, limit).collect(),
    )
    .await
    {
        Ok(Ok(collected)) => Ok(collected.to_bytes()),
        Ok(Err(cause)) if cause.is::<LengthLimitError>() => Err(too_large()),
        Ok(Err(_)) => {
            Err(Error::invalid("The body ended early or was badly framed. Send it again."))
        }
        Err(_) => Err(Error::new(
            ErrorCode::Timeout,
            format!("The body did not arrive within {BODY_SECONDS} s. Send it again."),
        )),
    }
}

/// The body as text. Of `Content-Type` only the charset matters: `curl -d` calls everything a form.
pub async fn read_text(headers: &HeaderMap, body: Body, limit: usize) -> Result<String> {
    if let Some(encoding) = headers.get(header::CONTENT_ENCODING).filter(|encoding| {
        *encoding != "identity" && !encoding.as_bytes().eq_ignore_ascii_case(b"utf-8")
    }) {
        return Err(Error::invalid(format!(
            "The Content-Encoding {encoding:?} is not supported. Send the body uncompressed."
        )));
    }
    let bytes = read_bytes(body, limit).await?;
    let media_type = headers
        .get(header::CONTENT_TYPE)
        .and_then(|value| value.to_str().ok()?.parse::<mime::Mime>().ok());
    let charset = media_type.as_ref().and_then(|media_type| media_type.get_param(mime::CHARSET));
    Ok(input::decode(&bytes, charset.map(|name| name.as_str()), "the body")?.into_owned())
}
