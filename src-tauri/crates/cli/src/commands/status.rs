//! `status`.

use switchboard_api::*;

use super::example;
use crate::{
    client::call,
    exit::Exit,
    output::{Output, fields, state},
};

/// Show whether the server is running, and what needs you
#[derive(clap::Args)]
#[command(after_help = example("switchboard status"))]
pub struct Show {}

impl Show {
    pub async fn run(self, output: Output) -> Result<Exit> {
        let status = call(GetStatus {}).await?;
        let needs = if status.signed_in && status.attention > 0 && !output.json {
            call(ListAttention {}).await?
        } else {
            Vec::new()
        };
        output.show(&status, |status| {
            let owner = &status.owner;
            let through = owner
                .issuer
                .as_ref()
                .map_or("this computer's account".to_owned(), |issuer| issuer.clone());
            let session = if status.signed_in { "" } else { ", signed out" };
            let secrets = match status.secrets {
                SecretStorage::Keyring => "in the OS keyring",
                SecretStorage::Files => "in owner-only files, since this machine has no keyring",
                SecretStorage::Waiting => "in the OS keyring, which is locked or not answering",
            };
            let mut lines = vec![
                ("Status", (&status.headline).into()),
                ("URL", (&status.url).into()),
                ("Ingress", state(status.ingress)),
                ("Owner", format!("{} ({through}){session}", owner.name).into()),
                ("Data", (&status.home).into()),
                ("Secrets", secrets.into()),
                ("LAN", status.lan.as_ref().map_or("off", |lan| &lan.url).into()),
            ];
            lines.extend(status.lan.as_ref().map(|lan| ("Fingerprint", (&lan.fingerprint).into())));
            lines.extend(needs.iter().map(|need| ("Needs you", (&need.message).into())));
            fields(lines)
        })
    }
}
