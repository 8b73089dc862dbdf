//! Playing each step on both sides, and comparing their answers.

use futures_util::future::join_all;
use serde_json::{Value, json};
use switchboard_api::{
    ErrorCode::{Forbidden, Unauthorized},
    TodoStatus::*,
};

use super::{
    rules::{ATTEMPTS, Model, Party, Reach, backoff_seconds, require},
    steps::*,
    verify,
};
use crate::{
    queue::desk::{Answer, call, owner, time},
    support::Rig,
};

struct Game {
    rig: Rig,
    model: Model,
    /// The party that now plays each member of the cast.
    cast: [usize; OWNER + 1],
}

pub async fn play(history: Vec<Step>) {
    let rig = Rig::new().await;
    let all = Reach { any: &QUEUES, own: &[] };
    let person = Party {
        user_id: "ui:owner".into(),
        sends_to: &QUEUES,
        reads: all,
        stops: all,
        ..Party::default()
    };
    let mut model = Model::default();
    (model.now, model.parties) = (rig.now().0, vec![person]);
    let mut game = Game { rig, model, cast: [0; OWNER + 1] };
    for name in QUEUES {
        let set = json!({"name": name, "max_attempts": ATTEMPTS, "backoff_seconds": backoff_seconds(name)});
        owner(&game.rig, "queue.set", set).await;
    }
    let rows = verify::connect(&game.rig).await;
    for step in (0..OWNER).map(Step::Renew).chain(history) {
        game.step(step).await;
        verify::store_agrees(&game.rig, &rows, &mut game.model).await;
    }
    game.finish_everything().await;
    verify::store_agrees(&game.rig, &rows, &mut game.model).await;
    verify::each_has_its_one_reply(&rows, &game.model).await;
    rows.close().await;
    game.rig.close().await;
}

/// How each member of the cast is granted, and what that is documented to allow.
fn role(member: usize) -> (&'static str, Value, Party) {
    let name = format!("p{member}");
    let endpoint = |terms: Value, works_on, sends_to| {
        let reads = Reach { any: works_on, own: sends_to };
        let party =
            Party { user_id: format!("mcp:{name}"), works_on, sends_to, reads, ..Party::default() };
        ("endpoint.vend", json!({"agent": name, "terms": terms}), party)
    };
    let sender = |scopes: Value, channel: Option<&str>, sends_to, reads, stops| {
        let (user_id, pinned) = (format!("http:{name}"), channel.is_some());
        let party = Party { user_id, sends_to, pinned, reads, stops, ..Party::default() };
        ("sender.add", json!({"subject": name, "scopes": scopes, "channel": channel}), party)
    };
    let (own, only_b) = (Reach { any: &[], own: &QUEUES }, Reach { any: &["b"], own: &[] });
    match member {
        0 => endpoint(json!({"queues": ["a"], "send_to": ["b"]}), &["a"], &["b"]),
        1 => endpoint(json!({"queues": QUEUES}), &QUEUES, &[]),
        2 => endpoint(json!({"queues": ["b"], "expires": {"seconds": 150}}), &["b"], &[]),
        3 => sender(json!(["dispatch", "runs:own"]), None, &QUEUES, own, own),
        4 => sender(
            json!(["dispatch", "runs:read", "runs:write"]),
            Some("b"),
            &["b"],
            only_b,
            only_b,
        ),
        _ => sender(
            json!(["runs:read"]),
            None,
            &[],
            Reach { any: &QUEUES, own: &[] },
            Reach::default(),
        ),
    }
}

/// Applies a call to the model, which takes ids and tokens from the real answer.
type Mirror = Box<dyn FnOnce(&mut Model, &Value) -> Answer>;

impl Game {
    async fn ask(&self, who: usize, operation: &str, input: Value) -> Answer {
        call(&self.rig, &self.model.parties[who].reveal, operation, &input).await
    }

    fn recent_lease(&self, back: usize) -> Option<usize> {
        Some(self.model.leases.len().checked_sub(1)?.saturating_sub(back))
    }

    fn todo(&self, pick: Pick) -> Option<(usize, &str)> {
        let index = match pick {
            Pick::Leased(back) => self.model.leases[self.recent_lease(back)?].todo,
            Pick::Any(index) => index.checked_rem(self.model.todos.len())?,
        };
        Some((index, &self.model.todos[index].id))
    }

