//! A process tree on Windows: a job object, which the system empties when the guard exits.

use std::{
    ffi::{OsStr, OsString},
    io,
    process::Stdio,
    time::Duration,
};

use process_wrap::tokio::{ChildWrapper, CommandWrap, JobObject, KillOnDrop};
use tokio::process::{ChildStdin, Command};

/// The command shares the guard's console, which has no window.
pub fn conceal(guard: &mut Command) {
    const CREATE_NO_WINDOW: u32 = 0x0800_0000;
    guard.creation_flags(CREATE_NO_WINDOW);
}

pub struct Tree(Box<dyn ChildWrapper>);

impl Tree {
    pub fn start(program: &OsStr, arguments: &[OsString]) -> io::Result<(Self, ChildStdin)> {
        let mut command = CommandWrap::with_new(program, |command| {
            command.args(arguments).stdin(Stdio::piped());
        });
        let mut child = command.wrap(KillOnDrop).wrap(JobObject).spawn()?;
        let stdin = child.stdin().take().ok_or(io::ErrorKind::BrokenPipe)?;
        Ok((Self(child), stdin))
    }

    /// For the command alone, and not for what it left running.
    pub async fn wait(&mut self) -> i32 {
        self.0.inner_mut().wait().await.ok().and_then(|status| status.code()).unwrap_or(1)
    }

    /// Windows has no gentle way to ask.
    pub async fn end(mut self, _grace: Duration) {
        let _ = self.0.start_kill();
    }
}
