//! The adapters in front of the core: HTTP, MCP and the owner's socket. They work out who is
//! calling and carry the answer back; the rules are all in the core.

mod control;
mod hooks;
mod http;
mod lan;
mod loopback;
mod mcp;
mod side;

use std::sync::Arc;

use switchboard_api::{Error, Result};
use switchboard_core::{App, Config, SystemClock};
use switchboard_host::{Home, control::ControlListener, variable};

use crate::http::{Connections, Site};

pub struct Options {
    pub home: Home,
    /// Wins over `$SWITCHBOARD_PORT`, which wins over the setting. 0 picks a free one.
    pub port: Option<u16>,
    /// Turns the LAN listener on at this address, for this run only.
    pub lan: Option<String>,
    /// There is a window, so the CLI needs its approval to grant power.
    pub approvals: bool,
}

pub struct Server {
    app: App,
    connections: Connections,
}

/// Starts serving the data folder. The error is `unavailable` if, and only if, the port is taken.
pub async fn start(options: Options) -> Result<Server> {
    let public_url = public_url()?;
    let config = Config {
        home: options.home.clone(),
        clock: Arc::new(SystemClock),
        approvals: options.approvals,
        ingress_tokens: variable("SWITCHBOARD_INGRESS_TOKENS").map(Into::into),
        public_base_url: public_url.as_ref().map(ToString::to_string),
    };
    let app = App::open(config).await.map_err(not_about_the_port)?;
    let server = Server { app, connections: Connections::new() };
    if let Err(error) = server.listen(options, public_url).await {
        server.close().await;
        return Err(error);
    }
    Ok(server)
}

impl Server {
    pub fn app(&self) -> &App {
        &self.app
    }

    async fn listen(&self, options: Options, public_url: Option<url::Url>) -> Result<()> {
        let app = &self.app;
        let port = match (options.port, variable("SWITCHBOARD_PORT")) {
            (Some(port), _) => port,
            (None, Some(typed)) => typed.parse().map_err(|_| {
                Error::invalid(format!(
                    "SWITCHBOARD_PORT is {typed:?}, which is not a port from 0 to 65535."
                ))
            })?,
            (None, None) => app.settings().await.map_err(not_about_the_port)?.port,
        };
        let (listeners, port) = loopback::bind(port)?;
        let socket = ControlListener::bind(app.home())?;
        app.start(format!("http://127.0.0.1:{port}")).await.map_err(not_about_the_port)?;

        let site = Site::loopback(port, public_url.clone()).serving(http::routes(app));
        for listener in listeners {
            self.connections.serve(listener, site.clone(), async |stream| Ok(stream));
        }
        let connections = self.connections.clone();
        app.start_webhooks(hooks::Door(connections.clone())).await.map_err(not_about_the_port)?;
        let machine = lan::Machine { connections, public_url };
        app.start_lan(machine, options.lan).await.map_err(not_about_the_port)?;
        self.connections.spawn(control::serve(app.clone(), socket, self.connections.clone()));
        tracing::info!("listening on {}, with data in {}", app.url(), app.home().path().display());
        if !app.ingress_enabled() {
            tracing::warn!(
                "ingress is DISABLED until there is a sender: add one with `switchboard sender add NAME`"
            );
        }
        Ok(())
    }

    /// Quits gracefully. Holders can still reach the server while it drains.
    pub async fn shutdown(&self) {
        tracing::info!("shutting down");
        self.app.drain().await;
        self.close().await;
    }

    async fn close(&self) {
        self.connections.close().await;
        self.app.close().await;
    }
}

fn not_about_the_port(error: Error) -> Error {
    match error.code {
        switchboard_api::ErrorCode::Unavailable => Error::failed(error.message),
        _ => error,
    }
}

/// A receipt repeats this URL to every sender, so it may hold nothing but a place.
fn public_url() -> Result<Option<url::Url>> {
    let Some(typed) = variable("PUBLIC_BASE_URL") else { return Ok(None) };
    let is_plain = |url: &url::Url| {
        matches!(url.scheme(), "http" | "https")
            && url.username().is_empty()
            && [url.password(), url.query(), url.fragment()] == [None; 3]
    };
    url::Url::parse(&typed).ok().filter(is_plain).map(Some).ok_or_else(|| {
        Error::invalid(
            "PUBLIC_BASE_URL must be a plain http(s) URL, such as https://desk.example:8443.",
        )
    })
}
