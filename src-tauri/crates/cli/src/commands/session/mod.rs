//! `login`, `logout` and `reset-owner`.

mod login;

use switchboard_api::*;

use super::example;
use crate::{
    client::call,
    exit::Exit,
    output::{self, Output},
};

#[derive(clap::Subcommand)]
pub enum Command {
    Login(login::Login),
    /// End your session. Agents, senders and queues work on
    #[command(after_help = example("switchboard logout"))]
    Logout,
    /// Recover from a lost provider: unlink the identity and revoke every credential
    ///
    /// This computer's account becomes the owner again. The todos stay.
    #[command(after_help = example("switchboard reset-owner --yes"))]
    ResetOwner {
        /// Do not ask first
        #[arg(long)]
        yes: bool,
    },
}

impl Command {
    pub async fn run(self, output: Output) -> Result<Exit> {
        let session = match self {
            Self::Login(login) => login.run().await?,
            Self::Logout => call(Logout {}).await?,
            Self::ResetOwner { yes } => {
                let question = "Unlink the owner's identity and revoke every endpoint, launcher, sender and webhook?";
                output::confirm(yes, question)?;
                call(ResetOwner {}).await?
            }
        };
        // The presets are for the window's form.
        output.show(&Session { presets: Vec::new(), ..session }, describe)
    }
}

fn describe(session: &Session) -> String {
    let name = &session.owner.name;
    match (&session.owner.issuer, session.expires_at) {
        (Some(issuer), Some(end)) => {
            format!("Signed in as {name} at {issuer}. The session ends {}.", output::when(end))
        }
        (Some(_), None) => "Signed out. Agents, senders and queues work on.".to_owned(),
        (None, _) => format!(
            "The owner is this computer's account, {name}, which is always signed in. To require a sign-in, run `switchboard login --issuer URL --client-id ID`."
        ),
    }
}
