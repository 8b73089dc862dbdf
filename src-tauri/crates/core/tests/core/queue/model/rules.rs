//! The rules as the documentation states them, on plain lists: no cache, no index and no counts.

use std::{cmp::Reverse, ops::RangeInclusive};

use serde_json::Value;
use switchboard_api::{
    ErrorCode::{self, *},
    TodoStatus::{self, Claimed, Completed, Held, Pending, StoppedHard, StoppedSoft},
};

use super::steps::{Post, Verb};

pub const SECOND: i64 = 1000;
pub const ATTEMPTS: u32 = 2;

pub fn backoff_seconds(queue: &str) -> i64 {
    if queue == "a" { 10 } else { 0 }
}

/// A credential, or the owner.
#[derive(Debug, Clone, Default)]
pub struct Party {
    pub reveal: Value,
    pub user_id: String,
    /// The first party of its chain of replacements.
    pub lineage: usize,
    pub works_on: &'static [&'static str],
    pub sends_to: &'static [&'static str],
    pub pinned: bool,
    pub reads: Reach,
    pub stops: Reach,
    pub expires_at: Option<i64>,
    pub ended: bool,
    pub revoked: bool,
}

/// Queues in which a party reaches any todo, and those in which it reaches only what it sent.
#[derive(Debug, Clone, Copy, Default)]
pub struct Reach {
    pub any: &'static [&'static str],
    pub own: &'static [&'static str],
}

#[derive(Debug)]
pub struct Todo {
    pub id: String,
    pub post: Post,
    pub user_id: String,
    pub parent: Option<usize>,
    pub submitter: Option<usize>,
    pub status: TodoStatus,
    pub attempt: u32,
    pub reply: Option<String>,
    pub expires_at: Option<i64>,
    /// When its backoff may end. Jitter makes it a range, until the store has been seen.
    pub wakes: Option<RangeInclusive<i64>>,
    pub lease_until: Option<i64>,
    /// The lease that may still act: the current one, or a lapsed one that nobody has overtaken.
    lease: Option<usize>,
    place: usize,
    releases: u32,
    pub stop_requested: bool,
}

#[derive(Debug)]
pub struct Lease {
    pub todo: usize,
    pub holder: usize,
    pub token: Value,
    ttl: i64,
    /// Whether it completed rather than failed, and the status that this gave.
    landed: Option<(bool, TodoStatus)>,
}

#[derive(Default)]
pub struct Model {
    pub now: i64,
    pub parties: Vec<Party>,
    pub todos: Vec<Todo>,
    pub leases: Vec<Lease>,
    pub paused: Vec<&'static str>,
    places: usize,
}

type Verdict<T = TodoStatus> = Result<T, ErrorCode>;

pub fn require(condition: bool, otherwise: ErrorCode) -> Verdict<()> {
    if condition { Ok(()) } else { Err(otherwise) }
}

impl Todo {
    fn is_in_line(&self) -> bool {
        matches!(self.status, Pending | Claimed)
    }

    fn move_to(&mut self, status: TodoStatus) {
        self.expires_at = self.expires_at.filter(|_| !status.has_ended());
        (self.status, self.stop_requested) = (status, false);
        (self.lease, self.lease_until, self.wakes) = (None, None, None);
    }

    fn give_back(&mut self) {
        self.attempt -= 1;
        self.move_to(if self.stop_requested { StoppedSoft } else { Pending });
    }

    fn spend(&mut self, retry: bool) {
        let otherwise = if retry && self.attempt < ATTEMPTS { Pending } else { TodoStatus::Failed };
        self.move_to(if self.stop_requested { StoppedSoft } else { otherwise });
    }
}

impl Model {
    /// The party may try this at all, and the todo is one that it can know of.
    pub fn check(&self, who: usize, reach: Reach, todo: usize) -> Verdict<()> {
        let (party, todo) = (&self.parties[who], &self.todos[todo]);
        require(!party.ended, Unauthorized)?;
        require(reach.any.len() + reach.own.len() > 0, Forbidden)?;
        let own = todo.user_id == party.user_id && reach.own.contains(&todo.post.queue);
        require(own || reach.any.contains(&todo.post.queue), NotFound)
    }

