//! The loopback listener that the browser comes back to. It lasts for one attempt.

use std::{io, net::Ipv4Addr, time::Duration};

use axum::{
    Router,
    extract::{Query, State},
    http::{StatusCode, header},
    response::{Html, IntoResponse, Response},
    routing::get,
};
use openidconnect::CsrfToken;
use serde::Deserialize;
use switchboard_api::{Error, Result};
use tokio::{
    net::TcpListener,
    sync::{mpsc, oneshot},
};
use tokio_util::sync::{CancellationToken, DropGuard};

/// An attempt that was just cancelled needs a moment to let go of the port.
const BIND_TRIES: u32 = 20;
const BIND_PAUSE: Duration = Duration::from_millis(25);

pub fn redirect_uri(port: u16) -> String {
    format!("http://127.0.0.1:{port}/callback")
}

/// What the provider sent the browser back with.
#[derive(Deserialize)]
pub struct Redirect {
    state: Option<String>,
    pub code: Option<String>,
    pub iss: Option<String>,
    pub error: Option<String>,
    pub error_description: Option<String>,
}

/// The browser's tab, which waits to be told how the sign-in ended.
pub struct Page(oneshot::Sender<Result<String>>);

impl Page {
    /// Takes the name of whoever is now signed in, or why nobody is.
    pub fn show(self, outcome: Result<String>) {
        let _ = self.0.send(outcome);
    }
}

pub struct Listener {
    pub redirect_uri: String,
    arrivals: mpsc::Receiver<(Redirect, Page)>,
    _serving: DropGuard,
}

#[derive(Clone)]
struct Expected {
    state: CsrfToken,
    arrivals: mpsc::Sender<(Redirect, Page)>,
}

impl Listener {
    pub async fn open(port: u16, state: CsrfToken) -> Result<Self> {
        let (socket, port) = bind(port).await.map_err(|cause| {
            Error::failed(format!(
                "The redirect port {port} cannot be used ({cause}). Close the program that has it, or choose another redirect port and register that at the provider."
            ))
        })?;
        let (sender, arrivals) = mpsc::channel(1);
        let routes = Router::new()
            .route("/callback", get(arrive))
            .with_state(Expected { state, arrivals: sender });
        let stop = CancellationToken::new();
        let server =
            axum::serve(socket, routes).with_graceful_shutdown(stop.clone().cancelled_owned());
        tokio::spawn(server.into_future());
        Ok(Self { redirect_uri: redirect_uri(port), arrivals, _serving: stop.drop_guard() })
    }

    /// The first request with the right state. Others are answered, and change nothing.
    pub async fn arrival(&mut self) -> (Redirect, Page) {
        match self.arrivals.recv().await {
            Some(arrival) => arrival,
            None => std::future::pending().await,
        }
    }
}

async fn bind(port: u16) -> io::Result<(TcpListener, u16)> {
    let mut tries = 1;
    loop {
        match TcpListener::bind((Ipv4Addr::LOCALHOST, port)).await {
            Ok(socket) => return socket.local_addr().map(|address| (socket, address.port())),
            Err(cause) if cause.kind() == io::ErrorKind::AddrInUse && tries < BIND_TRIES => {
                tries += 1;
                tokio::time::sleep(BIND_PAUSE).await;
            }
            Err(cause) => return Err(cause),
        }
    }
}

async fn arrive(State(expected): State<Expected>, Query(redirect): Query<Redirect>) -> Response {
    let (tell, told) = oneshot::channel();
    if redirect.state.clone().map(CsrfToken::new) == Some(expected.state) {
        let _ = expected.arrivals.try_send((redirect, Page(tell)));
    } else {
        drop(tell);
    }
    match told.await {
        Ok(Ok(name)) => {
            page(StatusCode::OK, "Signed in", &format!("Welcome, {name}. You can close this tab."))
        }
        Ok(Err(error)) => page(StatusCode::BAD_REQUEST, "Not signed in", &error.message),
        Err(_) => page(
            StatusCode::BAD_REQUEST,
            "This link is out of date",
            "It is not from the sign-in that Switchboard is waiting for. Start again from Switchboard.",
        ),
    }
}

fn page(status: StatusCode, title: &'static str, text: &str) -> Response {
    let text = text.replace('&', "&amp;").replace('<', "&lt;");
    let headers = [
        (header::CONTENT_SECURITY_POLICY, "default-src 'none'; style-src 'unsafe-inline'"),
        (header::CACHE_CONTROL, "no-store"),
        (header::CONNECTION, "close"),
    ];
    let html = format!(include_str!("page.html"), title = title, text = text);
    (status, headers, Html(html)).into_response()
}
