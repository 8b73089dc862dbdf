//! The todos that the writer keeps in memory: every claimed one, the front of each queue, and
//! whatever the current batch has touched. It only caches; what may change is decided in `state`.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use switchboard_api::{Name, Result, TodoId, TodoStatus, limits::KIB};

use super::{AttemptChange, Body, Record, record::Rank, store};
use crate::{credential::Fingerprint, db::Tx};

/// How many of a queue's ready todos are kept, and how many once the board is crowded.
const FRONT: usize = 128;
const CROWDED_FRONT: usize = 4;
const CROWDED: usize = 4096;
const KEPT_BODY_BYTES: usize = 4 * KIB;

#[derive(Default)]
pub(crate) struct Board {
    todos: HashMap<TodoId, Record>,
    claimed: BTreeSet<TodoId>,
    /// For each queue, the first of its ready todos with none left out.
    fronts: HashMap<Name, BTreeSet<Rank>>,
    /// To be evicted after the commit, unless claimed or in a front.
    touched: Vec<TodoId>,
    pub(super) unwritten: BTreeSet<TodoId>,
    pub(super) messages: Vec<(TodoId, Arc<Body>)>,
    pub(super) attempts: Vec<AttemptChange>,
}

impl Board {
    pub fn get(&self, id: TodoId) -> Option<&Record> {
        self.todos.get(&id)
    }

    pub fn claimed(&self) -> impl Iterator<Item = &Record> {
        self.claimed.iter().map(|id| &self.todos[id])
    }

    /// Takes in rows read from the file. One that is already here is newer, and stays.
    pub fn adopt(&mut self, stored: impl IntoIterator<Item = Record>) {
        for todo in stored {
            self.touched.push(todo.id);
            self.todos.entry(todo.id).or_insert_with(|| {
                self.claimed.extend((todo.status == TodoStatus::Claimed).then_some(todo.id));
                todo
            });
        }
    }

    /// `ready_before` is the queue's count of ready todos without this change.
    pub(super) fn put(&mut self, old: Option<&Record>, new: &Record, ready_before: u32) {
        let room = self.front_size();
        let front = self.fronts.entry(new.queue.clone()).or_default();
        if !new.is_ready() {
            front.remove(&new.rank());
        } else if !old.is_some_and(Record::is_ready) {
            let has_them_all = front.len() == ready_before as usize;
            if has_them_all || front.last().is_some_and(|last| new.rank() < *last) {
                front.insert(new.rank());
            }
            while front.len() > room {
                self.touched.extend(front.pop_last().map(|(_, id)| id));
            }
        }
        if new.status == TodoStatus::Claimed {
            self.claimed.insert(new.id);
        } else {
            self.claimed.remove(&new.id);
        }
        self.todos.insert(new.id, new.clone());
        self.unwritten.insert(new.id);
        self.touched.push(new.id);
    }

    pub(super) fn add_message(&mut self, todo: &mut Record, body: Arc<Body>) {
        todo.body = (body.bytes() <= KEPT_BODY_BYTES).then(|| body.clone());
        self.messages.push((todo.id, body));
    }

    pub fn change_attempt(&mut self, change: AttemptChange) {
        self.attempts.push(change);
    }

    /// Every change of a message or an attempt comes with an audit entry, which is counted apart.
    pub fn has_unwritten(&self) -> bool {
        !self.unwritten.is_empty()
    }

    pub(super) fn has_unwritten_in_thread_of(&self, todo: &Record) -> bool {
        self.unwritten_todos().any(|other| other.thread == todo.thread && other.queue == todo.queue)
    }

    pub(super) fn unwritten_todos(&self) -> impl Iterator<Item = &Record> {
        self.unwritten.iter().map(|id| &self.todos[id])
    }

    pub fn unwritten_with_key(&self, key: &str) -> Option<(TodoId, Option<Fingerprint>)> {
        let (id, body) =
            self.messages.iter().rfind(|(_, body)| body.key.as_deref() == Some(key))?;
        Some((*id, body.fingerprint))
    }

    /// Drops todos whose rows were deleted.
    pub(super) fn forget(&mut self, ids: &[TodoId]) {
        for id in ids {
            self.todos.remove(id);
        }
    }

    pub fn evict(&mut self) {
        for id in self.touched.drain(..) {
            let in_front = |todo: &Record| {
                self.fronts.get(&todo.queue).is_some_and(|front| front.contains(&todo.rank()))
            };
            if !self.claimed.contains(&id) && !self.todos.get(&id).is_some_and(in_front) {
                self.todos.remove(&id);
            }
        }
    }

    fn front_size(&self) -> usize {
        if self.todos.len() > CROWDED { CROWDED_FRONT } else { FRONT }
    }
}

impl Tx {
    /// The ready todo that goes first among these queues: highest priority, then oldest.
    pub async fn first_ready(&mut self, queues: &[Name]) -> Result<Option<Record>> {
        let mut best: Option<Rank> = None;
        for name in queues {
            if !self.queues.get(name).is_some_and(|queue| queue.hands_out()) {
                continue;
            }
            if self.board.fronts.get(name).is_none_or(BTreeSet::is_empty) {
                let room = self.board.front_size();
                let front = store::ready(self.sql().await?, name, room).await?;
                self.board.fronts.insert(name.clone(), front.iter().map(Record::rank).collect());
                self.board.adopt(front);
            }
            best = best.into_iter().chain(self.board.fronts[name].first().copied()).min();
        }
        Ok(best.and_then(|(_, id)| self.board.get(id).cloned()))
    }
}
