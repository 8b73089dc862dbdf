//! `agent`.

use switchboard_api::*;

use super::example;
use crate::{
    client::call,
    exit::Exit,
    output::{Output, when},
};

/// Register the names that endpoints are vended to
#[derive(clap::Subcommand)]
#[command(after_help = example("switchboard agent list"))]
pub enum Command {
    /// Register an agent. It can do nothing until it has an endpoint
    #[command(after_help = example("switchboard agent add reviewer"))]
    Add { name: Name },
    /// List agents
    #[command(after_help = example("switchboard agent list"))]
    List,
    /// Remove an agent and revoke its endpoints. Its history stays
    #[command(after_help = example("switchboard agent remove reviewer"))]
    Remove { name: Name },
}

impl Command {
    pub async fn run(self, output: Output) -> Result<Exit> {
        match self {
            Self::Add { name } => output.show(&call(AddAgent { name }).await?, |agent| {
                format!("Registered {}.", agent.name)
            }),
            Self::List => output.list(
                &call(ListAgents {}).await?,
                "No agents yet. Add one with `switchboard endpoint vend NAME --queue QUEUE`.",
                ["agent", "endpoints", "registered"],
                |agent| {
                    [(&agent.name).into(), agent.endpoints.into(), when(agent.created_at).into()]
                },
            ),
            Self::Remove { name } => output.show(&call(RemoveAgent { name }).await?, |agent| {
                format!("Removed {} and revoked its endpoints.", agent.name)
            }),
        }
    }
}
