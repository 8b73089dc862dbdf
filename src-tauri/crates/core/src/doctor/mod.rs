//! The doctor: what is wrong, and how to put it right.

mod clients;
mod round_trip;

use switchboard_api::*;

use crate::{App, Handle, Permit, launcher};

fn ok(name: impl Into<String>, detail: impl Into<String>) -> Check {
    Check { name: name.into(), verdict: Verdict::Ok, detail: detail.into(), fix: None }
}

fn warning(name: impl Into<String>, detail: impl Into<String>, fix: impl Into<String>) -> Check {
    Check { verdict: Verdict::Warning, fix: Some(fix.into()), ..ok(name, detail) }
}

fn problem(name: impl Into<String>, detail: impl Into<String>, fix: impl Into<String>) -> Check {
    Check { verdict: Verdict::Problem, ..warning(name, detail, fix) }
}

impl Handle for RunDoctor {
    async fn handle(self, app: &App, permit: Permit) -> Result<Vec<Check>> {
        let version = env!("CARGO_PKG_VERSION");
        let mut checks = vec![
            ok("Server", format!("Version {version} is listening on {}.", app.url())),
            store(app).await,
            keyring(app.secret_storage().await),
            round_trip::check(app, permit).await,
        ];
        checks.extend(clients::check_all(app).await);
        checks.extend(launcher::all(app).iter().map(|worker| check_launcher(worker)));
        checks.extend(app.queue_views().iter().map(|queue| check_queue(app, queue)));
        checks.extend(app.attention().into_iter().filter_map(other_attention));
        Ok(checks)
    }
}

async fn store(app: &App) -> Check {
    let trouble = app.check_store().await.err().map(|error| error.message);
    match trouble.or_else(|| app.store.problem()) {
        None => ok("Store", format!("Every page of {} is sound.", app.home().database().display())),
        Some(trouble) => problem(
            "Store",
            trouble,
            "Make room on its disk. If it is damaged, quit and put a backup in its place.",
        ),
    }
}

fn keyring(storage: SecretStorage) -> Check {
    match storage {
        SecretStorage::Keyring => ok("Keyring", "Secrets are kept in the system's keyring."),
        SecretStorage::Files => warning(
            "Keyring",
            "There is no keyring, so secrets are kept in files that only you can read.",
            "That is usual on a server. On a desktop, install GNOME Keyring or KWallet.",
        ),
        SecretStorage::Waiting => {
            problem("Keyring", "The keyring is locked, or is not answering.", "Unlock it.")
        }
    }
}

fn check_launcher(worker: &launcher::Worker) -> Check {
    let agent = launcher::view(worker).agent;
    let name = format!("Launcher {agent}");
    match (worker.plan.check(), worker.pause()) {
        (Err(gone), _) => problem(
            name,
            gone.message,
            format!("To add it again, first run `switchboard launcher remove {agent}`."),
        ),
        (_, Some(pause)) if pause.until.is_some() => {
            warning(name, pause.reason, "Wait, or add it again with a higher --per-day.")
        }
        (_, Some(pause)) => problem(
            name,
            pause.reason,
            format!("Deal with that error, then run `switchboard launcher resume {agent}`."),
        ),
        (Ok(()), None) => ok(name, format!("{} is ready to start.", worker.plan.program)),
    }
}

fn check_queue(app: &App, queue: &Queue) -> Check {
    let (name, waiting) = (format!("Queue {}", queue.name), counted(queue.pending, "todo"));
    let queue_name = &queue.name;
    match queue.health {
        Health::Unserved => problem(
            name,
            format!("It is unserved: {waiting} waiting, and no agent can claim from it."),
            format!("Run `switchboard launcher add NAME --queue {queue_name} --preset claude`."),
        ),
        Health::Stalled => problem(
            name,
            format!("It is stalled: {waiting} waiting, and no agent is claiming."),
            "Start its agent and ask it to work the queue, or add or resume a launcher.",
        ),
        Health::Paused => warning(
            name,
            format!("It is paused, with {waiting} waiting."),
            format!("Run `switchboard queue resume {queue_name}`."),
        ),
        health if app.is_served(queue_name) => ok(name, format!("It is {health}.")),
        health => ok(name, format!("It is {health}, and has no agent yet.")),
    }
}

/// What needs the owner and has no check of its own.
fn other_attention(Attention { message, cause }: Attention) -> Option<Check> {
    let (name, fix) = match cause {
        Cause::Held { queue, .. } => (
            format!("Held in {queue}"),
            format!(
                "See `switchboard runs list --queue {queue} --status held`, then approve or stop each."
            ),
        ),
        Cause::Failed { queue, .. } => (
            format!("Failed in {queue}"),
            format!("See `switchboard runs list --queue {queue} --status failed`, then retry any."),
        ),
        Cause::EndpointExpiring { slug } => (
            format!("Endpoint {slug}"),
            format!("Connect its client again, or run `switchboard endpoint replace {slug}`."),
        ),
        Cause::SenderExpiring { subject, prefix } => (
            format!("Sender {subject} ({prefix})"),
            format!("Give it a new token from `switchboard sender add {subject}`."),
        ),
        Cause::LanDown => (
            "LAN".to_owned(),
            "Run `switchboard lan on ADDRESS` with an address that this machine has now."
                .to_owned(),
        ),
        _ => return None,
    };
    Some(warning(name, message, fix))
}
