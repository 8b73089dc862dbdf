//! `lan`.

use std::path::PathBuf;

use switchboard_api::*;

use crate::{
    client::call,
    commands::example,
    exit::Exit,
    files::read_text,
    output::{Output, Rendered, fields, warn},
};

/// Let agents and scripts on other machines in, over HTTPS
#[derive(clap::Subcommand)]
#[command(after_help = example("switchboard lan on 192.168.1.20"))]
pub enum Command {
    /// Listen on an address of this machine, now and after restarts
    #[command(after_help = example("switchboard lan on 192.168.1.20"))]
    On {
        /// An IP address or a name of this machine, with or without :PORT. 0.0.0.0 means all
        address: String,
        /// Use your own certificate chain, in PEM [default: the last one, or a self-signed one]
        #[arg(long, visible_alias = "cert", value_name = "FILE")]
        certificate: Option<PathBuf>,
        /// Its private key, in PEM, unless it is in the same file
        #[arg(long, value_name = "FILE", requires = "certificate")]
        key: Option<PathBuf>,
        /// Make a new self-signed certificate. Other machines then need its fingerprint
        #[arg(long, conflicts_with = "certificate")]
        new_certificate: bool,
    },
    /// Stop listening, and close the connections of other machines
    #[command(after_help = example("switchboard lan off"))]
    Off,
    /// Show the URL, the fingerprint and this machine's addresses
    #[command(visible_alias = "status", after_help = example("switchboard lan show"))]
    Show,
    /// Print the certificate, for clients that take a CA file
    #[command(visible_alias = "cert", after_help = example("switchboard lan certificate > switchboard.pem"))]
    Certificate,
}

impl Command {
    pub async fn run(self, output: Output) -> Result<Exit> {
        match self {
            Self::On { address, certificate, key, new_certificate } => {
                let request = LanOn {
                    address,
                    certificate: certificate.as_deref().map(read_text).transpose()?,
                    key: key.as_deref().map(read_text).transpose()?.map(Secret::from),
                    new_certificate: Some(new_certificate),
                };
                let before = call(GetLan {}).await?.certificate;
                let lan = call(request).await?;
                if before.is_some() && before != call(GetLan {}).await?.certificate {
                    warn("The certificate has changed. Give other machines the new fingerprint.");
                }
                output.show(&lan, |lan| {
                    describe(lan).then(
                        "`switchboard endpoint vend` and `switchboard sender add` now print a command to paste on the other machine.",
                    )
                })
            }
            Self::Off => output.show(&call(LanOff {}).await?, |_| "The LAN is off."),
            Self::Show => output.show(&call(GetLan {}).await?, |details| {
                let state = details.lan.as_ref().map_or_else(|| "The LAN is off.".into(), describe);
                state.then(match &details.addresses[..] {
                    [] => "This machine is on no network.".to_owned(),
                    addresses => format!("This machine's addresses: {}", listed(addresses)),
                })
            }),
            Self::Certificate => {
                let details = call(GetLan {}).await?;
                let pem = details.certificate.clone().ok_or_else(|| {
                    Error::not_found(
                        "There is no certificate yet. `switchboard lan on ADDRESS` makes one.",
                    )
                })?;
                output.show(&details, |_| pem)
            }
        }
    }
}

fn describe(lan: &Lan) -> Rendered {
    let problem = lan.problem.as_ref().map(|problem| ("Not listening", problem.into()));
    fields(
        [("URL", (&lan.url).into()), ("Fingerprint", (&lan.fingerprint).into())]
            .into_iter()
            .chain(problem),
    )
}