    fn prepare(&self, call: Call) -> Option<(usize, &'static str, Value, Mirror)> {
        Some(match call {
            Call::Post(member, post) => {
                let who = self.cast[member];
                let parent = self.model.held_by(who).pop();
                let Post { queue, thread, priority, expires } = post;
                let message = json!({"text": "x", "async": true, "channel": queue, "thread": thread, "priority": priority, "expires": expires});
                let input = json!({"message": message, "parent_id": parent.map(|todo| &self.model.todos[todo].id)});
                (
                    who,
                    "send",
                    input,
                    Box::new(move |model, real| {
                        Ok(json!(model.post(who, post, parent, &real["run"]["id"])?))
                    }),
                )
            }
            Call::Claim(member, pick, ttl) => {
                let (who, (todo, id)) = (self.cast[member], self.todo(pick)?);
                let input = json!({"id": id, "lease_ttl_seconds": ttl});
                (
                    who,
                    "work.claim",
                    input,
                    Box::new(move |model, real| {
                        Ok(json!(model.claim(who, todo, ttl, &real["lease_token"])?))
                    }),
                )
            }
            Call::Hold(back, member, verb) => {
                let number = self.recent_lease(back)?;
                let lease = &self.model.leases[number];
                let (who, todo) =
                    (member.map_or(lease.holder, |member| self.cast[member]), lease.todo);
                let (operation, ttl, retry) = match verb {
                    Verb::Heartbeat(ttl) => ("work.heartbeat", ttl, None),
                    Verb::Complete => ("work.complete", None, None),
                    Verb::Fail { retry } => ("work.fail", None, Some(retry)),
                    Verb::Release => ("work.release", None, None),
                };
                let input = json!({
                    "id": self.model.todos[todo].id, "lease_token": lease.token, "reply": number.to_string(),
                    "error": "e", "lease_ttl_seconds": ttl, "retry": retry,
                });
                (
                    who,
                    operation,
                    input,
                    Box::new(move |model, _| {
                        let status = model.hold(who, number, verb)?;
                        Ok(if matches!(verb, Verb::Heartbeat(_)) {
                            json!(model.todos[todo].stop_requested)
                        } else {
                            json!(status)
                        })
                    }),
                )
            }
            Call::Stop { who, todo, hard } => {
                let (who, (todo, id)) = (self.cast[who], self.todo(todo)?);
                (
                    who,
                    "runs.stop",
                    json!({"id": id, "mode": hard.then_some("hard")}),
                    Box::new(move |model, _| {
                        model.check(who, model.parties[who].stops, todo)?;
                        Ok(json!(model.stop(todo, hard)))
                    }),
                )
            }
            Call::Retry(member, pick) | Call::Approve(member, pick) => {
                let (who, (todo, id)) = (self.cast[member], self.todo(pick)?);
                let (operation, from): (_, &[_]) = match call {
                    Call::Retry(..) => ("runs.retry", &[Failed, StoppedSoft, StoppedHard]),
                    _ => ("runs.approve", &[Held]),
                };
                (
                    who,
                    operation,
                    json!({"id": id}),
                    Box::new(move |model, _| {
                        model.check_owner(who)?;
                        Ok(json!(model.revive(todo, from)?))
                    }),
                )
            }
            Call::Pause(member, queue, paused) => {
                let (who, operation) =
                    (self.cast[member], if paused { "queue.pause" } else { "queue.resume" });
                (
                    who,
                    operation,
                    json!({"name": queue}),
                    Box::new(move |model, _| {
                        model.check_owner(who)?;
                        model.paused.retain(|name| *name != queue);
                        model.paused.extend(paused.then_some(queue));
                        Ok(json!(paused))
                    }),
                )
            }
        })
    }

    async fn together(&mut self, calls: Vec<Call>) {
        let prepared: Vec<_> = calls.into_iter().filter_map(|call| self.prepare(call)).collect();
        let asking = prepared
            .iter()
            .map(|(who, operation, input, _)| self.ask(*who, operation, input.clone()));
        let answers = join_all(asking).await;
        for ((who, operation, input, mirror), real) in prepared.into_iter().zip(answers) {
            let expected = mirror(&mut self.model, real.as_ref().unwrap_or(&Value::Null));
            let places = ["/run/status", "/todo/status", "/status", "/stop_requested", "/paused"];
            let gist =
                real.map(|real| places.iter().find_map(|at| real.pointer(at)).unwrap().clone());
            assert_eq!(gist, expected, "party {who}: {operation} {input}");
        }
    }

