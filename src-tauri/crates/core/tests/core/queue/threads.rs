use serde_json::{Value, json};

use super::desk::Desk;

#[tokio::test]
async fn a_thread_runs_in_arrival_order_whatever_the_priority_or_backoff() {
    let desk = Desk::new().await;
    let first = desk.post(json!({"thread": "t"})).await;
    let second = desk.post(json!({"thread": "t", "priority": 100})).await;
    assert_eq!(desk.todo(&second).await["blocked_by"], first);

    desk.end("fail", &desk.claim(None).await.unwrap()).await;
    assert_eq!(desk.claim(None).await, None);
    desk.rig.pass(30).await;
    desk.owner("runs.stop", json!({"id": desk.claim(None).await.unwrap()["id"], "mode": "hard"}))
        .await;
    desk.owner("runs.retry", json!({"id": first})).await;
    assert_eq!(desk.todo(&first).await["blocked_by"], second);
    assert_eq!(desk.claim(None).await.unwrap()["id"], second);
}

#[tokio::test]
async fn the_default_thread_keeps_no_order() {
    let desk = Desk::new().await;
    for _ in 0..2 {
        let id = desk.post(json!({"thread": "default"})).await;
        assert_eq!(desk.claim(None).await.unwrap()["id"], id);
    }
}

#[tokio::test]
async fn earlier_is_the_same_senders_last_20_completed_turns() {
    let desk = Desk::new().await;
    let stranger = desk.owner("sender.add", json!({"subject": "stranger"})).await;
    let turn = async |sender: &Value, text: &str, verb: &str| {
        desk.post_as(sender, json!({"thread": "t", "text": text})).await;
        let words = json!({"reply": format!("re {text}"), "retry": false});
        desk.act(verb, &desk.claim(None).await.unwrap(), words).await.unwrap();
    };
    for number in 1..=22 {
        turn(&desk.sender, &number.to_string(), "complete").await;
    }
    turn(&stranger, "private", "complete").await;
    turn(&desk.sender, "failed", "fail").await;

    let expected: Value =
        (3..=22).map(|n| json!({"text": n.to_string(), "reply": format!("re {n}")})).collect();
    assert_eq!(desk.todo(&desk.post(json!({"thread": "t"})).await).await["earlier"], expected);
}
