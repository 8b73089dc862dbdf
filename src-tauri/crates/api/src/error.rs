//! The one error type that crosses every wire.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema, strum::Display,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum ErrorCode {
    Invalid,
    Unauthorized,
    Forbidden,
    NotFound,
    MethodNotAllowed,
    Conflict,
    LeaseLost,
    TooLarge,
    Timeout,
    RateLimited,
    QueueFull,
    Disabled,
    Unavailable,
    /// Something outside Switchboard went wrong: a file, a port, a provider.
    Failed,
    /// Raised by clients only: nothing answered.
    NoServer,
}

/// A code for programs, and a sentence for people that names the cause and what to do.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema, thiserror::Error)]
#[error("{message}")]
#[ts(rename = "ApiError")]
pub struct Error {
    #[serde(rename = "error")]
    pub code: ErrorCode,
    pub message: String,
}

impl Error {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into() }
    }

    /// Whether the same call may well succeed in a moment.
    pub fn is_passing(&self) -> bool {
        use ErrorCode::*;
        matches!(self.code, NoServer | Unavailable | RateLimited | Timeout)
    }

    /// The text of a tool's failure: one of the six codes that agents are told of, then the message.
    pub fn for_agent(&self) -> String {
        use ErrorCode::*;
        let code = match self.code {
            Forbidden | Unauthorized => Forbidden,
            Invalid | TooLarge | MethodNotAllowed => Invalid,
            code @ (NotFound | Conflict | LeaseLost) => code,
            Unavailable | RateLimited | QueueFull | Disabled | Timeout | Failed | NoServer => {
                Unavailable
            }
        };
        format!("{code}: {self}")
    }

    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Invalid, message)
    }

    pub fn forbidden(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Forbidden, message)
    }

    pub fn not_found(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::NotFound, message)
    }

    pub fn conflict(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Conflict, message)
    }

    pub fn unavailable(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Unavailable, message)
    }

    pub fn failed(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Failed, message)
    }
}

#[cfg(feature = "store")]
impl From<sqlx::Error> for Error {
    fn from(cause: sqlx::Error) -> Self {
        Self::unavailable(format!(
            "The store could not be used ({cause}). Check that its disk has room, then try again."
        ))
    }
}
