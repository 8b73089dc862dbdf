//! Todos: their state machine, and how they are kept, read and steered.

mod board;
mod bulk;
mod change;
mod ops;
mod prune;
mod record;
pub(crate) mod reply_schema;
pub(crate) mod search;
mod state;
pub(crate) mod store;
mod timers;
pub(crate) mod view;
mod watchers;

pub(crate) use board::Board;
pub(crate) use bulk::in_chunks;
pub(crate) use prune::{delete, prune};
pub(crate) use record::{AttemptChange, Body, Record, Remarks};
pub(crate) use state::Event;
pub(crate) use timers::Timers;
pub(crate) use watchers::{Ending, Watchers};