    async fn claim_next(
        &mut self,
        who: usize,
        queue: Option<&'static str>,
        times: usize,
        ttl: i64,
    ) {
        let input = json!({"queue": queue, "wait_seconds": 0, "lease_ttl_seconds": ttl});
        let answers =
            join_all((0..times).map(|_| self.ask(who, "work.claim_next", input.clone()))).await;
        let Party { ended, works_on, .. } = self.model.parties[who];
        let allowed = require(!ended, Unauthorized)
            .and(require(queue.is_none_or(|queue| works_on.contains(&queue)), Forbidden));
        let mut line =
            self.model.claimable(&queue.map_or(works_on.to_vec(), |queue| vec![queue])).into_iter();
        for real in answers {
            let next = line.next();
            let expected = allowed.map(|()| json!(next.map(|todo| &self.model.todos[todo].id)));
            assert_eq!(real.clone().map(|real| real["todo"]["id"].clone()), expected);
            if let (Ok(real), Some(todo)) = (real, next) {
                self.model.claim(who, todo, ttl, &real["lease_token"]).unwrap();
            }
        }
    }

    async fn look(&self, who: usize, pick: Pick) {
        let Party { reads, ended, .. } = self.model.parties[who];
        if let Some((index, id)) = self.todo(pick) {
            let todo = &self.model.todos[index];
            let real = self.ask(who, "runs.get", json!({"id": id})).await;
            let expected =
                self.model.check(who, reads, index).map(|()| json!([todo.status, todo.reply]));
            assert_eq!(real.map(|real| json!([real["status"], real["reply"]])), expected);
        }
        let visible =
            self.model.todos.iter().rev().filter(|todo| reads.any.contains(&todo.post.queue));
        let expected = require(!ended, Unauthorized)
            .and(require(!reads.any.is_empty(), Forbidden))
            .map(|()| visible.take(50).map(|todo| json!(todo.id)).collect::<Vec<_>>());
        let ids = |page: Value| {
            page["todos"].as_array().unwrap().iter().map(|todo| todo["id"].clone()).collect()
        };
        assert_eq!(self.ask(who, "runs.list", json!({})).await.map(ids), expected);
    }

    async fn renew(&mut self, member: usize) {
        let (operation, input, mut party) = role(member);
        let (old, new) = (self.cast[member], self.model.parties.len());
        let Party { reveal, revoked, lineage, .. } = self.model.parties[old].clone();
        (party.reveal, party.lineage) = if reveal["slug"].is_string() && !revoked {
            self.model.end(old);
            (
                owner(&self.rig, "endpoint.replace", json!({"slug": reveal["slug"], "terms": {}}))
                    .await,
                lineage,
            )
        } else {
            (owner(&self.rig, operation, input).await, new)
        };
        party.expires_at = Some(time(&party.reveal["expires_at"]).0);
        self.model.parties.push(party);
        self.cast[member] = new;
    }

    async fn step(&mut self, step: Step) {
        match step {
            Step::Together(calls) => self.together(calls).await,
            Step::ClaimNext { who, queue, times, ttl } => {
                self.claim_next(self.cast[who], queue, times, ttl).await
            }
            Step::Look(member, pick) => self.look(self.cast[member], pick).await,
            Step::Revoke(member) => {
                let operation =
                    if member < ENDPOINTS { "endpoint.revoke" } else { "sender.revoke" };
                owner(&self.rig, operation, self.model.parties[self.cast[member]].reveal.clone())
                    .await;
                self.model.revoke(self.cast[member]);
            }
            Step::Renew(member) => self.renew(member).await,
            Step::Pass(seconds) => {
                self.rig.pass(seconds as u64).await;
                (0..seconds).for_each(|_| self.model.advance(1, false));
            }
            Step::Jump(seconds) => {
                self.rig.jump(seconds).await;
                self.model.advance(seconds, true);
            }
            Step::Restart => {
                self.rig.restart().await;
                self.rig.jump(0).await;
                self.model.advance(0, true);
            }
        }
    }

    /// Nothing is stranded: with approvals, time and one willing agent, every todo ends.
    async fn finish_everything(&mut self) {
        let held = self.model.those(|todo| todo.status == Held);
        let approvals = held.into_iter().map(|todo| Call::Approve(OWNER, Pick::Any(todo)));
        self.together(
            approvals.chain(QUEUES.map(|queue| Call::Pause(OWNER, queue, false))).collect(),
        )
        .await;
        for step in [Step::Renew(1), Step::Pass(160)] {
            self.step(step).await;
        }
        loop {
            let (before, ready) = (self.model.leases.len(), self.model.claimable(&QUEUES).len());
            self.claim_next(self.cast[1], None, ready + 1, 60).await;
            if self.model.leases.len() == before {
                break;
            }
            self.together((0..ready).map(|back| Call::Hold(back, None, Verb::Complete)).collect())
                .await;
        }
        assert!(self.model.todos.iter().all(|todo| todo.status.has_ended()));
    }
}
