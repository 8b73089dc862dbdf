//! The owner's socket. Whoever can open it is the owner, at the CLI.

use switchboard_core::{Actor, App, Surface};
use switchboard_host::control::{Connection, ControlListener};
use tracing::Instrument;

use crate::http::{ACCEPT_RETRY, Connections, request_span};

pub async fn serve(app: App, listener: ControlListener, connections: Connections) {
    while let Some(accepted) = connections.until_closed(listener.accept()).await {
        match accepted {
            Ok(connection) => connections.spawn(answer(app.clone(), connection)),
            Err(_) => tokio::time::sleep(ACCEPT_RETRY).await,
        }
    }
}

async fn answer(app: App, mut connection: Connection) {
    let actor = Actor::Owner(Surface::Cli { pid: connection.peer() });
    let answer = match connection.request().await {
        Err(error) => Err(error),
        Ok(request) => tokio::select! {
            biased;
            () = connection.abandoned() => return,
            answer = app.call_json(&actor, &request.operation, &request.input).instrument(request_span(&actor)) => answer,
        },
    };
    let _ = connection.send(&answer).await;
}
