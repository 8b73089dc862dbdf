//! `endpoint`.

use switchboard_api::*;

use super::{example, given, note_new_agent, one_of, with_lan};
use crate::{
    client::call,
    exit::Exit,
    output::{Output, fields, state, when},
};

/// Give agents scoped MCP endpoints, and take them back
#[derive(clap::Subcommand)]
#[command(after_help = example("switchboard endpoint vend reviewer --queue review"))]
pub enum Command {
    /// Make an endpoint and show its credential, once
    #[command(after_help = example("switchboard endpoint vend reviewer --queue review --expires 30d"))]
    Vend {
        /// Registered if it is new
        agent: Name,
        #[command(flatten)]
        terms: Terms,
    },
    /// End an endpoint and make its successor. What is not given carries over
    #[command(after_help = example("switchboard endpoint replace reviewer-7kq2m9xd --queue review --queue docs"))]
    Replace {
        slug: String,
        #[command(flatten)]
        terms: Terms,
    },
    /// List endpoints
    #[command(after_help = example("switchboard endpoint list"))]
    List,
    /// Revoke an endpoint. Its todos go back to their queues
    #[command(after_help = example("switchboard endpoint revoke reviewer-7kq2m9xd"))]
    Revoke { slug: String },
}

#[derive(clap::Args)]
pub struct Terms {
    /// A queue that it works on; repeat for more
    #[arg(long = "queue", value_name = "QUEUE")]
    queues: Vec<Name>,
    /// A tool that it may call; repeat for more [default: all but dispatch]
    #[arg(long = "verb", value_name = "VERB", value_parser = one_of::<Verb>(), ignore_case = true)]
    verbs: Vec<Verb>,
    /// A queue that it may dispatch to; repeat for more
    #[arg(long, value_name = "QUEUE")]
    send_to: Vec<Name>,
    #[command(flatten)]
    bounds: Bounds,
}

#[derive(clap::Args)]
pub struct Bounds {
    /// How long the credential lasts, or `never` [default: 90d]
    #[arg(long, value_name = "DURATION")]
    pub expires: Option<Lifetime>,
    /// Requests a second; 0 lifts the limit [default: 1000, in bursts of 10000]
    #[arg(long, value_name = "N")]
    pub rate: Option<u32>,
}

impl From<Terms> for EndpointTerms {
    fn from(Terms { queues, verbs, send_to, bounds: Bounds { expires, rate } }: Terms) -> Self {
        Self { queues: given(queues), verbs: given(verbs), send_to: given(send_to), expires, rate }
    }
}

impl Command {
    pub async fn run(self, output: Output) -> Result<Exit> {
        match self {
            Self::Vend { agent, terms } => {
                reveal(output, call(VendEndpoint { agent, terms: terms.into() }).await?)
            }
            Self::Replace { slug, terms } => {
                reveal(output, call(ReplaceEndpoint { slug, terms: terms.into() }).await?)
            }
            Self::List => output.list(
                &call(ListEndpoints {}).await?,
                "No endpoints yet. Make one with `switchboard endpoint vend NAME --queue QUEUE`.",
                ["slug", "agent", "prefix", "state", "last used", "expires", "queues"],
                |Endpoint { slug, agent, credential, queues, .. }| {
                    let (used, expires) =
                        (when(credential.last_used_at), when(credential.expires_at));
                    [
                        slug.into(),
                        agent.into(),
                        (&credential.prefix).into(),
                        state(credential.state),
                        used.into(),
                        expires.into(),
                        listed(queues).into(),
                    ]
                },
            ),
            Self::Revoke { slug } => output
                .show(&call(RevokeEndpoint { slug }).await?, |endpoint| {
                    format!("Revoked {}.", endpoint.slug)
                }),
        }
    }
}

fn reveal(output: Output, vended: VendedEndpoint) -> Result<Exit> {
    note_new_agent(vended.agent_created, &vended.endpoint.agent);
    output.show(
        &vended,
        |VendedEndpoint {
             endpoint, token, mcp_json, mcp_json_env, token_variable, lan, ..
         }| {
            let shown = fields([
                ("Slug", (&endpoint.slug).into()),
                ("URL", (&endpoint.url).into()),
                ("Token", token.expose().into()),
                ("Scope", (&endpoint.credential.summary).into()),
                ("Expires", when(endpoint.credential.expires_at).into()),
            ])
            .then(format!("The token is shown only now. For the agent's .mcp.json:\n{mcp_json}"))
            .then(format!(
                "Or, safe to commit, with the token in {token_variable}:\n{mcp_json_env}"
            ));
            with_lan(shown, lan.as_ref())
        },
    )
}
