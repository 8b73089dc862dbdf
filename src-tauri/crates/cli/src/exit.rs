//! Exit codes.

use std::process::ExitCode;

use switchboard_api::{ErrorCode, TodoStatus};

pub const HELP: &str = "\
Exit codes:
  0 done    1 failed    2 usage or invalid input    3 no server running
  4 denied  5 not found 6 conflict                  7 the run is still going";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    Failed = 1,
    Usage = 2,
    NoServer = 3,
    Denied = 4,
    NotFound = 5,
    Conflict = 6,
    StillGoing = 7,
    Interrupted = 130,
}

impl From<ErrorCode> for Exit {
    fn from(code: ErrorCode) -> Self {
        use ErrorCode::*;
        match code {
            Invalid | TooLarge => Self::Usage,
            NoServer => Self::NoServer,
            Unauthorized | Forbidden | Disabled => Self::Denied,
            NotFound => Self::NotFound,
            Conflict | LeaseLost => Self::Conflict,
            Failed | Unavailable | RateLimited | QueueFull | Timeout | MethodNotAllowed => {
                Self::Failed
            }
        }
    }
}

/// For a command that waited for a run.
impl From<TodoStatus> for Exit {
    fn from(status: TodoStatus) -> Self {
        match status {
            TodoStatus::Completed => Self::Done,
            _ if status.has_ended() => Self::Failed,
            _ => Self::StillGoing,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}
