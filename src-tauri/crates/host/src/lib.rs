//! What Switchboard needs from the operating system. No product rules live here.

pub mod client_config;
pub mod control;
mod home;
pub mod log;
pub mod private;
pub mod process;
pub mod secrets;
pub mod signal;
mod socket;

pub use home::{Home, HomeLock};

/// For both programs. A request makes many small allocations, often freed on another thread.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The value of an environment variable, unless it is unset or blank.
pub fn variable(name: &str) -> Option<String> {
    let value = std::env::var_os(name)?;
    Some(value.to_string_lossy().trim().to_owned()).filter(|value| !value.is_empty())
}

/// The name of the OS account that this process runs under.
pub fn account_name() -> String {
    whoami::username().unwrap_or_else(|_| "owner".to_owned())
}
