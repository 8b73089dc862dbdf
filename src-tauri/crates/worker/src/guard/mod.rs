//! The guard: a small process between a worker and its command, which sees to it that nothing the
//! command started outlives it, even when the worker is killed outright.
//!
//! Its standard input carries the length of the command's input and then that input. One more byte
//! asks it to stop the command gently. The pipe closing means that the worker has died.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod tree;

use std::{
    ffi::OsString,
    io,
    process::{ExitStatus, Stdio},
    time::Duration,
};

use switchboard_api::{Error, Result};
use switchboard_host::signal;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    process::{Child, ChildStderr, ChildStdin, ChildStdout, Command},
};

use self::tree::Tree;
use crate::programs;

/// The first argument that makes the CLI a guard. The command follows.
pub const FLAG: &str = "--guard";
/// From SIGTERM to SIGKILL.
const GRACE: Duration = Duration::from_secs(2);
const NOT_STARTED: i32 = 127;
/// As a shell reports SIGTERM.
pub(crate) const STOPPED: i32 = 143;

/// The guard's whole life. It exits with the command's code.
pub fn main(command: Vec<OsString>) -> ! {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
    let ended = match &runtime {
        Ok(runtime) => runtime.block_on(supervise(&command)),
        Err(cause) => Err(cause.kind().into()),
    };
    std::process::exit(ended.unwrap_or_else(|cause| {
        let program = command.first().map(|program| program.to_string_lossy()).unwrap_or_default();
        eprintln!("{program} could not be started: {cause}. If it is a script, check its #! line.");
        NOT_STARTED
    }))
}

async fn supervise(command: &[OsString]) -> io::Result<i32> {
    let terminated = signal::terminated();
    let mut worker = tokio::io::stdin();
    let mut input = vec![0; worker.read_u32().await? as usize];
    worker.read_exact(&mut input).await?;
    let (program, arguments) = command.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    let (mut tree, mut stdin) = Tree::start(program, arguments)?;
    // A command need not read its input.
    tokio::spawn(async move { stdin.write_all(&input).await });
    let (code, grace) = tokio::select! {
        code = tree.wait() => (code, GRACE),
        () = terminated => (STOPPED, GRACE),
        // After a crash the todo may be handed out again at once, so there is no time to give.
        asked = worker.read_u8() => (STOPPED, asked.map_or(Duration::ZERO, |_| GRACE)),
    };
    tree.end(grace).await;
    Ok(code)
}

/// The guard, ready to start `command` in whatever folder and environment it is given.
pub(crate) fn command(command: &[String]) -> Result<Command> {
    let mut guard = Command::new(programs::cli()?);
    guard.arg(FLAG).args(command);
    guard.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    tree::conceal(&mut guard);
    Ok(guard)
}

/// The worker's side. Dropping it ends the command as a crash would.
pub(crate) struct Guarded {
    guard: Child,
    line: ChildStdin,
}

impl Guarded {
    pub async fn start(
        mut command: Command,
        input: &[u8],
    ) -> Result<(Self, ChildStdout, ChildStderr)> {
        let mut guard = command.spawn().map_err(lost)?;
        let (Some(mut line), Some(stdout), Some(stderr)) =
            (guard.stdin.take(), guard.stdout.take(), guard.stderr.take())
        else {
            return Err(lost(io::ErrorKind::BrokenPipe.into()));
        };
        line.write_u32(input.len() as u32).await.map_err(lost)?;
        line.write_all(input).await.map_err(lost)?;
        line.flush().await.map_err(lost)?;
        Ok((Self { guard, line }, stdout, stderr))
    }

    pub async fn wait(&mut self) -> Result<ExitStatus> {
        self.guard.wait().await.map_err(lost)
    }

    pub async fn stop(&mut self) {
        let _ = self.line.write_u8(0).await;
        let _ = self.line.flush().await;
        let _ = self.guard.wait().await;
    }
}

fn lost(cause: io::Error) -> Error {
    Error::failed(format!("The command could not be run: {cause}."))
}
