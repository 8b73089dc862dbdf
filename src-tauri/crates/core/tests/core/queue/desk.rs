//! Calls by name and in JSON, as callers make them.

use serde_json::{Value, json, value::to_raw_value};
use switchboard_api::{ErrorCode, Timestamp};

use crate::support::{Rig, WINDOW};

pub type Answer = Result<Value, ErrorCode>;

/// `who` is what a vend or `sender.add` revealed, or null for the owner.
pub async fn call(rig: &Rig, who: &Value, operation: &str, input: &Value) -> Answer {
    let actor = match (who["token"].as_str(), who["slug"].as_str()) {
        (None, _) => Ok(WINDOW),
        (Some(token), None) => rig.authenticate_sender(&token.into()),
        (Some(token), Some(slug)) => rig.authenticate_endpoint(&token.into(), slug),
    };
    let (actor, input) = (actor.map_err(|error| error.code)?, to_raw_value(input).unwrap());
    let output = rig.call_json(&actor, operation, &input).await.map_err(|error| error.code)?;
    Ok(serde_json::from_str(output.get()).unwrap())
}

pub async fn owner(rig: &Rig, operation: &str, input: Value) -> Value {
    call(rig, &Value::Null, operation, &input).await.unwrap()
}

pub fn merged(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

pub fn time(value: &Value) -> Timestamp {
    value.as_str().unwrap().parse().unwrap()
}

/// A core with one sender, and one agent on the queue `default`.
pub struct Desk {
    pub rig: Rig,
    pub sender: Value,
    pub agent: Value,
}

impl Desk {
    pub async fn new() -> Self {
        let rig = Rig::new().await;
        let sender = owner(&rig, "sender.add", json!({"subject": "ci"})).await;
        let vend = json!({"agent": "worker", "terms": {"queues": ["default"]}});
        Self { agent: owner(&rig, "endpoint.vend", vend).await, sender, rig }
    }

    pub async fn owner(&self, operation: &str, input: Value) -> Value {
        owner(&self.rig, operation, input).await
    }

    pub async fn post_as(&self, sender: &Value, fields: Value) -> Value {
        let message = merged(json!({"text": "x", "async": true}), fields);
        let sent = call(&self.rig, sender, "send", &json!({"message": message})).await;
        sent.unwrap()["run"]["id"].take()
    }

    pub async fn post(&self, fields: Value) -> Value {
        self.post_as(&self.sender, fields).await
    }

    /// The `id` and `lease_token` of the next todo, if there is one.
    pub async fn claim(&self, ttl: Option<u32>) -> Option<Value> {
        let ask = json!({"wait_seconds": 0, "lease_ttl_seconds": ttl});
        let claimed = call(&self.rig, &self.agent, "work.claim_next", &ask).await.unwrap();
        Some(json!({"id": claimed.get("todo")?["id"], "lease_token": claimed["lease_token"]}))
    }

    pub async fn post_and_claim(&self, ttl: Option<u32>) -> Value {
        self.post(json!({})).await;
        self.claim(ttl).await.unwrap()
    }

    pub async fn act(&self, verb: &str, lease: &Value, more: Value) -> Answer {
        let input = merged(merged(json!({"reply": "r", "error": "e"}), lease.clone()), more);
        call(&self.rig, &self.agent, &format!("work.{verb}"), &input).await
    }

    /// The status that a holder's verb leads to.
    pub async fn end(&self, verb: &str, lease: &Value) -> Value {
        self.act(verb, lease, json!({})).await.unwrap()["status"].take()
    }

    pub async fn todo(&self, id: &Value) -> Value {
        self.owner("runs.get", json!({"id": id})).await
    }

    pub async fn status(&self, id: &Value) -> Value {
        self.todo(id).await["status"].take()
    }

    pub async fn seconds_until(&self, id: &Value, field: &str) -> f64 {
        time(&self.todo(id).await[field]).since(self.rig.now()).as_secs_f64()
    }
}
