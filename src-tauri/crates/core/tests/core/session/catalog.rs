//! Rules that hold for every operation, so that a new one cannot miss them.

use std::{path::Path, pin::pin};

use serde_json::{Value, json, value::to_raw_value};
use sqlx::{AssertSqlSafe, Connection, SqliteConnection, sqlite::SqliteConnectOptions};
use switchboard_api::*;
use switchboard_core::{Actor, Surface};

use super::{CLI, approvals::shown, no_sockets::NoSockets, provider};
use crate::support::{Rig, WINDOW};

/// These lists repeat the catalog on purpose: moving an operation across a line must fail here.
const OPEN_WHILE_SIGNED_OUT: &[&str] = &[
    "status",
    "endpoint.list",
    "endpoint.revoke",
    "sender.list",
    "sender.revoke",
    "revoke_all",
    "launcher.remove",
    "webhook.remove",
    "session.get",
    "session.login",
    "session.link",
    "session.finish",
    "session.cancel",
    "session.logout",
    "session.reset",
];
const SECRET: &str = "a-secret-that-no-proposal-shows";

async fn call(rig: &Rig, actor: &Actor, name: &str, input: &Value) -> Result<Value> {
    let answer = rig.call_json(actor, name, &to_raw_value(input).unwrap()).await?;
    Ok(serde_json::from_str(answer.get()).unwrap())
}

/// What a revoked sender had queued is held.
async fn hold_a_todo(rig: &Rig) {
    let subject = json!({"subject": "old"});
    let added = call(rig, &WINDOW, "sender.add", &subject).await.unwrap();
    let sender = rig.authenticate_sender(&added["token"].as_str().unwrap().into()).unwrap();
    let message = json!({"message": {"text": "held text", "channel": "review", "async": true}});
    call(rig, &sender, "send", &message).await.unwrap();
    call(rig, &WINDOW, "sender.revoke", &subject).await.unwrap();
}

/// Sets a rig up so that each operation that needs approval would work, and gives a request for
/// each, with a word that its proposal must show.
async fn requests_for_power(rig: &Rig) -> Vec<(&'static str, Value, &'static str)> {
    let owner = async |name, input| call(rig, &WINDOW, name, &input).await.unwrap();
    rig.start_webhooks(NoSockets).await.unwrap();
    rig.start_lan(NoSockets, None).await.unwrap();
    let folder = rig.folder.path();
    let vend = json!({"agent": "bot", "terms": {"queues": ["review"]}});
    let slug = owner("endpoint.vend", vend.clone()).await["slug"].clone();
    hold_a_todo(rig).await;
    let held = owner("runs.list", json!({})).await["todos"][0]["id"].clone();
    owner("queue.pause", json!({"name": "review"})).await;
    let schedule = |name| json!({"name": name, "cron": "0 3 * * *", "tz": "UTC", "channel": "review", "text": "tidy up"});
    owner("schedule.add", schedule("nightly")).await;
    owner("schedule.pause", json!({"name": "nightly"})).await;
    // Nothing is launched, but a launcher is refused unless it can find the CLI.
    switchboard_worker::programs::this_is_the_cli();
    let program = std::env::current_exe().unwrap();
    let launcher = |agent| json!({"agent": agent, "queues": ["idle"], "options": {"command": [program, "--list"], "dir": folder, "search_path": folder}});
    owner("launcher.add", launcher("runner")).await;
    let mut link = serde_json::to_value(provider::start(rig).await).unwrap();
    link["provider"]["client_secret"] = SECRET.into();
    let hook =
        json!({"name": "hub", "kind": "github", "channel": "review", "secret": SECRET, "port": 0});
    let client = json!({"client": "cursor", "queues": ["review"], "path": folder.join("mcp.json")});
    vec![
        ("runs.approve", json!({"id": held}), "held text"),
        ("runs.approve_many", json!({"selection": {"queue": "review"}}), "1 held todo"),
        ("runs.prune", json!({"older_than": 86400}), "1d"),
        ("queue.resume", json!({"name": "review"}), "review"),
        ("queue.resume_all", json!({}), "review"),
        ("endpoint.vend", vend, "claim_next"),
        ("endpoint.replace", json!({"slug": slug, "terms": {}}), "review"),
        ("sender.add", json!({"subject": "ci"}), "runs:own"),
        ("launcher.add", launcher("second"), "--list"),
        ("launcher.resume", json!({"agent": "runner"}), "--list"),
        ("client.connect", client, "mcp.json"),
        ("schedule.add", schedule("other"), "tidy up"),
        ("schedule.resume", json!({"name": "nightly"}), "tidy up"),
        ("webhook.add", hook, "review"),
        ("lan.on", json!({"address": "127.0.0.1"}), "127.0.0.1"),
        ("session.link", link, "whoever signs in"),
        ("session.reset", json!({}), "every endpoint"),
        ("settings.set", json!({"port": 4321}), "4321"),
    ]
}

/// Every row of the store but the notes of denials, and the name of every file.
async fn everything(rig: &Rig) -> Vec<String> {
    let options = SqliteConnectOptions::new().filename(rig.home().database()).read_only(true);
    let mut store = SqliteConnection::connect_with(&options).await.unwrap();
    let queries: Vec<String> = sqlx::query_scalar(
        "SELECT 'SELECT ' || group_concat('quote(\"' || c.name || '\")', ' || ') || ' FROM ' || t.name
         FROM sqlite_schema t, pragma_table_info(t.name) c
         WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%' AND t.name NOT LIKE 'search%' GROUP BY t.name",
    )
    .fetch_all(&mut store)
    .await
    .unwrap();
    let mut found = files(rig.folder.path());
    for query in queries {
        let rows = sqlx::query_scalar::<_, String>(AssertSqlSafe(query)).fetch_all(&mut store);
        found.extend(rows.await.unwrap().into_iter().filter(|row| !row.contains("approval.deny")));
    }
    found.sort();
    found
}

