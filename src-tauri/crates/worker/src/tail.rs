//! The end of a stream, in bounded memory.

use std::collections::VecDeque;

use parking_lot::Mutex;
use switchboard_api::limits::OUTPUT_BYTES;

#[derive(Default)]
pub(crate) struct Tail(Mutex<VecDeque<u8>>);

impl Tail {
    pub fn push(&self, bytes: &[u8]) {
        let mut kept = self.0.lock();
        kept.extend(bytes);
        let excess = kept.len().saturating_sub(OUTPUT_BYTES);
        kept.drain(..excess);
    }

    /// For people to read, so bytes that are not text are replaced.
    pub fn last(&self, bytes: usize) -> String {
        let kept = self.0.lock();
        let end = kept.range(kept.len().saturating_sub(bytes)..).copied();
        let is_continuation = |byte: &u8| byte & 0xc0 == 0x80;
        String::from_utf8_lossy(&end.skip_while(is_continuation).collect::<Vec<_>>()).into_owned()
    }

    pub fn text(&self) -> String {
        self.last(OUTPUT_BYTES)
    }
}
