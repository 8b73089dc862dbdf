//! The queue of requests that wait for the window.

use serde_json::json;
use switchboard_api::*;
use switchboard_core::{Actor, Surface};
use tokio::task::JoinHandle;

use super::{CLI, provider};
use crate::support::{Rig, WINDOW, request};

/// Waits until exactly this many requests are shown.
pub async fn shown(rig: &Rig, count: usize) -> Vec<Approval> {
    let mut changes = rig.changes();
    loop {
        let approvals = rig.owner(ListApprovals {}).await;
        if approvals.len() == count {
            return approvals;
        }
        changes.next().await;
    }
}

fn ask(rig: &Rig) -> JoinHandle<Result<AddedSender>> {
    let app = rig.app.clone();
    let this_process = Actor::Owner(Surface::Cli { pid: Some(std::process::id()) });
    let add: AddSender = request(json!({"subject": "ci"}));
    tokio::spawn(async move { app.call(&this_process, add).await })
}

#[tokio::test]
async fn one_approval_covers_one_request_and_names_who_asked() {
    let rig = Rig::with_approvals(true).await;
    let first = ask(&rig);
    shown(&rig, 1).await;
    let second = ask(&rig);
    let approvals = shown(&rig, 2).await;
    assert_eq!(approvals[0].processes[0].pid, std::process::id());

    let approve = AnswerApproval { id: approvals[0].id, approve: true };
    rig.owner(approve.clone()).await;
    first.await.unwrap().unwrap();
    assert_eq!(rig.call(&WINDOW, approve).await.unwrap_err().code, ErrorCode::NotFound);
    rig.owner(AnswerApproval { id: approvals[1].id, approve: false }).await;
    assert_eq!(second.await.unwrap().unwrap_err().code, ErrorCode::Forbidden);

    assert_eq!(rig.owner(ListSenders {}).await.len(), 1);
    let audit = rig.owner(ListAudit::default()).await;
    let answers = audit.iter().filter(|entry| entry.action.starts_with("approval."));
    let asker = format!(" {}", std::process::id());
    assert_eq!(answers.filter(|entry| entry.detail.as_ref().unwrap().contains(&asker)).count(), 2);
}

#[tokio::test]
async fn only_the_window_answers() {
    let rig = Rig::with_approvals(true).await;
    let asking = ask(&rig);
    let id = shown(&rig, 1).await[0].id;
    for actor in [CLI, Actor::Owner(Surface::Tray), Actor::System] {
        let answered = rig.call(&actor, AnswerApproval { id, approve: true }).await;
        assert_eq!(answered.unwrap_err().code, ErrorCode::Forbidden);
    }
    assert!(!asking.is_finished());
}

#[tokio::test]
async fn an_approval_is_too_late_after_the_deadline_or_a_sign_out() {
    let rig = Rig::with_approvals(true).await;
    provider::link(&rig).await;
    let asking = ask(&rig);
    let id = shown(&rig, 1).await[0].id;
    rig.clock.set(rig.now().after_seconds(120));
    assert!(rig.call(&WINDOW, AnswerApproval { id, approve: true }).await.is_err());
    assert!(asking.await.unwrap().unwrap_err().message.contains("within 120 s"));

    let asking = ask(&rig);
    let id = shown(&rig, 1).await[0].id;
    rig.owner(Logout {}).await;
    rig.owner(AnswerApproval { id, approve: true }).await;
    assert!(asking.await.unwrap().unwrap_err().message.contains("signed out"));
    assert!(rig.owner(ListSenders {}).await.is_empty());
}

#[tokio::test]
async fn a_flood_is_refused_at_once_and_quitting_denies_the_rest() {
    let rig = Rig::with_approvals(true).await;
    let waiting: Vec<_> = (0..16).map(|_| ask(&rig)).collect();
    shown(&rig, 16).await;
    assert!(ask(&rig).await.unwrap().unwrap_err().message.contains("Too many"));
    rig.drain().await;
    for asking in waiting {
        assert_eq!(asking.await.unwrap().unwrap_err().code, ErrorCode::Forbidden);
    }
}
