//! Every queue, in memory: the writer's working copy, and the committed copy that readers see.

use std::collections::{BTreeMap, BTreeSet};

use parking_lot::RwLock;
use switchboard_api::{Error, Name, Result, Topic, limits::QUEUES};

use super::QueueState;
use crate::{App, db::Tx};

#[derive(Default)]
pub(crate) struct Ledger {
    pub(super) queues: BTreeMap<Name, QueueState>,
    pub(super) unwritten: BTreeSet<Name>,
    pub(super) unpublished: BTreeSet<Name>,
    /// Queues in which work has become claimable during this batch.
    rung: BTreeSet<Name>,
}

#[derive(Default)]
pub(crate) struct Published(RwLock<BTreeMap<Name, QueueState>>);

impl Published {
    pub fn all(&self) -> Vec<QueueState> {
        self.0.read().values().cloned().collect()
    }

    pub fn get(&self, name: &Name) -> Option<QueueState> {
        self.0.read().get(name).cloned()
    }
}

impl Ledger {
    pub fn get(&self, name: &Name) -> Option<&QueueState> {
        self.queues.get(name)
    }

    /// A queue that does not exist yet has the defaults.
    pub fn get_or_new(&self, name: &Name) -> QueueState {
        self.get(name).cloned().unwrap_or_else(|| QueueState::new(name.clone()))
    }

    pub fn names(&self) -> Vec<Name> {
        self.queues.keys().cloned().collect()
    }

    /// Refuses if making those of `names` that are new would pass the limit.
    pub fn check_room<'a>(&self, names: impl IntoIterator<Item = &'a Name>) -> Result<()> {
        let new: BTreeSet<_> = names.into_iter().filter(|name| self.get(name).is_none()).collect();
        match new.last() {
            Some(name) if self.queues.len() + new.len() > QUEUES => Err(Error::invalid(format!(
                "The queue {name} cannot be made: the limit is {QUEUES} queues. Use one that exists, or remove some with `switchboard queue remove`."
            ))),
            _ => Ok(()),
        }
    }

    pub fn has_unwritten(&self) -> bool {
        !self.unwritten.is_empty()
    }

    pub fn publish_all(&self, published: &Published) {
        *published.0.write() = self.queues.clone();
    }

    pub fn publish(&mut self, app: &App) {
        if self.unpublished.is_empty() {
            return;
        }
        let mut published = app.queues.0.write();
        for name in std::mem::take(&mut self.unpublished) {
            match self.queues.get(&name) {
                Some(queue) => published.insert(name, queue.clone()),
                None => published.remove(&name),
            };
        }
        drop(published);
        for name in std::mem::take(&mut self.rung) {
            // A waiting claim may have taken the work in the same commit.
            if self.get(&name).is_some_and(QueueState::hands_out) {
                app.bells.ring(&name);
            }
        }
        app.announce(Topic::Todos);
    }
}

impl Tx {
    /// Changes a queue, making it if it is new. The caller has checked that there is room.
    pub fn change_queue(
        &mut self,
        name: &Name,
        change: impl FnOnce(&mut QueueState),
    ) -> &QueueState {
        let ledger = &mut self.queues;
        let queue =
            ledger.queues.entry(name.clone()).or_insert_with(|| QueueState::new(name.clone()));
        let claimable = |queue: &QueueState| if queue.paused { 0 } else { queue.ready };
        let before = claimable(queue);
        change(queue);
        queue.settle(self.now);
        if claimable(queue) > before {
            ledger.rung.insert(name.clone());
            self.claimants.recheck(name);
        }
        ledger.unwritten.insert(name.clone());
        queue
    }

    /// Makes the queues that a new grant or schedule names, or refuses and makes none.
    pub fn name_queues<'a>(
        &mut self,
        names: impl IntoIterator<Item = &'a Name> + Clone,
    ) -> Result<()> {
        self.queues.check_room(names.clone())?;
        for name in names {
            self.change_queue(name, |_| {});
        }
        self.announce(Topic::Queues);
        Ok(())
    }
}
