//! `sender` and `revoke-all`.

use switchboard_api::*;

use super::{endpoint::Bounds, example, given, one_of, with_lan};
use crate::{
    client::call,
    exit::Exit,
    output::{Output, confirm, fields, state, when},
};

/// Give scripts tokens for /ingress, and take them back
#[derive(clap::Subcommand)]
#[command(after_help = example("switchboard sender add ci"))]
pub enum Command {
    /// Make a token and show it, once
    #[command(after_help = example("switchboard sender add ci --channel review"))]
    Add {
        subject: Name,
        /// Pin it to this queue, whatever its requests say
        #[arg(long, value_name = "QUEUE")]
        channel: Option<Name>,
        /// What it may do; repeat for more [default: dispatch and runs:own]
        #[arg(long = "scope", value_name = "SCOPE", value_parser = one_of::<Scope>(), ignore_case = true)]
        scopes: Vec<Scope>,
        #[command(flatten)]
        bounds: Bounds,
    },
    /// List sender tokens
    #[command(after_help = example("switchboard sender list"))]
    List,
    /// Revoke a subject's tokens. What they sent is held if pending and stopped if claimed
    #[command(after_help = example("switchboard sender revoke ci"))]
    Revoke {
        subject: Name,
        /// Only the token that `sender list` shows with this prefix
        #[arg(long)]
        prefix: Option<String>,
    },
    /// List the requests that were turned away lately, with the reasons
    #[command(after_help = example("switchboard sender refusals"))]
    Refusals,
}

impl Command {
    pub async fn run(self, output: Output) -> Result<Exit> {
        match self {
            Self::Add { subject, channel, scopes, bounds: Bounds { expires, rate } } => {
                let added =
                    call(AddSender { subject, channel, scopes: given(scopes), expires, rate })
                        .await?;
                output.show(&added, |AddedSender { sender, token, curl, lan, .. }| {
                    let shown = fields([
                        ("Subject", (&sender.subject).into()),
                        ("Token", token.expose().into()),
                        ("Scope", (&sender.credential.summary).into()),
                        ("Expires", when(sender.credential.expires_at).into()),
                    ])
                    .then(format!("The token is shown only now. To try it:\n{curl}"));
                    with_lan(shown, lan.as_ref())
                })
            }
            Self::List => output.list(
                &call(ListSenders {}).await?,
                "No senders yet. Add one with `switchboard sender add NAME`.",
                ["subject", "prefix", "state", "channel", "last used", "expires", "scopes"],
                |Sender { subject, channel, scopes, credential, .. }| {
                    let (used, expires) =
                        (when(credential.last_used_at), when(credential.expires_at));
                    let channel = channel.as_deref().unwrap_or("any");
                    [
                        subject.into(),
                        (&credential.prefix).into(),
                        state(credential.state),
                        channel.into(),
                        used.into(),
                        expires.into(),
                        listed(scopes).into(),
                    ]
                },
            ),
            Self::Revoke { subject, prefix } => {
                let revoked = call(RevokeSender { subject: subject.clone(), prefix }).await?;
                output.show(&revoked, |revoked| {
                    format!("Revoked {} of {subject}.", counted(revoked.len() as u64, "token"))
                })
            }
            Self::Refusals => output.list(
                &call(ListRefusals {}).await?,
                "Nothing has been refused since the server started.",
                ["when", "route", "caller", "error", "message"],
                |Refusal { at, route, caller, error, message }| {
                    [
                        when(*at).into(),
                        route.into(),
                        caller.as_deref().unwrap_or("unknown").into(),
                        error.into(),
                        message.into(),
                    ]
                },
            ),
        }
    }
}

/// Revoke every endpoint, launcher, sender and webhook
#[derive(clap::Args)]
#[command(after_help = example("switchboard revoke-all --yes"))]
pub struct RevokeEverything {
    /// Do not ask first
    #[arg(long, short)]
    yes: bool,
}

impl RevokeEverything {
    pub async fn run(self, output: Output) -> Result<Exit> {
        confirm(self.yes, "Revoke every endpoint, launcher, sender and webhook?")?;
        output.show(&call(RevokeAll {}).await?, |revoked| {
            format!("Revoked {}.", counted(revoked.count, "grant"))
        })
    }
}
