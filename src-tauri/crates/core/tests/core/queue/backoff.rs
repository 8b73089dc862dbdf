use std::collections::BTreeSet;

use serde_json::json;

use super::desk::Desk;

#[tokio::test]
async fn backoff_doubles_from_30_seconds_to_15_minutes() {
    let desk = Desk::new().await;
    desk.owner("queue.set", json!({"name": "default", "max_attempts": 8})).await;
    let id = desk.post(json!({})).await;
    for full in [30.0, 60.0, 120.0, 240.0, 480.0, 900.0, 900.0] {
        assert_eq!(desk.end("fail", &desk.claim(None).await.unwrap()).await, "pending");
        let wait = desk.seconds_until(&id, "available_at").await;
        assert!((full * 0.89..=full).contains(&wait), "{wait} for {full}");
        desk.rig.jump(wait.ceil() as i64 - 1).await;
        assert_eq!(desk.claim(None).await, None);
        desk.rig.pass(1).await;
    }
    assert_eq!(desk.end("fail", &desk.claim(None).await.unwrap()).await, "failed");
}

#[tokio::test]
async fn todos_that_fail_together_do_not_all_come_back_together() {
    let desk = Desk::new().await;
    let mut times = BTreeSet::new();
    for _ in 0..8 {
        let lease = desk.post_and_claim(None).await;
        desk.end("fail", &lease).await;
        times.insert(desk.todo(&lease["id"]).await["available_at"].to_string());
    }
    assert!(times.len() > 1);
}

#[tokio::test]
async fn three_releases_are_free_and_the_fourth_is_a_failure() {
    let desk = Desk::new().await;
    let id = desk.post(json!({})).await;
    for spent in [0, 0, 0, 1] {
        assert_eq!(desk.end("release", &desk.claim(None).await.unwrap()).await, "pending");
        assert_eq!(desk.todo(&id).await["attempt"], spent);
    }
    assert_eq!(desk.claim(None).await, None);
}

#[tokio::test]
async fn a_retry_has_fresh_attempts_and_keeps_the_earlier_ones() {
    let desk = Desk::new().await;
    let lease = desk.post_and_claim(None).await;
    desk.act("fail", &lease, json!({"retry": false, "error": "hopeless"})).await.unwrap();
    desk.owner("runs.retry", json!({"id": lease["id"]})).await;
    desk.claim(None).await.unwrap();
    let todo = desk.todo(&lease["id"]).await;
    assert_eq!((&todo["attempt"], todo.get("error")), (&json!(1), None));
    assert_eq!(todo["attempts"][0]["error"], "hopeless");
    assert_eq!(todo["attempts"].as_array().unwrap().len(), 2);
}

#[tokio::test]
async fn health_tells_why_nothing_moves() {
    let desk = Desk::new().await;
    let health = async || desk.owner("queue.list", json!({})).await[0]["health"].take();
    assert_eq!(health().await, "idle");
    desk.post(json!({})).await;
    desk.rig.pass(299).await;
    assert_eq!(health().await, "working");
    desk.post(json!({})).await;
    desk.rig.pass(1).await;
    assert_eq!(health().await, "stalled");
    desk.claim(None).await.unwrap();
    desk.rig.pass(301).await;
    assert_eq!(health().await, "working");
    desk.owner("endpoint.revoke", desk.agent.clone()).await;
    assert_eq!(health().await, "unserved");
    desk.owner("queue.pause", json!({"name": "default"})).await;
    assert_eq!(health().await, "paused");
}
