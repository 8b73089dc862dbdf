//! Switchboard's rules and its store. Adapters work out who is calling and use [`App::call`].

mod activity;
mod actor;
mod app;
mod approval;
mod attention;
mod audit;
mod client;
mod clock;
mod credential;
mod db;
mod dispatch;
mod doctor;
mod events;
mod grant;
pub mod lan;
mod launcher;
mod maintenance;
mod operation;
mod policy;
mod queue;
mod refusal;
mod schedule;
mod session;
mod settings;
mod status;
mod todo;
pub mod webhook;
mod work;

pub use actor::{Actor, Surface};
pub use app::{App, Config};
pub use clock::{Clock, SystemClock};
pub use events::Changes;
pub use grant::Grant;
pub use operation::Handle;
pub use policy::Permit;
pub use work::Doorbell;
