use serde_json::json;
use switchboard_api::ErrorCode::LeaseLost;

use super::desk::Desk;

#[tokio::test]
async fn a_lease_lasts_30_minutes_and_lapses_at_once() {
    let desk = Desk::new().await;
    let lease = desk.post_and_claim(None).await;
    desk.rig.pass(30 * 60 - 1).await;
    assert_eq!(desk.status(&lease["id"]).await, "claimed");
    desk.rig.pass(1).await;
    assert_eq!(desk.claim(None).await.unwrap()["id"], lease["id"]);
    for verb in ["heartbeat", "complete", "fail", "release"] {
        assert_eq!(desk.act(verb, &lease, json!({})).await, Err(LeaseLost), "{verb}");
    }
}

#[tokio::test]
async fn a_worker_that_always_dies_ends_in_a_failed_todo_that_keeps_its_late_reply() {
    let desk = Desk::new().await;
    let id = desk.post(json!({})).await;
    let mut last = None;
    for _ in 0..3 {
        last = desk.claim(Some(5)).await;
        desk.rig.pass(5).await;
    }
    assert_eq!(desk.act("complete", &last.unwrap(), json!({})).await, Err(LeaseLost));
    let todo = desk.todo(&id).await;
    assert_eq!((&todo["status"], todo.get("reply")), (&json!("failed"), None));
    assert_eq!(todo["attempts"][2]["reply"], "r");
}

#[tokio::test]
async fn a_lapsed_holder_can_carry_on_while_nobody_else_has_claimed() {
    let desk = Desk::new().await;
    let lease = desk.post_and_claim(Some(5)).await;
    desk.rig.pass(6).await;
    desk.act("heartbeat", &lease, json!({})).await.unwrap();
    assert_eq!(desk.claim(None).await, None);
    desk.rig.pass(6).await;
    assert_eq!(desk.status(&lease["id"]).await, "pending");
    assert_eq!(desk.end("complete", &lease).await, "completed");
    let todo = desk.todo(&lease["id"]).await;
    assert_eq!(
        (&todo["attempt"], &todo["reply"], todo.get("error")),
        (&json!(1), &json!("r"), None)
    );
}

#[tokio::test]
async fn a_heartbeat_extends_a_lease_and_never_shortens_it() {
    let desk = Desk::new().await;
    let lease = desk.post_and_claim(Some(100)).await;
    desk.rig.pass(10).await;
    for (ttl, left) in [(Some(5), 90.0), (None, 100.0), (Some(500), 500.0)] {
        desk.act("heartbeat", &lease, json!({"lease_ttl_seconds": ttl})).await.unwrap();
        assert_eq!(desk.seconds_until(&lease["id"], "lease_expires_at").await, left);
    }
}

#[tokio::test]
async fn after_sleep_or_a_restart_a_holder_has_a_minute_for_one_heartbeat() {
    for restarts in [false, true] {
        let mut desk = Desk::new().await;
        let (alive, dead) = (desk.post_and_claim(None).await, desk.post_and_claim(None).await);
        desk.rig.clock.set(desk.rig.now().after_seconds(8 * 3600));
        if restarts {
            desk.rig.restart().await;
        }
        // The request comes before upkeep has noticed anything.
        assert_eq!(desk.claim(None).await, None);
        desk.rig.pass(59).await;
        assert_eq!(desk.status(&dead["id"]).await, "claimed");
        desk.act("heartbeat", &alive, json!({})).await.unwrap();
        desk.rig.pass(1).await;
        assert_eq!(desk.status(&dead["id"]).await, "pending");
        assert_eq!(desk.status(&alive["id"]).await, "claimed");
    }
}

#[tokio::test]
async fn a_clock_set_back_prolongs_nothing_and_keeps_the_order() {
    for restarts in [false, true] {
        let mut desk = Desk::new().await;
        let (held, failing) =
            (desk.post_and_claim(Some(600)).await, desk.post_and_claim(None).await);
        desk.end("fail", &failing).await;
        let expiring = desk.post(json!({"expires": 100, "channel": "other"})).await;
        let older = desk.post(json!({})).await;
        desk.rig.clock.set(desk.rig.now().before_seconds(3600));
        if restarts {
            desk.rig.restart().await;
        }
        desk.post(json!({})).await;

        assert_eq!(desk.claim(None).await.unwrap()["id"], older);
        assert_eq!(desk.seconds_until(&held["id"], "lease_expires_at").await, 600.0);
        assert!(desk.seconds_until(&failing["id"], "available_at").await <= 30.0);
        assert_eq!(desk.seconds_until(&expiring, "expires_at").await, 100.0);
    }
}

#[tokio::test]
async fn a_soft_stop_lands_however_the_lease_is_lost() {
    for way in ["fail", "release", "lapse", "revoke"] {
        let desk = Desk::new().await;
        let lease = desk.post_and_claim(Some(5)).await;
        desk.owner("runs.stop", json!({"id": lease["id"]})).await;
        match way {
            "lapse" => desk.rig.pass(5).await,
            "revoke" => drop(desk.owner("endpoint.revoke", desk.agent.clone()).await),
            verb => drop(desk.end(verb, &lease).await),
        }
        assert_eq!(desk.status(&lease["id"]).await, "stopped_soft", "{way}");
    }
}
