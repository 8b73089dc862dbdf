//! The counts that keep a broken or flooded launcher from running away.

use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
use switchboard_api::{Timestamp, shorten};

const FAILURES_TO_PAUSE: u32 = 3;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    /// The end of the day in which `launches` were counted.
    day: Timestamp,
    launches: u32,
    /// In a row.
    failures: u32,
    last_error: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pause {
    pub reason: String,
    /// Absent when only the owner can end it.
    pub until: Option<Timestamp>,
}

impl Tally {
    pub fn launched_today(&self, now: Timestamp) -> u32 {
        if self.day == end_of_day(now) { self.launches } else { 0 }
    }

    pub fn is_broken(&self) -> bool {
        self.failures >= FAILURES_TO_PAUSE
    }

    pub fn pause(&self, per_day: u32, now: Timestamp) -> Option<Pause> {
        if self.is_broken() {
            let reason = format!("It failed three times in a row. Last error: {}", self.last_error);
            return Some(Pause { reason, until: None });
        }
        (self.launched_today(now) >= per_day).then(|| Pause {
            reason: format!("It has reached its cap of {per_day} a day, and carries on tomorrow."),
            until: Some(self.day),
        })
    }

    pub(crate) fn launch(&mut self, now: Timestamp) {
        (self.launches, self.day) = (self.launched_today(now) + 1, end_of_day(now));
    }

    /// A job that was already running when the pause began does not end it.
    pub(crate) fn succeed(&mut self) {
        if !self.is_broken() {
            self.resume();
        }
    }

    pub(crate) fn fail(&mut self, error: &str) {
        let line = error.split_whitespace().collect::<Vec<_>>().join(" ");
        (self.failures, self.last_error) = (self.failures + 1, shorten(&line, 300));
    }

    pub(crate) fn resume(&mut self) {
        (self.failures, self.last_error) = Default::default();
    }
}

/// The next midnight on this machine.
fn end_of_day(now: Timestamp) -> Timestamp {
    let tomorrow = jiff::Timestamp::from(now).to_zoned_datetime(TimeZone::system()).tomorrow();
    tomorrow.and_then(|day| day.start_of_day()).map_or(now, |start| start.timestamp().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOW: Timestamp = Timestamp(1_800_000_000_000);

    #[test]
    fn only_failures_in_a_row_pause_and_a_late_success_does_not_resume() {
        let mut tally = Tally::default();
        for _ in 0..2 {
            tally.succeed();
            tally.fail("no");
            tally.fail("no");
            assert_eq!(tally.pause(100, NOW), None);
        }
        tally.fail("out of\nquota");
        tally.succeed();
        assert!(tally.pause(100, NOW).unwrap().reason.ends_with("out of quota"));
        tally.resume();
        assert_eq!(tally.pause(100, NOW), None);
    }

    #[test]
    fn the_cap_lasts_until_midnight() {
        let mut tally = Tally::default();
        tally.launch(NOW);
        assert_eq!(tally.pause(2, NOW), None);
        tally.launch(NOW);
        let midnight = tally.pause(2, NOW).unwrap().until.unwrap();
        assert!(tally.pause(2, Timestamp(midnight.0 - 1)).is_some());
        assert_eq!(tally.pause(2, midnight), None);
        tally.launch(midnight);
        assert_eq!(tally.launched_today(midnight), 1);
    }
}
