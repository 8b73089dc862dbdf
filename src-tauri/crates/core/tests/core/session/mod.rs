//! Signing in, and the owner's say.

mod approvals;
mod catalog;
mod lifetime;
mod no_sockets;
mod provider;

use switchboard_core::{Actor, Surface};

const CLI: Actor = Actor::Owner(Surface::Cli { pid: None });
