//! An MCP client for one endpoint, which outlives outages and restarts of the server.

use std::{sync::Arc, time::Duration};

use rmcp::{
    Peer, RoleClient, ServiceError,
    model::{ClientConfig, Implementation, ProtocolVersion},
    service::{ClientInitializeError, ClientLifecycleMode, ClientServiceExt, RunningService},
    transport::{
        DynamicTransportError, StreamableHttpClientTransport,
        streamable_http_client::{StreamableHttpClientTransportConfig, StreamableHttpError},
    },
};
use switchboard_api::{Error, ErrorCode, Result, Secret, shorten};
use switchboard_host::variable;
use tokio::sync::Mutex;
use url::Url;

use crate::remote;

/// Each running job keeps a wait open, beside its heartbeats.
const MOST_REQUESTS: usize = 256;

type Client = RunningService<RoleClient, ClientConfig>;

pub struct Link {
    url: Url,
    token: Secret,
    http: reqwest::Client,
    name: &'static str,
    client: Mutex<Option<Arc<Client>>>,
}

impl Link {
    /// Nothing is sent yet. `name` is what the owner sees as the endpoint's client.
    pub fn new(url: &str, name: &'static str) -> Result<Self> {
        let url = remote::parse_url(url)?;
        if !url.path().contains("/mcp/") {
            return Err(Error::invalid(
                "--url must be an endpoint's whole URL, which ends in /mcp/<slug>.",
            ));
        }
        let token = variable("SWITCHBOARD_TOKEN").ok_or_else(|| {
            Error::invalid(
                "Set SWITCHBOARD_TOKEN to the credential that `switchboard endpoint vend` showed.",
            )
        })?;
        let http = remote::client(&url)?;
        Ok(Self { url, token: token.into(), http, name, client: Mutex::default() })
    }

    /// Makes one request. A link that has gone silent counts as broken after `limit`.
    pub async fn request<T, F: Future<Output = Result<T, ServiceError>>>(
        &self,
        limit: Duration,
        send: impl FnOnce(Peer<RoleClient>) -> F,
    ) -> Result<Result<T, rmcp::ErrorData>> {
        let exchange = async {
            match send(self.client().await?.peer().clone()).await {
                Ok(answer) => Ok(Ok(answer)),
                Err(ServiceError::McpError(refusal)) => Ok(Err(refusal)),
                Err(ServiceError::TransportSend(cause)) => Err(self.explain(&cause)),
                Err(cause) => Err(Error::unavailable(format!("The connection broke: {cause}."))),
            }
        };
        tokio::time::timeout(limit, exchange).await.unwrap_or_else(|_| {
            Err(Error::unavailable(format!("{} did not answer in time.", self.server())))
        })
    }

    async fn client(&self) -> Result<Arc<Client>> {
        let mut client = self.client.lock().await;
        if let Some(open) = client.as_ref().filter(|client| !client.is_transport_closed()) {
            return Ok(open.clone());
        }
        let config = StreamableHttpClientTransportConfig::with_uri(self.url.as_str())
            .auth_header(self.token.expose())
            .max_concurrent_requests(MOST_REQUESTS);
        let transport = StreamableHttpClientTransport::with_client(self.http.clone(), config);
        let mut identity = ClientConfig::default();
        identity.client_info = Implementation::new(self.name, env!("CARGO_PKG_VERSION"));
        let preferred_versions = vec![ProtocolVersion::V_2026_07_28];
        let lifecycle = ClientLifecycleMode::Discover { preferred_versions };
        match identity.serve_with_lifecycle(transport, lifecycle).await {
            Ok(opened) => Ok(client.insert(Arc::new(opened)).clone()),
            Err(ClientInitializeError::TransportError { error, .. }) => Err(self.explain(&error)),
            Err(cause) => Err(self.stranger(&cause.to_string())),
        }
    }

    fn explain(&self, cause: &DynamicTransportError) -> Error {
        use StreamableHttpError::*;
        match cause.error.downcast_ref::<StreamableHttpError<reqwest::Error>>() {
            Some(Client(cause)) => remote::explain(&self.url, cause),
            Some(AuthRequired(_)) => Error::new(
                ErrorCode::Unauthorized,
                "The credential in SWITCHBOARD_TOKEN is unknown, revoked or expired. Ask the owner for a new one.",
            ),
            Some(UnexpectedServerResponse(text)) => {
                let body = text.split_once(": ").map_or("", |(_status, body)| body);
                serde_json::from_str(body).unwrap_or_else(|_| self.stranger(text))
            }
            Some(UnexpectedContentType(_)) => self.stranger("it is not JSON"),
            _ => {
                Error::unavailable(format!("{} cannot answer now: {}.", self.server(), cause.error))
            }
        }
    }

    fn stranger(&self, cause: &str) -> Error {
        Error::failed(format!(
            "{} did not answer as a Switchboard endpoint does ({}). Check --url.",
            self.server(),
            shorten(cause, 300)
        ))
    }

    fn server(&self) -> String {
        self.url.origin().ascii_serialization()
    }
}
