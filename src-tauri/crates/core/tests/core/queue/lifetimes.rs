//! What ends with time: unclaimed todos, credentials, idempotency keys and old records.

use futures_util::future::join_all;
use serde_json::json;
use switchboard_api::{
    ErrorCode::{NotFound, Unauthorized},
    limits::{DAY, HOUR},
};

use super::desk::{Desk, call};

#[tokio::test]
async fn only_a_todo_that_was_never_claimed_expires() {
    let desk = Desk::new().await;
    let started = desk.post(json!({"expires": 10})).await;
    desk.end("release", &desk.claim(None).await.unwrap()).await;
    let waiting = desk.post(json!({"expires": 10})).await;
    desk.rig.pass(9).await;
    assert_eq!(desk.status(&waiting).await, "pending");
    desk.rig.pass(1).await;
    assert_eq!(desk.todo(&waiting).await["error"], "expired");

    desk.owner("runs.retry", json!({"id": waiting})).await;
    desk.rig.jump(DAY as i64).await;
    for id in [started, waiting] {
        assert_eq!(desk.status(&id).await, "pending");
    }
}

#[tokio::test]
async fn none_of_a_mass_of_expired_todos_is_handed_out() {
    let desk = Desk::new().await;
    join_all((0..1000).map(|n| desk.post(json!({"expires": 10, "priority": n / 10})))).await;
    desk.rig.clock.set(desk.rig.now().after_seconds(10));
    assert_eq!(desk.claim(None).await, None);
    desk.rig.tick().await.unwrap();
    assert_eq!(desk.owner("queue.list", json!({})).await[0]["failed"], 1000);
}

#[tokio::test]
async fn credentials_end_after_90_days_with_a_weeks_notice_and_leave_their_submissions() {
    let desk = Desk::new().await;
    let notices = async || desk.owner("attention.list", json!({})).await.as_array().unwrap().len();
    desk.rig.jump((83 * DAY - 1) as i64).await;
    assert_eq!(notices().await, 0);
    desk.rig.jump(2).await;
    assert_eq!(notices().await, 2);

    desk.rig.jump((7 * DAY - 10) as i64).await;
    let lease = desk.post_and_claim(None).await;
    desk.rig.pass(9).await;
    assert_eq!(desk.act("complete", &lease, json!({})).await, Err(Unauthorized));
    assert!(!desk.rig.ingress_enabled());
    let todo = desk.todo(&lease["id"]).await;
    assert_eq!((&todo["status"], &todo["attempt"]), (&json!("pending"), &json!(0)));

    desk.rig.jump(-(DAY as i64)).await;
    assert_eq!(desk.owner("endpoint.list", json!({})).await[0]["state"], "expired");
}

#[tokio::test]
async fn a_key_is_good_until_12_hours_after_its_run_ends() {
    let desk = Desk::new().await;
    let keyed = json!({"key": "k", "message": {"text": "x", "async": true}});
    let send =
        async || call(&desk.rig, &desk.sender, "send", &keyed).await.unwrap()["run"]["id"].take();
    let first = send().await;
    desk.rig.jump(30 * DAY as i64).await;
    desk.end("complete", &desk.claim(None).await.unwrap()).await;
    desk.rig.jump(12 * HOUR as i64 - 1).await;
    assert_eq!(send().await, first);
    desk.rig.jump(2).await;
    let second = send().await;
    assert_ne!(second, first);
    assert_eq!(send().await, second);
}

#[tokio::test]
async fn nothing_is_deleted_until_a_retention_is_set_and_then_only_what_ended_long_ago() {
    let desk = Desk::new().await;
    let (old, recent) = (desk.post_and_claim(None).await, desk.post_and_claim(None).await);
    let unfinished = desk.post(json!({})).await;
    desk.end("complete", &old).await;
    desk.rig.jump(31 * DAY as i64).await;
    desk.end("complete", &recent).await;
    desk.rig.apply_retention().await.unwrap();
    assert_eq!(desk.status(&old["id"]).await, "completed");

    desk.owner("settings.set", json!({"retention": {"seconds": 30 * DAY}})).await;
    desk.rig.apply_retention().await.unwrap();
    assert_eq!(call(&desk.rig, &desk.sender, "runs.get", &old).await, Err(NotFound));
    assert_eq!(desk.status(&recent["id"]).await, "completed");
    assert_eq!(desk.status(&unfinished).await, "pending");
    assert_eq!(desk.owner("queue.list", json!({})).await[0]["completed"], 1);
}
