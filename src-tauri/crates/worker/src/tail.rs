//! The end of a stream, in bounded memory.

use std::collections::VecDeque;

use parking_lot::Mutex;
use switchboard_api::limits::OUTPUT_BYTES;

#[derive(Default)]
pub(crate) struct Tail {
    kept: Mutex<VecDeque<u8>>,
    on_growth: Option<Box<dyn Fn() + Send + Sync>>,
}

impl Tail {
    pub fn watched(on_growth: impl Fn() + Send + Sync + 'static) -> Self {
        Self { on_growth: Some(Box::new(on_growth)), ..Self::default() }
    }

    pub fn push(&self, bytes: &[u8]) {
        let mut kept = self.kept.lock();
        kept.extend(bytes);
        let excess = kept.len().saturating_sub(OUTPUT_BYTES);
        kept.drain(..excess);
        drop(kept);
        self.on_growth.iter().for_each(|tell| tell());
    }

    /// For people to read, so bytes that are not text are replaced.
    pub fn last(&self, bytes: usize) -> String {
        let kept = self.kept.lock();
        let end = kept.range(kept.len().saturating_sub(bytes)..).copied();
        let is_continuation = |byte: &u8| byte & 0xc0 == 0x80;
        String::from_utf8_lossy(&end.skip_while(is_continuation).collect::<Vec<_>>()).into_owned()
    }

    pub fn text(&self) -> String {
        self.last(OUTPUT_BYTES)
    }
}
