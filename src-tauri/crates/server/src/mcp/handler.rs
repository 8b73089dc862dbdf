//! The MCP server that one endpoint sees.

use std::borrow::Cow;

use percent_encoding::{CONTROLS, percent_decode_str, utf8_percent_encode};
use rmcp::{
    ErrorData, RoleServer, ServerHandler,
    model::*,
    service::{RequestContext, SubscriptionContext},
};
use serde_json::json;
use switchboard_api::{Name, Queue, Verb};
use switchboard_core::{Actor, App};
use tracing::{Instrument, Span};

use super::{tools, verbs};

const QUEUE_URI: &str = "switchboard://queues/";
pub const REVISIONS: &[ProtocolVersion] = &[
    ProtocolVersion::V_2025_03_26,
    ProtocolVersion::V_2025_06_18,
    ProtocolVersion::V_2025_11_25,
    ProtocolVersion::V_2026_07_28,
];

type Answer<T> = Result<T, ErrorData>;
type Context = RequestContext<RoleServer>;

#[derive(Clone)]
pub struct Handler {
    pub app: App,
    pub actor: Actor,
    /// rmcp runs the handler in a task of its own, outside the request's span.
    pub span: Span,
}

pub fn note_client(app: &App, actor: &Actor, client: Option<&Implementation>) {
    if let Some(client) = client {
        app.note_client(actor, format!("{} {}", client.name, client.version).trim());
    }
}

impl Handler {
    /// The granted queue that a URI names.
    fn queue_at(&self, uri: &str) -> Option<Queue> {
        let name: Name =
            percent_decode_str(uri.strip_prefix(QUEUE_URI)?).decode_utf8().ok()?.parse().ok()?;
        self.app.granted_queues(&self.actor).into_iter().find(|queue| queue.name == name)
    }
}

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        let capabilities = ServerCapabilities::builder()
            .enable_tools()
            .enable_resources()
            .enable_resources_subscribe()
            .build();
        ServerConfig::new(capabilities)
            .with_server_info(Implementation::new("switchboard", env!("CARGO_PKG_VERSION")))
            .with_instructions(tools::INSTRUCTIONS)
    }

    fn supported_protocol_versions(&self) -> Cow<'static, [ProtocolVersion]> {
        Cow::Borrowed(REVISIONS)
    }

    async fn initialize(
        &self,
        request: InitializeRequestParams,
        _: Context,
    ) -> Answer<InitializeResult> {
        note_client(&self.app, &self.actor, Some(&request.client_info));
        let mut result = self.negotiate_initialize(&request)?;
        // These revisions subscribe over a session's stream, and there are no sessions.
        result.capabilities.resources.iter_mut().for_each(|resources| resources.subscribe = None);
        Ok(result)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        context: Context,
    ) -> Answer<ListToolsResult> {
        note_client(&self.app, &self.actor, context.meta.client_info().as_ref());
        Ok(ListToolsResult::with_all_items(tools::offered(|verb| {
            self.app.offers(&self.actor, verb)
        })))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: Context,
    ) -> Answer<CallToolResponse> {
        note_client(&self.app, &self.actor, context.meta.client_info().as_ref());
        let verb: Verb = request.name.parse().map_err(|_| {
            ErrorData::invalid_params("There is no such tool. See tools/list.", None)
        })?;
        // Boxed, since rmcp copies this future several times on its way into a task.
        let call = Box::pin(verbs::call(
            &self.app,
            &self.actor,
            verb,
            request.arguments.unwrap_or_default(),
        ));
        // A client that has gone must not be handed a todo.
        let result = context.ct.run_until_cancelled(call.instrument(self.span.clone())).await;
        Ok(result.ok_or_else(|| ErrorData::internal_error("The client hung up.", None))?.into())
    }

    async fn list_resources(
        &self,
        _: Option<PaginatedRequestParams>,
        _: Context,
    ) -> Answer<ListResourcesResult> {
        let resource = |queue: Queue| {
            let uri = format!("{QUEUE_URI}{}", utf8_percent_encode(&queue.name, CONTROLS));
            Resource::new(uri, queue.name.as_str()).with_mime_type("application/json")
        };
        Ok(ListResourcesResult::with_all_items(
            self.app.granted_queues(&self.actor).into_iter().map(resource).collect(),
        ))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        _: Context,
    ) -> Answer<ReadResourceResponse> {
        let unknown = || {
            ErrorData::resource_not_found(
                "No queue of this endpoint has that URI.",
                Some(json!({"uri": request.uri})),
            )
        };
        let queue = self.queue_at(&request.uri).ok_or_else(unknown)?;
        let text = json!({"name": queue.name, "health": queue.health, "pending": queue.pending, "claimed": queue.claimed});
        let contents = ResourceContents::text(text.to_string(), request.uri)
            .with_mime_type("application/json");
        Ok(ReadResourceResult::new(vec![contents]).into())
    }

    fn accepted_subscription_filter(
        &self,
        requested: &SubscriptionFilter,
    ) -> Option<SubscriptionFilter> {
        let mut accepted = SubscriptionFilter::new();
        accepted.resource_subscriptions = requested.resource_subscriptions.as_ref().map(|uris| {
            uris.iter()
                .take(switchboard_api::limits::QUEUES)
                .filter(|uri| self.queue_at(uri).is_some())
                .cloned()
                .collect()
        });
        Some(accepted)
    }

    async fn listen(&self, context: SubscriptionContext) -> Answer<()> {
        let uris = context.accepted().resource_subscriptions.iter().flatten();
        let subscribed: Vec<_> =
            uris.filter_map(|uri| Some((self.queue_at(uri)?.name, uri))).collect();
        let queues = subscribed.iter().map(|(queue, _)| queue.clone()).collect();
        let Ok(mut doorbell) = self.app.doorbell(&self.actor, queues) else { return Ok(()) };
        let ringing = async {
            while let Some(rung) = doorbell.next().await
                && let Some((_, uri)) = subscribed.iter().find(|(queue, _)| *queue == rung)
                && context.sink().notify_resource_updated(*uri).await.is_ok()
            {}
        };
        tokio::select! {
            () = ringing => {}
            () = context.cancelled() => {}
        }
        Ok(())
    }
}
