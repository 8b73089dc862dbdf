//! Answering a well-formed tool call on its connection's own task. rmcp's transport starts several
//! tasks and channels for each request, which cost more time and memory than the call does.
//!
//! Nothing is refused here. Whatever is in the least unusual goes to the transport, which has the rules.

use axum::{
    http::{HeaderMap, HeaderValue, StatusCode, header},
    response::Response,
};
use rmcp::{
    model::*,
    transport::common::http_header::{
        HEADER_MCP_METHOD, HEADER_MCP_NAME, HEADER_MCP_PROTOCOL_VERSION, JSON_MIME_TYPE,
    },
};
use serde::Deserialize;
use switchboard_api::{Verb, input};
use switchboard_core::{Actor, App};

use super::{
    handler::{REVISIONS, note_client},
    verbs,
};
use crate::http::json;

const MODERN: ProtocolVersion = ProtocolVersion::V_2026_07_28;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Message {
    jsonrpc: JsonRpcVersion2_0,
    id: RequestId,
    method: CallToolRequestMethod,
    params: input::Object<CallToolRequestParams>,
}

pub struct ToolCall {
    message: Message,
    verb: Verb,
    is_modern: bool,
}

impl ToolCall {
    pub fn recognise(headers: &HeaderMap, text: &str) -> Option<Self> {
        let input::Object::<Message>(message) = serde_json::from_str(text).ok()?;
        let CallToolRequestParams { name, meta, .. } = &message.params.0;
        let says = |header: &str, value: &str| headers.get(header).is_some_and(|own| own == value);
        let names_revision =
            |revision: &ProtocolVersion| says(HEADER_MCP_PROTOCOL_VERSION, revision.as_str());
        let is_modern = names_revision(&MODERN);
        let is_well_formed =
            match meta.as_ref().and_then(|meta| Some((meta, meta.protocol_version()?))) {
                Some((meta, revision)) => {
                    is_modern
                        && revision == MODERN
                        && meta.missing_required_keys(&MODERN).is_empty()
                        && says(HEADER_MCP_METHOD, message.method.as_str())
                        && says(HEADER_MCP_NAME, name)
                }
                None if headers.contains_key(HEADER_MCP_PROTOCOL_VERSION) => {
                    !is_modern && REVISIONS.iter().any(names_revision)
                }
                None => true,
            };
        let repeats_a_header = headers.len() > headers.keys_len();
        let verb = name.parse().ok().filter(|_| is_well_formed && !repeats_a_header)?;
        Some(Self { message, verb, is_modern })
    }

    pub async fn answer(self, app: &App, actor: &Actor) -> Response {
        let Message { jsonrpc, id, params: input::Object(params), .. } = self.message;
        note_client(app, actor, params.meta.and_then(|meta| meta.client_info()).as_ref());
        let result = verbs::call(app, actor, self.verb, params.arguments.unwrap_or_default()).await;
        let mut result = ServerResult::CallToolResult(result);
        if !self.is_modern {
            result.strip_result_type_for_legacy_peer();
        }
        let mut response = json(StatusCode::OK, &JsonRpcResponse { jsonrpc, id, result });
        response
            .headers_mut()
            .insert(header::CONTENT_TYPE, HeaderValue::from_static(JSON_MIME_TYPE));
        response
    }
}
