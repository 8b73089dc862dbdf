//! Telling listeners that a queue has claimable work. A ring is a hint: the queue is the record.

use std::collections::HashMap;

use futures_util::future::select_all;
use parking_lot::Mutex;
use switchboard_api::{Name, Result};
use tokio::sync::watch;

use crate::{Actor, App, Permit, grant::Listening};

/// One bell for each queue that anyone has listened to, so a slow listener's rings merge into one.
#[derive(Default)]
pub(crate) struct Bells(Mutex<HashMap<Name, watch::Sender<()>>>);

impl Bells {
    pub fn ring(&self, queue: &Name) {
        if let Some(bell) = self.0.lock().get(queue) {
            bell.send_replace(());
        }
    }
}

pub struct Doorbell {
    app: App,
    permit: Permit,
    bells: Vec<(Name, watch::Receiver<()>)>,
    _listening: Option<Listening>,
}

impl App {
    /// The queues that the actor's grant names, which are the ones it can look at and listen to.
    pub fn granted_queues(&self, actor: &Actor) -> Vec<switchboard_api::Queue> {
        let names =
            actor.grant().and_then(|grant| grant.endpoint()).map_or(&[][..], |terms| &terms.queues);
        names
            .iter()
            .filter_map(|name| self.queues.get(name))
            .map(|queue| self.queue_view(&queue))
            .collect()
    }

    pub fn doorbell(&self, actor: &Actor, queues: Vec<Name>) -> Result<Doorbell> {
        let permit = self.permit(actor, switchboard_api::Action::Listen)?;
        queues.iter().try_for_each(|queue| permit.check_queue(queue))?;
        let subscribe = |queue: Name| {
            let mut bell = self.bells.0.lock().entry(queue.clone()).or_default().subscribe();
            // Work that is already waiting rings at once.
            if self.queues.get(&queue).is_some_and(|queue| queue.hands_out()) {
                bell.mark_changed();
            }
            (queue, bell)
        };
        let bells = queues.into_iter().map(subscribe).collect();
        Ok(Doorbell {
            app: self.clone(),
            permit,
            bells,
            _listening: actor.grant().map(|grant| self.listen(grant)),
        })
    }
}

impl Doorbell {
    /// The next queue to ring, or `None` once the credential has ended or the server is quitting.
    pub async fn next(&mut self) -> Option<Name> {
        let rung = async {
            if self.bells.is_empty() {
                return std::future::pending().await;
            }
            select_all(self.bells.iter_mut().map(|(_, bell)| Box::pin(bell.changed()))).await.1
        };
        let index = tokio::select! {
            biased;
            _ = self.permit.lost() => return None,
            () = self.app.draining.cancelled() => return None,
            index = rung => index,
        };
        // It goes to the back, so that a busy queue does not drown out the others.
        let bell = self.bells.remove(index);
        let queue = bell.0.clone();
        self.bells.push(bell);
        Some(queue)
    }
}
