//! Telling the window and the tray that something changed. Changes coalesce; nothing queues up.

use strum::{EnumCount, VariantArray};
use switchboard_api::Topic;
use tokio::sync::watch;

use crate::App;

type Revisions = [u64; Topic::COUNT];

#[derive(Default)]
pub(crate) struct Events(watch::Sender<Revisions>);

pub struct Changes {
    revisions: watch::Receiver<Revisions>,
    seen: Revisions,
}

impl App {
    pub fn changes(&self) -> Changes {
        let mut revisions = self.events.0.subscribe();
        let seen = *revisions.borrow_and_update();
        Changes { revisions, seen }
    }

    pub(crate) fn announce(&self, topic: Topic) {
        self.events.0.send_modify(|revisions| revisions[topic as usize] += 1);
    }
}

impl Changes {
    /// Waits for a change, and names everything that changed since the last call.
    pub async fn next(&mut self) -> Vec<Topic> {
        let seen = self.seen;
        let latest = self.revisions.wait_for(|latest| *latest != seen).await.map(|latest| *latest);
        let Ok(latest) = latest else { return std::future::pending().await };
        self.seen = latest;
        Topic::VARIANTS
            .iter()
            .copied()
            .filter(|&topic| latest[topic as usize] != seen[topic as usize])
            .collect()
    }
}
