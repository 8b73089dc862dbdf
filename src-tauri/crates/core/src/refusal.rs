//! The latest requests that were turned away. In memory only: a refusal never writes.

use std::collections::VecDeque;

use parking_lot::Mutex;
use switchboard_api::{Error, ListRefusals, Refusal, Result, Topic};

use crate::{Actor, App, Handle, Permit};

const KEPT: usize = 100;

#[derive(Default)]
pub(crate) struct Refusals(Mutex<VecDeque<Refusal>>);

impl App {
    pub fn note_refusal(&self, route: &str, caller: Option<&Actor>, error: &Error) {
        tracing::debug!(route, code = %error.code, "refused");
        let mut refusals = self.refusals.0.lock();
        refusals.truncate(KEPT - 1);
        refusals.push_front(Refusal {
            at: self.now(),
            route: route.to_owned(),
            caller: caller.map(|actor| actor.label().to_string()),
            error: error.code,
            message: error.message.clone(),
        });
        self.announce(Topic::Refusals);
    }
}

impl Handle for ListRefusals {
    async fn handle(self, app: &App, _: Permit) -> Result<Vec<Refusal>> {
        Ok(app.refusals.0.lock().iter().cloned().collect())
    }
}