    pub fn check_owner(&self, who: usize) -> Verdict<()> {
        require(!self.parties[who].ended, Unauthorized)?;
        require(self.parties[who].reveal.is_null(), Forbidden)
    }

    fn check_worker(&self, who: usize, todo: usize) -> Verdict<()> {
        self.check(who, Reach { any: self.parties[who].works_on, own: &[] }, todo)
    }

    pub fn held_by(&self, who: usize) -> Vec<usize> {
        let holds = |todo: &Todo| todo.lease.is_some_and(|lease| self.leases[lease].holder == who);
        self.those(|todo| todo.status == Claimed && holds(todo))
    }

    pub fn those(&self, test: impl Fn(&Todo) -> bool) -> Vec<usize> {
        (0..self.todos.len()).filter(|index| test(&self.todos[*index])).collect()
    }

    pub fn is_ready(&self, todo: &Todo) -> bool {
        let is_ahead = |other: &Todo| {
            other.place < todo.place
                && other.is_in_line()
                && (other.post.queue, other.post.thread) == (todo.post.queue, todo.post.thread)
        };
        todo.status == Pending
            && todo.wakes.is_none()
            && (todo.post.thread.is_none() || !self.todos.iter().any(is_ahead))
    }

    /// What these queues would hand out, in order.
    pub fn claimable(&self, queues: &[&str]) -> Vec<usize> {
        let open = |queue| queues.contains(&queue) && !self.paused.contains(&queue);
        let mut ready = self.those(|todo| open(todo.post.queue) && self.is_ready(todo));
        ready.sort_by_key(|index| Reverse(self.todos[*index].post.priority));
        ready
    }

    pub fn post(
        &mut self,
        who: usize,
        mut post: Post,
        parent: Option<usize>,
        id: &Value,
    ) -> Verdict {
        let (party, held) = (&self.parties[who], self.held_by(who));
        require(!party.ended, Unauthorized)?;
        if party.pinned {
            post.queue = party.sends_to[0];
        }
        require(party.sends_to.contains(&post.queue), Forbidden)?;
        require(held.is_empty() || parent.is_some_and(|todo| held.contains(&todo)), Invalid)?;
        if let Some(parent) = parent.map(|index| &self.todos[index]) {
            require(
                !parent.stop_requested && !matches!(parent.status, StoppedSoft | StoppedHard),
                Conflict,
            )?;
        }
        self.places += 1;
        self.todos.push(Todo {
            id: id.as_str().unwrap_or_default().to_owned(),
            user_id: party.user_id.clone(),
            parent,
            submitter: Some(party.lineage),
            status: Pending,
            attempt: 0,
            reply: None,
            expires_at: post.expires.map(|seconds| self.now + seconds * SECOND),
            wakes: None,
            lease_until: None,
            lease: None,
            place: self.places,
            releases: 0,
            stop_requested: false,
            post,
        });
        Ok(Pending)
    }

    pub fn claim(&mut self, who: usize, index: usize, ttl: i64, token: &Value) -> Verdict {
        self.check_worker(who, index)?;
        let todo = &self.todos[index];
        require(self.is_ready(todo) && !self.paused.contains(&todo.post.queue), Conflict)?;
        let todo = &mut self.todos[index];
        (todo.status, todo.attempt, todo.expires_at) = (Claimed, todo.attempt + 1, None);
        (todo.lease, todo.lease_until) = (Some(self.leases.len()), Some(self.now + ttl * SECOND));
        self.leases.push(Lease {
            todo: index,
            holder: who,
            token: token.clone(),
            ttl,
            landed: None,
        });
        Ok(Claimed)
    }

