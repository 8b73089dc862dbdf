//! Callers that wait for a run to end.

use std::{collections::HashMap, sync::Arc, time::Duration};

use switchboard_api::{Result, TodoId, TodoStatus};
use tokio::sync::oneshot;

use super::{Record, store, view};
use crate::{App, Permit, db::Tx};

#[derive(Debug, Clone)]
pub(crate) struct Ending {
    pub status: TodoStatus,
    pub reply: Option<Arc<str>>,
    pub error: Option<Arc<str>>,
}

#[derive(Default)]
pub(crate) struct Watchers {
    waiting: HashMap<TodoId, Vec<oneshot::Sender<Ending>>>,
    /// To be told once the batch is on disk.
    ended: Vec<(TodoId, Ending)>,
}

impl Watchers {
    pub(super) fn note_ending(&mut self, id: TodoId, ending: Ending) {
        if self.waiting.contains_key(&id) {
            self.ended.push((id, ending));
        }
    }

    pub fn tell(&mut self) {
        for (id, ending) in self.ended.drain(..) {
            for watcher in self.waiting.remove(&id).unwrap_or_default() {
                let _ = watcher.send(ending.clone());
            }
        }
    }

    pub fn forget_endings(&mut self) {
        self.ended.clear();
    }

    /// Drops those that have stopped waiting.
    pub fn sweep(&mut self) {
        self.waiting.retain(|_, watchers| {
            watchers.retain(|watcher| !watcher.is_closed());
            !watchers.is_empty()
        });
    }
}

impl Tx {
    /// Hears how the todo ends, or how it did.
    pub async fn watch(&mut self, todo: &Record) -> Result<oneshot::Receiver<Ending>> {
        let (watcher, ending) = oneshot::channel();
        self.watchers.waiting.entry(todo.id).or_default().push(watcher);
        if todo.status.has_ended() {
            let mut attempts = store::attempts(self.sql().await?, todo.id).await?;
            let reply = view::take_reply(todo, &mut attempts).map(Arc::from);
            self.watchers.note_ending(
                todo.id,
                Ending { status: todo.status, reply, error: todo.error.clone() },
            );
        }
        Ok(ending)
    }
}

impl App {
    /// `None` if the time runs out or the server quits first; an error if the caller's credential ends.
    pub(crate) async fn await_ending(
        &self,
        permit: &Permit,
        ending: oneshot::Receiver<Ending>,
        seconds: u64,
    ) -> Result<Option<Ending>> {
        tokio::select! {
            biased;
            refusal = permit.lost() => Err(refusal),
            ending = ending => Ok(ending.ok()),
            () = self.closing.cancelled() => Ok(None),
            () = tokio::time::sleep(Duration::from_secs(seconds)) => Ok(None),
        }
    }
}
