//! What needs the clock or the window. tests/agents runs the commands themselves.

use std::{path::Path, time::Duration};

use serde_json::json;
use switchboard_api::{limits::DAY, *};
use switchboard_core::{Actor, Surface};

use crate::support::{Rig, request};

const CLI: Actor = Actor::Owner(Surface::Cli { pid: None });

/// This test program stands in for the guard too, and so each launch ends at once with an error.
fn launcher(rig: &Rig, per_day: u32) -> AddLauncher {
    switchboard_worker::programs::this_is_the_cli();
    let command = [json!(std::env::current_exe().unwrap()), json!("two words")];
    let options = json!({"command": command, "dir": rig.folder.path(), "per_day": per_day, "search_path": ""});
    request(json!({"agent": "stub", "queues": ["default"], "options": options}))
}

async fn until<T>(check: impl AsyncFn() -> Option<T>) -> T {
    let looking = async {
        loop {
            match check().await {
                Some(found) => return found,
                None => tokio::time::sleep(Duration::from_millis(10)).await,
            }
        }
    };
    tokio::time::timeout(Duration::from_secs(60), looking).await.unwrap()
}

/// Gives the terms that the window was shown for a CLI request, which it then denies.
async fn denied<O: switchboard_core::Handle>(rig: &Rig, operation: O) -> Vec<(String, String)> {
    let deny = async {
        let approval = until(async || rig.owner(ListApprovals {}).await.pop()).await;
        rig.owner(AnswerApproval { id: approval.id, approve: false }).await;
        approval.proposal.terms
    };
    let (answer, terms) = tokio::join!(rig.call(&CLI, operation), deny);
    assert_eq!(answer.err().map(|error| error.code), Some(ErrorCode::Forbidden));
    assert!(rig.owner(ListEndpoints {}).await.is_empty());
    terms
}

fn term<'a>(terms: &'a [(String, String)], label: &str) -> &'a str {
    &terms.iter().find(|(name, _)| name == label).unwrap().1
}

#[tokio::test]
async fn the_cap_tells_the_owner_and_lifts_the_next_day() {
    let rig = Rig::new().await;
    rig.owner(request::<SetQueue>(json!({"name": "default", "max_attempts": 1}))).await;
    for _ in 0..2 {
        rig.owner(request::<Dispatch>(json!({"message": {"text": "x", "async": true}}))).await;
    }
    rig.owner(launcher(&rig, 1)).await;
    let queue = async || rig.owner(ListQueues {}).await.pop().unwrap();
    until(async || (queue().await.failed == 1).then_some(())).await;

    let paused = rig.owner(ListLaunchers {}).await.pop().unwrap();
    assert!(paused.paused_until.is_some_and(|until| until > rig.now()));
    let cause = Cause::LauncherPaused { agent: paused.agent, capped: true };
    assert!(rig.owner(ListAttention {}).await.iter().any(|notice| notice.cause == cause));
    assert_eq!(queue().await.pending, 1);

    rig.jump(DAY as i64).await;
    until(async || (queue().await.failed == 2).then_some(())).await;
    rig.close().await;
}

#[tokio::test]
async fn the_window_sees_the_exact_command_before_a_launcher_is_added() {
    let rig = Rig::with_approvals(true).await;
    let terms = denied(&rig, launcher(&rig, 7)).await;
    assert!(term(&terms, "Command").ends_with(" 'two words'"));
    assert_eq!([term(&terms, "Launches a day"), term(&terms, "Time limit")], ["7", "30m"]);
}

#[tokio::test]
async fn a_connection_that_is_denied_writes_no_file() {
    let rig = Rig::with_approvals(true).await;
    let path = rig.folder.path().join("cursor").join("mcp.json");
    let connect = json!({"client": "cursor", "queues": ["review"], "path": path});
    let terms = denied(&rig, request::<ConnectClient>(connect)).await;
    assert_eq!(Path::new(term(&terms, "File")), path);
    assert!(!path.parent().unwrap().exists());
}
