//! How long a batch stays open. Callers that have just been answered tend to come straight back.
//! If the next commit leaves without them, a crowd splits in two and each half pays for a sync.

use std::time::{Duration, Instant};

/// Fewer than this are a caller and its agent taking turns, and waiting would only delay them.
const CROWD: usize = 4;
/// A longer wait than this part of a commit loses more than it gains.
const PART_OF_A_COMMIT: u32 = 4;
/// The wait is shorter than a timer's tick, so the writer spends it yielding. This bounds that cost.
const LONGEST_WAIT: Duration = Duration::from_millis(1);

#[derive(Default)]
pub(super) struct Commit {
    pub jobs: usize,
    pub took: Duration,
}

pub(super) struct Gathering {
    expected: usize,
    until: Instant,
}

impl Commit {
    /// For the batch after this one, which opens with `queued` jobs.
    pub fn gathering(&self, queued: usize, now: Instant) -> Gathering {
        let returning = if self.jobs < CROWD { 0 } else { self.jobs };
        let wait = LONGEST_WAIT.min(self.took / PART_OF_A_COMMIT);
        Gathering { expected: queued + returning, until: now + wait }
    }
}

impl Gathering {
    pub fn waits_for_more(&self, gathered: usize, now: Instant) -> bool {
        gathered < self.expected && now < self.until
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_crowd_is_waited_for_and_never_for_long() {
        let start = Instant::now();
        let waits = |(jobs, took_ms), gathered, after_micros| {
            let gathering =
                Commit { jobs, took: Duration::from_millis(took_ms) }.gathering(1, start);
            gathering.waits_for_more(gathered, start + Duration::from_micros(after_micros))
        };
        assert!(!waits((2, 2), 1, 0), "a lone caller");
        assert!(waits((32, 2), 32, 499));
        assert!(!waits((32, 2), 33, 0), "all are back");
        assert!(!waits((32, 2), 1, 500), "a quarter of the commit");
        assert!(!waits((32, 800), 1, 1000), "a very slow commit");
    }
}
