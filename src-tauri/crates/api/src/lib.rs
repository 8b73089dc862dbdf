//! What every surface agrees on: the operations, their inputs and outputs, and the errors.
//!
//! This crate validates values and does nothing else: no I/O, no policy, no storage.

mod admin;
mod catalog;
mod client;
mod error;
mod grant;
mod id;
pub mod input;
mod launcher;
pub mod limits;
mod message;
mod name;
mod network;
mod queue;
mod schedule;
mod secret;
mod session;
mod status;
mod time;
mod todo;
mod webhook;
mod work;

pub use self::{
    admin::*, catalog::*, client::*, error::*, grant::*, id::*, launcher::*, message::*, name::*,
    network::*, queue::*, schedule::*, secret::*, session::*, status::*, time::*, todo::*,
    webhook::*, work::*,
};
