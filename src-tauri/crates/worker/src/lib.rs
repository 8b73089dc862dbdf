//! Makes an agent of a command. One [`Worker`] serves both launchers and `switchboard work`; they
//! differ only in the [`Desk`] through which it reaches the queue.

mod desk;
mod fence;
pub mod guard;
mod job;
mod launch;
mod plan;
pub mod preset;
pub mod programs;
mod prompt;
mod reader;
mod tail;
mod tally;
mod worker;

pub use desk::Desk;
pub use plan::Plan;
pub use tally::{Pause, Tally};
pub use worker::{Quit, Worker};
