//! `/mcp/<slug>`: Streamable HTTP through rmcp, with no sessions and JSON responses.

mod direct;
mod fit;
mod handler;
mod paging;
mod tools;
mod verbs;

use std::sync::{Arc, LazyLock};

use axum::{
    body::{Body, Bytes},
    extract::{Request, State},
    http::{HeaderValue, Method, StatusCode, header, request::Parts},
    response::{IntoResponse, Response},
};
use http_body_util::Full;
use rmcp::transport::{
    StreamableHttpServerConfig, StreamableHttpService,
    streamable_http_server::session::never::NeverSessionManager,
};
use serde_json::value::RawValue;
use switchboard_api::{Error, Result, limits::MCP_BODY_BYTES};
use switchboard_core::{Actor, App};
use tracing::Span;

use self::{direct::ToolCall, handler::Handler};
use crate::http::{answer, bearer, json, read_bytes, read_text, wrong_method};

/// The one revision that has batches, and what a request with no version header means.
const BATCHING_REVISION: &str = "2025-03-26";
const BATCH_MESSAGES: usize = 32;

// `Site` has checked Host and Origin, and `read_text` the size.
static CONFIG: LazyLock<StreamableHttpServerConfig> = LazyLock::new(|| {
    StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .disable_allowed_hosts()
        .disable_allowed_origins()
        .with_max_request_body_bytes(usize::MAX)
});

pub async fn serve(State(app): State<App>, request: Request) -> Response {
    let slug = request.uri().path().trim_start_matches("/mcp/");
    let caller = bearer(&request).and_then(|token| app.authenticate_endpoint(&token, slug));
    answer(&app, "/mcp", caller, async |actor| {
        if let Some(refusal) = wrong_method(&request, Method::POST) {
            return Ok(refusal);
        }
        app.check_rate(actor)?;
        let (mut head, body) = request.into_parts();
        let text = read_text(&head.headers, body, MCP_BODY_BYTES).await?;
        if let Some(call) = ToolCall::recognise(&head.headers, &text) {
            // The headers share the connection's buffer, which a long wait should not pin.
            drop((head, text));
            return Ok(call.answer(&app, actor).await);
        }
        head.headers.remove(header::AUTHORIZATION);
        // So that plain curl works, as it does on the other routes.
        head.headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("application/json"));
        head.headers.insert(
            header::ACCEPT,
            HeaderValue::from_static("application/json, text/event-stream"),
        );
        let may_batch = head
            .headers
            .get("mcp-protocol-version")
            .is_none_or(|revision| revision == BATCHING_REVISION);
        if may_batch && text.trim_start().starts_with('[') {
            return Box::pin(batch(&app, actor, head, &text)).await;
        }
        Ok(Box::pin(exchange(&app, actor, head, text.into())).await)
    })
    .await
}

/// A service for this one request, so that the handler is built around its caller.
async fn exchange(app: &App, actor: &Actor, head: Parts, message: Bytes) -> Response {
    let handler = Handler { app: app.clone(), actor: actor.clone(), span: Span::current() };
    let service = StreamableHttpService::new(
        move || Ok(handler.clone()),
        Arc::new(NeverSessionManager::default()),
        CONFIG.clone(),
    );
    service.handle(Request::from_parts(head, Full::new(message))).await.map(Body::new)
}

/// rmcp takes one message at a time, so a batch is taken apart and its answers are gathered.
async fn batch(app: &App, actor: &Actor, head: Parts, text: &str) -> Result<Response> {
    let messages = serde_json::from_str::<Vec<&RawValue>>(text)
        .ok()
        .filter(|messages| (1..=BATCH_MESSAGES).contains(&messages.len()));
    let messages = messages.ok_or_else(|| {
        Error::invalid(format!("A batch is a JSON array of 1 to {BATCH_MESSAGES} messages."))
    })?;
    messages.iter().skip(1).try_for_each(|_| app.check_rate(actor))?;
    // One after another, since a later message may depend on an earlier one.
    let mut answers = Vec::new();
    for message in messages {
        let response = exchange(app, actor, head.clone(), message.get().to_owned().into()).await;
        answers.push(read_bytes(response.into_body(), MCP_BODY_BYTES).await.unwrap_or_default());
    }
    // A notification has no answer.
    let answers: Vec<&RawValue> =
        answers.iter().filter_map(|answer| serde_json::from_slice(answer).ok()).collect();
    Ok(if answers.is_empty() {
        StatusCode::ACCEPTED.into_response()
    } else {
        json(StatusCode::OK, &answers)
    })
}
