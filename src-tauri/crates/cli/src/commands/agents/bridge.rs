//! `bridge`.

use std::time::{Duration, Instant};

use rmcp::{
    ErrorData, Peer, RoleClient, RoleServer, ServerHandler, ServiceError, ServiceExt, model::*,
    service::RequestContext, transport::stdio,
};
use switchboard_api::{Error, ErrorCode, Result, limits::MAX_MCP_WAIT_SECONDS};

use super::link::Link;
use crate::{commands::example, exit::Exit, output};

const ANSWER_TIME: Duration = Duration::from_secs(MAX_MCP_WAIT_SECONDS + 8);
/// How long a call waits for a server that is restarting.
const PATIENCE: Duration = Duration::from_secs(8);
const RETRY: Duration = Duration::from_millis(200);

/// Serve an endpoint over stdin and stdout, for MCP clients that have no HTTP
///
/// The endpoint's credential comes from SWITCHBOARD_TOKEN. SWITCHBOARD_FINGERPRINT pins a LAN
/// server's certificate.
#[derive(clap::Args)]
#[command(after_help = example("switchboard bridge --url http://127.0.0.1:7373/mcp/reviewer-7kq2m9xd"))]
pub struct Bridge {
    /// The endpoint's URL
    #[arg(long)]
    url: String,
}

impl Bridge {
    pub async fn run(self) -> Result<Exit> {
        let link = Link::new(&self.url, "switchboard bridge")?;
        let instructions = match link.request(PATIENCE, async |peer| Ok(peer.peer_info())).await {
            Ok(info) => info.ok().flatten().and_then(|info| info.instructions.clone()),
            // The client may well have been started first.
            Err(error) if error.is_passing() => {
                output::warn(&error.message);
                None
            }
            Err(error) => return Err(error),
        };
        match (Relay { link, instructions }).serve(stdio()).await {
            Ok(serving) => drop(serving.waiting().await),
            Err(rmcp::service::ServerInitializeError::ConnectionClosed(_)) => {}
            Err(cause) => {
                return Err(Error::invalid(format!("The client did not speak MCP: {cause}.")));
            }
        }
        Ok(Exit::Done)
    }
}

struct Relay {
    link: Link,
    instructions: Option<String>,
}

type Answer<T> = Result<T, ErrorData>;
type Context = RequestContext<RoleServer>;

impl Relay {
    /// Only a request that never left is sent again: repeating a claim could take a second todo.
    async fn pass<T, F: Future<Output = Result<T, ServiceError>>>(
        &self,
        context: &Context,
        send: impl Fn(Peer<RoleClient>) -> F,
    ) -> Result<Answer<T>> {
        let began = Instant::now();
        let passing = async {
            loop {
                match self.link.request(ANSWER_TIME, &send).await {
                    Err(error)
                        if error.code == ErrorCode::NoServer && began.elapsed() < PATIENCE =>
                    {
                        tokio::time::sleep(RETRY).await;
                    }
                    answer => return answer,
                }
            }
        };
        let answer = context.ct.run_until_cancelled(passing).await;
        answer.unwrap_or_else(|| Err(Error::unavailable("The call was cancelled.")))
    }
}

fn internal(error: Error) -> ErrorData {
    ErrorData::internal_error(error.message, None)
}

impl ServerHandler for Relay {
    fn get_info(&self) -> ServerConfig {
        let capabilities = ServerCapabilities::builder().enable_tools().enable_resources().build();
        let mut config = ServerConfig::new(capabilities)
            .with_server_info(Implementation::new("switchboard", env!("CARGO_PKG_VERSION")));
        config.instructions = self.instructions.clone();
        config
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        context: Context,
    ) -> Answer<ListToolsResult> {
        let tools = self.pass(&context, |peer| async move { peer.list_all_tools().await });
        tools.await.map_err(internal)?.map(ListToolsResult::with_all_items)
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: Context,
    ) -> Answer<CallToolResponse> {
        let mut call = CallToolRequestParams::new(request.name);
        call.arguments = request.arguments;
        let result = self.pass(&context, |peer| {
            let call = call.clone();
            async move { peer.call_tool(call).await }
        });
        let result = result.await.unwrap_or_else(|error| {
            Ok(CallToolResult::error(vec![ContentBlock::text(error.for_agent())]))
        });
        result.map(Into::into)
    }

    async fn list_resources(
        &self,
        _: Option<PaginatedRequestParams>,
        context: Context,
    ) -> Answer<ListResourcesResult> {
        let resources = self.pass(&context, |peer| async move { peer.list_all_resources().await });
        resources.await.map_err(internal)?.map(ListResourcesResult::with_all_items)
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        context: Context,
    ) -> Answer<ReadResourceResponse> {
        let read = self.pass(&context, |peer| {
            let read = ReadResourceRequestParams::new(request.uri.clone());
            async move { peer.read_resource(read).await }
        });
        read.await.map_err(internal)?.map(Into::into)
    }
}
