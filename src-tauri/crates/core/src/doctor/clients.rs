//! Whether each connected client could reach its endpoint with what its file says now.

use strum::VariantArray;
use switchboard_api::{limits::EXPIRY_NOTICE_SECONDS, *};
use switchboard_host::client_config::{ConfigFile, title};

use super::{ok, problem, warning};
use crate::{
    App,
    client::{Connection, connection},
    credential::ENDPOINT_PREFIX,
    grant::token_variable,
};

pub(super) async fn check_all(app: &App) -> Vec<Check> {
    let mut checks = Vec::new();
    for &client in ClientKind::VARIANTS {
        // If the store cannot be read, its own check says so.
        if let Ok(Some(connection)) = connection(app, client).await {
            checks.extend(check(app, client, &connection));
        }
    }
    checks
}

fn check(app: &App, client: ClientKind, Connection { path, grant }: &Connection) -> Option<Check> {
    let (name, terms, shown) = (title(client), grant.endpoint()?, path.display());
    let queues = terms.queues.iter().map(|queue| format!(" --queue {queue}"));
    let send_to = terms.send_to.iter().map(|queue| format!(" --send-to {queue}"));
    let options: String = queues.chain(send_to).collect();
    let again = format!("Run `switchboard connect {client}{options}`, then restart {name}.");
    let broken = |detail: String| Some(problem(name, detail, &again));

    let read = ConfigFile::read(client, path)
        .and_then(|file| Ok((file.entry_strings()?, file.is_in_git_work_tree())));
    let (strings, in_git) = match read {
        Ok((Some(strings), in_git)) => (strings, in_git),
        Ok((None, _)) => return broken(format!("{shown} no longer has the entry `switchboard`.")),
        Err(error) => return Some(problem(name, error.message, format!("Repair {shown}."))),
    };
    let token = strings.iter().find_map(|text| {
        Some(text.trim_start_matches("Bearer ")).filter(|it| it.starts_with(ENDPOINT_PREFIX))
    });
    let url = app.endpoint_url(&terms.slug);
    let state = grant.state(app.now());
    let notice = app.now().after_seconds(EXPIRY_NOTICE_SECONDS);
    let bridge = strings.first().filter(|_| client == ClientKind::ClaudeDesktop);
    if state != GrantState::Active {
        broken(format!("Its credential is {state}."))
    } else if !strings.contains(&url) {
        broken(format!("The URL in {shown} is stale: its endpoint is at {url}."))
    } else if token.is_some_and(|token| !grant.is_held_by(&token.into())) {
        broken(format!("The credential in {shown} is not its endpoint's."))
    } else if token.is_some() && in_git {
        broken(format!("{shown} holds a credential, and is now in a git work tree."))
    } else if bridge.is_some_and(|program| !std::path::Path::new(program).is_file()) {
        broken(format!("The `switchboard` command that {shown} names has gone."))
    } else if let Some(at) = grant.expires_at.filter(|at| *at <= notice) {
        Some(warning(name, format!("Its credential expires at {at}."), &again))
    } else if grant.last_used_at().is_none() {
        let fix = match token {
            Some(_) => format!("Restart {name}."),
            None => format!("Set {}, then restart {name}.", token_variable(&grant.name)),
        };
        Some(warning(name, format!("{shown} is in order, but {name} has not called yet."), fix))
    } else {
        Some(ok(name, format!("It is connected through {shown}.")))
    }
}
