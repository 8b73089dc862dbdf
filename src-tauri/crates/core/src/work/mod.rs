//! What agents do: claim work, and answer for it.

mod claim;
mod claimants;
mod doorbell;
mod holder;

pub(crate) use claimants::Claimants;
pub(crate) use doorbell::Bells;
pub use doorbell::Doorbell;
