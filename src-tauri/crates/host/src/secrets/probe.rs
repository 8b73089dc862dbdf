//! Finding out how the keyring stands, without depending on its answer.

use std::time::Duration;

use parking_lot::Mutex;
use tokio::{
    sync::watch,
    time::{Instant, timeout_at},
};

use super::platform::{self, State};

#[derive(Default)]
pub struct Probe(Mutex<Option<(Instant, watch::Receiver<Option<State>>)>>);

impl Probe {
    /// Asks again if the last answer is older than `age`. There is one question at a time, and
    /// `patience` counts from when it was put, so a keyring that hangs is waited for only once.
    pub async fn state(&self, age: Duration, patience: Duration) -> State {
        let (asked_at, mut answer) = {
            let mut last = self.0.lock();
            last.take_if(|(at, answer)| answer.borrow().is_some() && at.elapsed() >= age);
            let ask = || {
                let (tell, answer) = watch::channel(None);
                std::thread::spawn(move || tell.send(Some(platform::probe())));
                (Instant::now(), answer)
            };
            last.get_or_insert_with(ask).clone()
        };
        let _ = timeout_at(asked_at + patience, answer.wait_for(Option::is_some)).await;
        answer.borrow().unwrap_or(State::Silent)
    }
}
