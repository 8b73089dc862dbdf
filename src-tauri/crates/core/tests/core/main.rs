//! The core on a real SQLite file, with a clock that the tests move.

mod launchers;
mod queue;
mod session;
mod sources;
mod support;
