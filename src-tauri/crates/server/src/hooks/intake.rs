//! Reading bodies that cannot be trusted until they are whole, within one budget of memory.

use std::{sync::Arc, time::Duration};

use axum::body::{Body, HttpBody};
use futures_util::TryStreamExt;
use switchboard_api::{Error, ErrorCode, Result, limits::*};
use tokio::{
    sync::{OwnedSemaphorePermit, Semaphore},
    time::timeout,
};

/// Each connection has this much to itself, so a flood of large bodies lets ordinary ones through.
const OWN_BYTES: usize = 128 * KIB;
/// What all bodies together may take beyond that.
const SHARED_BYTES: usize = 4 * WEBHOOK_BODY_BYTES;

#[derive(Clone)]
pub struct Intake(Arc<Semaphore>);

/// A body's part of the budget, until it is dropped.
pub struct Room(OwnedSemaphorePermit);

impl Intake {
    pub fn new() -> Self {
        Self(Semaphore::new(SHARED_BYTES).into())
    }

    pub async fn read(&self, body: Body) -> Result<(Vec<u8>, Room)> {
        timeout(Duration::from_secs(BODY_SECONDS), self.gather(body)).await.map_err(|_| {
            let message =
                format!("The delivery did not arrive within {BODY_SECONDS} s. Send it again.");
            Error::new(ErrorCode::Timeout, message)
        })?
    }

    /// Room is taken as bytes arrive, so that a promise of 25 MiB holds none.
    async fn gather(&self, body: Body) -> Result<(Vec<u8>, Room)> {
        let mut chunks = body
            .into_data_stream()
            .map_err(|_| Error::invalid("The delivery was cut short. Send it again."));
        let (mut bytes, mut room) = (Vec::new(), Room(self.take(0)?));
        while let Some(chunk) = chunks.try_next().await? {
            let size = bytes.len() + chunk.len();
            check_size(size as u64)?;
            room.0.merge(self.take(size.saturating_sub(OWN_BYTES) - room.0.num_permits())?);
            bytes.extend_from_slice(&chunk);
        }
        Ok((bytes, room))
    }

    fn take(&self, bytes: usize) -> Result<OwnedSemaphorePermit> {
        self.0.clone().try_acquire_many_owned(bytes as u32).map_err(|_| {
            Error::unavailable(
                "Too many large deliveries are arriving at once. Send it again soon.",
            )
        })
    }
}

pub fn check_declared_size(body: &Body) -> Result<()> {
    check_size(body.size_hint().lower())
}

fn check_size(bytes: u64) -> Result<()> {
    if bytes <= WEBHOOK_BODY_BYTES as u64 {
        return Ok(());
    }
    let message = format!("The delivery is over {} MiB. Send less.", WEBHOOK_BODY_BYTES / MIB);
    Err(Error::new(ErrorCode::TooLarge, message))
}
