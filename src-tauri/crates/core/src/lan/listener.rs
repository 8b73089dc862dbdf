//! Keeping the listener open while networks come and go and the keyring locks and unlocks.

use std::{net::IpAddr, time::Duration};

use switchboard_api::*;
use tokio::{
    sync::oneshot,
    time::{sleep, timeout},
};

use super::{Listening, Network, SETTING, Saved, address, covers, key, plan::Plan};
use crate::{App, Permit};

const WATCH: Duration = Duration::from_secs(2);
/// How long the start waits for the listener. A locked keyring or a slow name takes longer.
const FIRST_TRY: Duration = Duration::from_millis(500);

/// The LAN is on, whether or not it is listening.
pub(super) struct On {
    saved: Saved,
    /// Kept once read, so that the listener can come back while the keyring is locked.
    key: Option<Secret>,
    open: Option<Open>,
}

struct Open {
    listening: Box<dyn Listening>,
    bound: Vec<IpAddr>,
    /// The machine's addresses at the last look. Until they change there is nothing to look up.
    surroundings: Vec<IpAddr>,
}

impl On {
    pub async fn close(&mut self) {
        if let Some(open) = self.open.take() {
            open.listening.close().await;
        }
    }

    async fn keep_open(&mut self, app: &App) -> Result<()> {
        let network = app.network()?;
        let surroundings = network.addresses();
        if self.open.as_ref().is_some_and(|open| open.surroundings == surroundings) {
            return Ok(());
        }
        let found = address::locate(network, &self.saved.host).await;
        if let Some(open) = self.open.as_mut().filter(|open| found.as_ref() == Ok(&open.bound)) {
            open.surroundings = surroundings;
            return Ok(());
        }
        self.close().await;
        let bound = found?;
        if self.key.is_none() {
            self.key = key::get(app, &self.saved.certificate).await?;
        }
        let key = self.key.clone().ok_or_else(key::gone)?;
        let listening =
            network.listen(app, &bound, self.saved.port, &self.saved.certificate.with(key))?;
        self.open = Some(Open { listening, bound, surroundings });
        Ok(())
    }

    fn view(&self, problem: Option<&Error>) -> Lan {
        let Saved { host, port, certificate, .. } = &self.saved;
        // A client checks the name in the URL against the certificate.
        let named = certificate.names.iter().find(|name| !name.contains('*'));
        let host = named.filter(|_| !covers(&certificate.names, host)).unwrap_or(host);
        Lan {
            url: address::url(host, *port),
            fingerprint: certificate.fingerprint.clone(),
            problem: problem.map(|error| error.message.clone()),
        }
    }
}

impl App {
    /// Listens where the owner last chose, or else at `address` for this run only.
    pub async fn start_lan(&self, network: impl Network, address: Option<String>) -> Result<()> {
        self.lan.network.get_or_init(|| Box::new(network));
        let saved: Option<Saved> = self.setting(SETTING).await?;
        let saved = match address {
            None => saved.filter(|saved| saved.on),
            Some(address) => {
                let (host, port) = address::parse(&address)?;
                // An address that has served before may only be away, as it is early in a boot.
                let known = saved.filter(|saved| {
                    port.is_none_or(|port| port == saved.port)
                        && (host == saved.host || covers(&saved.certificate.names, &host))
                });
                if known.is_none() {
                    let request =
                        LanOn { address, certificate: None, key: None, new_certificate: None };
                    return turn_on(self.clone(), Permit::system(), request, false).await.map(drop);
                }
                known.map(|saved| Saved { host, ..saved })
            }
        };
        let Some(saved) = saved else { return Ok(()) };
        let on = On { saved, key: None, open: None };
        let waiting =
            Error::unavailable("It is waiting for its key, or for its name to be looked up.");
        *self.lan.shown.lock() = Some(on.view(Some(&waiting)));
        *self.lan.on.lock().await = Some(on);
        let _ = timeout(FIRST_TRY, self.watch_lan()).await;
        Ok(())
    }

    /// Starts the one task that looks after the listener. The answer comes after its first look.
    fn watch_lan(&self) -> oneshot::Receiver<()> {
        let (looked, first_look) = oneshot::channel();
        self.lan.watching.get_or_init(|| {
            let app = self.clone();
            self.tasks.spawn(async move {
                let watching = async {
                    app.look_after_lan().await;
                    let _ = looked.send(());
                    loop {
                        sleep(WATCH).await;
                        app.look_after_lan().await;
                    }
                };
                app.closing.run_until_cancelled(watching).await;
            });
        });
        first_look
    }

    async fn look_after_lan(&self) {
        if let Some(on) = self.lan.on.lock().await.as_mut() {
            let outcome = on.keep_open(self).await;
            self.show_lan(Some(on.view(outcome.as_ref().err())));
        }
    }

    pub(super) fn show_lan(&self, lan: Option<Lan>) {
        if std::mem::replace(&mut *self.lan.shown.lock(), lan.clone()) == lan {
            return;
        }
        if let Some(Lan { url, problem: None, .. }) = lan {
            tracing::info!("listening for other machines on {url}");
        }
        self.announce(Topic::Settings);
    }
}

/// A failure leaves the LAN as it was. Unless `lasting`, so does the next start.
pub(super) async fn turn_on(
    app: App,
    permit: Permit,
    request: LanOn,
    lasting: bool,
) -> Result<Lan> {
    let mut current = app.lan.on.lock().await;
    let before: Option<Saved> = app.setting(SETTING).await?;
    let plan = Plan::new(&app, before.as_ref(), &request).await?;
    let outcome = carry_out(&app, &permit, plan, before, &mut current, lasting).await;
    drop(current);
    app.look_after_lan().await;
    drop(app.watch_lan());
    outcome
}

async fn carry_out(
    app: &App,
    permit: &Permit,
    plan: Plan,
    before: Option<Saved>,
    current: &mut Option<On>,
    lasting: bool,
) -> Result<Lan> {
    let Plan { host, addresses, port, certificate, key, is_new } = plan;
    let network = app.network()?;
    let mut open = None;
    if let Some(on) = current.as_mut().filter(|on| on.saved.port == port) {
        // The same listener is kept with its connections. Another would be in the way.
        open =
            on.open.take_if(|open| open.bound == addresses && on.saved.certificate == certificate);
        on.close().await;
    }
    let open = match open {
        Some(open) => open,
        None => Open {
            listening: network.listen(app, &addresses, port, &certificate.with(key.clone()))?,
            bound: addresses,
            surroundings: network.addresses(),
        },
    };
    let saved = Saved { on: true, host, port: open.listening.port(), certificate };
    let mut on = On { saved: saved.clone(), key: Some(key.clone()), open: Some(open) };
    let stored = match &before {
        _ if lasting => saved,
        Some(before) => Saved { on: before.on, host: before.host.clone(), ..saved },
        None => Saved { on: false, ..saved },
    };
    let lan = on.view(None);
    let new_key = is_new.then_some(&key);
    if let Err(error) = super::save(app, permit, before, stored, new_key, &lan).await {
        on.close().await;
        return Err(error);
    }
    if let Some(mut old) = current.replace(on) {
        old.close().await;
    }
    Ok(lan)
}