    pub fn hold(&mut self, who: usize, number: usize, mut verb: Verb) -> Verdict {
        self.check_worker(who, self.leases[number].todo)?;
        let lease = &mut self.leases[number];
        let todo = &mut self.todos[lease.todo];
        require(lease.holder == who, LeaseLost)?;
        if let (Some((true, status)), Verb::Complete) | (Some((false, status)), Verb::Fail { .. }) =
            (lease.landed, verb)
        {
            return Ok(status);
        }
        let may_be_late = matches!(verb, Verb::Heartbeat(_) | Verb::Complete);
        require(todo.lease == Some(number) && (todo.status == Claimed || may_be_late), LeaseLost)?;
        todo.releases += u32::from(verb == Verb::Release);
        if verb == Verb::Release && todo.releases > 3 {
            verb = Verb::Fail { retry: true };
        }
        match verb {
            Verb::Heartbeat(ttl) => {
                todo.status = Claimed;
                todo.lease_until =
                    todo.lease_until.max(Some(self.now + ttl.unwrap_or(lease.ttl) * SECOND));
            }
            Verb::Complete => {
                todo.move_to(if todo.stop_requested { StoppedSoft } else { Completed });
                (todo.reply, lease.landed) = (Some(number.to_string()), Some((true, todo.status)));
            }
            Verb::Fail { retry } => {
                todo.spend(retry);
                let wait = (backoff_seconds(todo.post.queue) * SECOND) << (todo.attempt - 1);
                todo.wakes = (todo.status == Pending && wait > 0)
                    .then(|| self.now + wait * 89 / 100..=self.now + wait);
                lease.landed = Some((false, todo.status));
            }
            Verb::Release => todo.give_back(),
        }
        Ok(todo.status)
    }

    pub fn stop(&mut self, index: usize, hard: bool) -> TodoStatus {
        for child in self.those(|todo| todo.parent == Some(index)) {
            self.stop(child, hard);
        }
        let todo = &mut self.todos[index];
        match todo.status {
            Claimed if !hard => todo.stop_requested = true,
            status if status.has_ended() => {}
            _ => todo.move_to(if hard { StoppedHard } else { StoppedSoft }),
        }
        todo.status
    }

    /// A retry or an approval, which applies to these statuses only.
    pub fn revive(&mut self, index: usize, from: &[TodoStatus]) -> Verdict {
        let todo = &mut self.todos[index];
        require(from.contains(&todo.status), Conflict)?;
        if todo.status != Held {
            (todo.attempt, todo.releases, todo.reply) = (0, 0, None);
        }
        self.places += 1;
        (todo.status, todo.place) = (Pending, self.places);
        Ok(Pending)
    }

    pub fn end(&mut self, who: usize) {
        self.parties[who].ended = true;
        self.held_by(who).into_iter().for_each(|index| self.todos[index].give_back());
    }

    pub fn revoke(&mut self, who: usize) {
        if std::mem::replace(&mut self.parties[who].revoked, true) {
            return;
        }
        let lineage = Some(self.parties[who].lineage);
        for index in self.those(|todo| todo.submitter == lineage && todo.status == Claimed) {
            self.stop(index, true);
        }
        self.end(who);
        for index in self.those(|todo| todo.submitter == lineage && todo.status == Pending) {
            self.todos[index].move_to(Held);
        }
    }

    /// The clock moves by this much: as time passes or, with `interrupted`, all at once.
    pub fn advance(&mut self, seconds: i64, interrupted: bool) {
        self.now += seconds * SECOND;
        let (now, back) = (self.now, (seconds * SECOND).min(0));
        for todo in &mut self.todos {
            if interrupted {
                todo.lease_until = todo.lease_until.map(|at| (at + back).max(now + 60 * SECOND));
            }
            todo.expires_at = todo.expires_at.map(|at| at + back);
            let wakes = todo.wakes.take().map(|range| range.start() + back);
            todo.wakes = wakes.filter(|at| *at > now).map(|at| at..=at);
            if todo.expires_at.is_some_and(|at| at <= now) {
                todo.move_to(TodoStatus::Failed);
            }
            if todo.lease_until.is_some_and(|at| at <= now) {
                let lease = todo.lease;
                todo.spend(true);
                todo.lease = lease.filter(|_| todo.status == Pending);
            }
        }
        for who in 0..self.parties.len() {
            if !self.parties[who].ended && self.parties[who].expires_at.is_some_and(|at| at <= now)
            {
                self.end(who);
            }
        }
    }
}