fn files(path: &Path) -> Vec<String> {
    let inside =
        path.read_dir().into_iter().flatten().flat_map(|file| files(&file.unwrap().path()));
    inside.chain([path.display().to_string()]).collect()
}

/// Drives a call until the window shows it.
async fn asked(rig: &Rig, name: &str, asking: impl Future<Output = Result<Value>>) -> Approval {
    tokio::select! {
        answer = asking => panic!("{name} did not wait for approval: {answer:?}"),
        mut approvals = shown(rig, 1) => approvals.remove(0),
    }
}

#[tokio::test]
async fn signed_out_the_core_refuses_each_owner_operation() {
    let rig = Rig::new().await;
    provider::link(&rig).await;
    rig.owner(Logout {}).await;
    for actor in [WINDOW, CLI, Actor::Owner(Surface::Tray)] {
        for (name, _) in OPERATIONS {
            // No operation takes this, so one that the policy lets through fails as invalid.
            let error = call(&rig, &actor, name, &json!(0)).await.unwrap_err();
            let open = OPEN_WHILE_SIGNED_OUT.contains(name)
                || name.starts_with("approval.") && matches!(actor, Actor::Owner(Surface::Window));
            let expected = if open { ErrorCode::Invalid } else { ErrorCode::Forbidden };
            assert_eq!(error.code, expected, "{name} as {actor:?}: {error}");
        }
    }
}

#[tokio::test]
async fn no_credential_reaches_an_operation_of_the_owner() {
    let rig = Rig::new().await;
    let owner = async |name, input| call(&rig, &WINDOW, name, &input).await.unwrap();
    let token = |issued: Value| Secret::from(issued["token"].as_str().unwrap());
    let scopes = ["dispatch", "runs:own", "runs:read", "runs:write"];
    let sender = owner("sender.add", json!({"subject": "ci", "scopes": scopes})).await;
    let terms = json!({"queues": ["a"], "send_to": ["a"]});
    let endpoint = owner("endpoint.vend", json!({"agent": "bot", "terms": terms})).await;
    let slug = endpoint["slug"].as_str().unwrap().to_owned();
    for actor in [
        rig.authenticate_sender(&token(sender)).unwrap(),
        rig.authenticate_endpoint(&token(endpoint), &slug).unwrap(),
        Actor::Schedule("nightly".parse().unwrap()),
    ] {
        let about_todos = ["send", "runs.list", "runs.get", "runs.stop"];
        for (name, _) in OPERATIONS {
            if !about_todos.contains(name) && !name.starts_with("work.") {
                let error = call(&rig, &actor, name, &json!({})).await.unwrap_err();
                assert_eq!(error.code, ErrorCode::Forbidden, "{name} as {actor:?}");
            }
        }
    }
}

#[tokio::test]
async fn every_request_for_power_waits_and_changes_nothing_unless_approved() {
    let rig = Rig::with_approvals(true).await;
    let requests = requests_for_power(&rig).await;
    let needing = OPERATIONS.iter().filter(|(_, action)| action.needs_approval());
    assert_eq!(
        needing.map(|(name, _)| *name).collect::<Vec<_>>(),
        requests.iter().map(|(name, ..)| *name).collect::<Vec<_>>(),
        "each operation that needs approval has a request here, in the catalog's order"
    );
    let before = everything(&rig).await;
    for (name, input, word) in &requests {
        for ending in ["denied", "timed out", "abandoned"] {
            let mut asking = Box::pin(call(&rig, &CLI, name, input));
            let Approval { id, operation, proposal, .. } = asked(&rig, name, &mut asking).await;
            let text = format!("{proposal:?}");
            assert_eq!(operation, *name);
            assert!(!proposal.terms.is_empty() && text.contains(word), "{name} shows {text}");
            assert!(!text.contains(SECRET), "{name} shows {text}");
            match ending {
                "denied" => drop(rig.owner(AnswerApproval { id, approve: false }).await),
                "timed out" => rig.jump(120).await,
                _ => {}
            }
            if ending == "abandoned" {
                drop(asking);
            } else {
                assert_eq!(asking.await.unwrap_err().code, ErrorCode::Forbidden, "{name} {ending}");
            }
            let too_late = rig.call(&WINDOW, AnswerApproval { id, approve: true }).await;
            assert_eq!(too_late.unwrap_err().code, ErrorCode::NotFound, "{name} {ending}");
            assert_eq!(everything(&rig).await, before, "{name} {ending}");
        }
    }
}

#[tokio::test]
async fn every_request_for_power_goes_through_once_approved() {
    let rig = Rig::with_approvals(true).await;
    for (name, input, _) in requests_for_power(&rig).await {
        let mut asking = pin!(call(&rig, &CLI, name, &input));
        let id = asked(&rig, name, &mut asking).await.id;
        rig.owner(AnswerApproval { id, approve: true }).await;
        asking.await.unwrap_or_else(|error| panic!("{name}: {error}"));
    }
    rig.close().await;
}

#[tokio::test]
async fn an_approval_does_not_cover_todos_that_were_held_while_it_waited() {
    let rig = Rig::with_approvals(true).await;
    hold_a_todo(&rig).await;
    let (name, input) = ("runs.approve_many", json!({"selection": {"queue": "review"}}));
    let mut asking = pin!(call(&rig, &CLI, name, &input));
    let id = asked(&rig, name, &mut asking).await.id;
    hold_a_todo(&rig).await;
    rig.owner(AnswerApproval { id, approve: true }).await;
    assert_eq!(asking.await.unwrap(), json!({"count": 1}));
}
