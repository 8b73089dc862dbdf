//! `connect` and `disconnect`.

use switchboard_api::*;
use switchboard_host::client_config::{default_path, title};

use crate::{
    client::call,
    commands::{example, given, note_new_agent, one_of},
    exit::Exit,
    files::absolute,
    output::{self, Output, state, when},
};

/// Give an MCP client an endpoint, and write it into the client's own configuration
///
/// With no client, it lists them and shows which are installed. Connecting again replaces the old
/// endpoint.
#[derive(clap::Args)]
#[command(after_help = example("switchboard connect claude-code --queue review"))]
pub struct Connect {
    #[arg(value_parser = one_of::<ClientKind>(), ignore_case = true)]
    client: Option<ClientKind>,
    /// A queue that it works on; repeat for more
    #[arg(long = "queue", value_name = "QUEUE", requires = "client")]
    queues: Vec<Name>,
    /// A queue that it may dispatch to; repeat for more
    #[arg(long, value_name = "QUEUE", requires = "client")]
    send_to: Vec<Name>,
    /// How long the credential lasts, or `never` [default: 90d]
    #[arg(long, value_name = "DURATION", requires = "client")]
    expires: Option<Lifetime>,
}

/// Revoke a client's endpoint, and take it out of the client's configuration
#[derive(clap::Args)]
#[command(after_help = example("switchboard disconnect claude-code"))]
pub struct Disconnect {
    #[arg(value_parser = one_of::<ClientKind>(), ignore_case = true)]
    client: ClientKind,
}

impl Connect {
    pub async fn run(self, output: Output) -> Result<Exit> {
        let Self { client: Some(client), queues, send_to, expires } = self else {
            return list(output).await;
        };
        let (path, send_to) = (Some(absolute(&default_path(client)?)?), given(send_to));
        let connected = call(ConnectClient { client, queues, send_to, expires, path }).await?;
        note_new_agent(connected.agent_created, &connected.agent);
        let (title, path) = (title(client), &connected.path);
        if let Some(variable) = &connected.token_variable {
            output::remark(&format!(
                "{path} is in a git work tree, so it names the variable {variable} and holds no token."
            ));
        }
        output.show(&connected, |connected| {
            let mut lines = vec![format!("Connected {title} as {}, in {path}.", connected.slug)];
            lines.extend(connected.backup.iter().map(|copy| format!("The old file is {copy}.")));
            if let Some((variable, token)) =
                connected.token_variable.as_ref().zip(connected.token.as_ref())
            {
                lines.push(format!("Set this where {title} starts. It is shown only now:"));
                lines.push(format!("  {variable}={}", token.expose()));
            }
            lines.push(format!("Restart {title}, then ask it to work on its Switchboard todos."));
            lines.join("\n")
        })
    }
}

async fn list(output: Output) -> Result<Exit> {
    let header = ["client", "state", "last used", "file"];
    output.list(&call(ListClients {}).await?, "", header, |client| {
        let word = match (&client.slug, client.installed) {
            (Some(_), _) => "active",
            (None, true) => "installed",
            (None, false) => "not found",
        };
        [client.client.into(), state(word), when(client.last_used_at).into(), (&client.path).into()]
    })
}

impl Disconnect {
    pub async fn run(self, output: Output) -> Result<Exit> {
        output.show(&call(DisconnectClient { client: self.client }).await?, |client| {
            format!("Disconnected {}, and revoked its endpoint.", client.title)
        })
    }
}
