//! A process tree on Linux and macOS. A process group is not enough: agent CLIs start their tools in
//! sessions of their own.

use std::{
    collections::HashSet,
    ffi::{OsStr, OsString},
    io,
    os::unix::process::CommandExt,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use nix::{
    errno::Errno,
    sys::{
        signal::{Signal, kill, killpg},
        wait::{WaitStatus, wait},
    },
    unistd::{Pid, setsid},
};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};
use tokio::{process::ChildStdin, sync::watch, time::sleep};

/// What a finished command left in the background may still be writing the end of its output.
const SETTLE: Duration = Duration::from_millis(200);
/// A process that is stuck in the kernel, or that became another user's, cannot be killed.
const GIVE_UP: Duration = Duration::from_secs(2);
const POLL: Duration = Duration::from_millis(10);

/// Under another name, the guard survives a `pkill switchboard` to do its job.
pub fn conceal(guard: &mut tokio::process::Command) {
    guard.arg0("sb-guard");
}

#[derive(Default)]
struct Reaped {
    /// The command's own exit code.
    code: Option<i32>,
    /// The guard has no child left.
    all: bool,
}

pub struct Tree {
    group: Pid,
    reaped: watch::Receiver<Reaped>,
    /// Descendants that have been seen. On macOS an orphan can be found in no other way.
    known: HashSet<sysinfo::Pid>,
}

impl Tree {
    pub fn start(program: &OsStr, arguments: &[OsString]) -> io::Result<(Self, ChildStdin)> {
        // Out of reach of the terminal, and of a signal to the worker's group.
        setsid()?;
        #[cfg(target_os = "linux")]
        {
            // Orphans become the guard's children, so none can slip away.
            nix::sys::prctl::set_child_subreaper(true)?;
            nix::sys::prctl::set_name(c"sb-guard")?;
        }
        let mut child =
            Command::new(program).args(arguments).stdin(Stdio::piped()).process_group(0).spawn()?;
        let group = Pid::from_raw(child.id().cast_signed());
        let (report, reaped) = watch::channel(Reaped::default());
        std::thread::spawn(move || reap(group, &report));
        let stdin = ChildStdin::from_std(child.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?)?;
        Ok((Self { group, reaped, known: HashSet::new() }, stdin))
    }

    pub async fn wait(&mut self) -> i32 {
        let reaped = self.reaped.wait_for(|reaped| reaped.code.is_some()).await;
        reaped.ok().and_then(|reaped| reaped.code).unwrap_or(1)
    }

    pub async fn end(mut self, grace: Duration) {
        let finished = self.reaped.borrow().code.is_some();
        if finished && self.ends_within(SETTLE).await {
            return;
        }
        if !grace.is_zero() {
            self.signal(Signal::SIGTERM);
            if self.ends_within(grace).await {
                return;
            }
        }
        // Again and again, for whatever was forked meanwhile.
        let began = Instant::now();
        while began.elapsed() < GIVE_UP {
            self.signal(Signal::SIGKILL);
            if self.ends_within(POLL).await {
                return;
            }
        }
    }

    async fn ends_within(&mut self, time: Duration) -> bool {
        let gone = async {
            let _ = self.reaped.wait_for(|reaped| reaped.all).await;
            while killpg(self.group, None).is_ok()
                || self.known.iter().any(|pid| kill(native(*pid), None).is_ok())
            {
                sleep(POLL).await;
            }
        };
        tokio::time::timeout(time, gone).await.is_ok()
    }

    fn signal(&mut self, signal: Signal) {
        let mut system = System::new();
        let only_parents = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, only_parents);
        self.known.retain(|pid| system.process(*pid).is_some());
        let guard = sysinfo::Pid::from_u32(std::process::id());
        let mut count = usize::MAX;
        while count != self.known.len() {
            count = self.known.len();
            for (pid, process) in system.processes() {
                if process.parent().is_some_and(|it| it == guard || self.known.contains(&it)) {
                    self.known.insert(*pid);
                }
            }
        }
        let _ = killpg(self.group, signal);
        // A second SIGTERM would tell many programs to skip their cleaning up.
        let outside = |pid: &Pid| nix::unistd::getpgid(Some(*pid)) != Ok(self.group);
        for pid in self.known.iter().copied().map(native).filter(outside) {
            let _ = kill(pid, signal);
        }
    }
}

fn native(pid: sysinfo::Pid) -> Pid {
    Pid::from_raw(pid.as_u32().cast_signed())
}

fn reap(command: Pid, report: &watch::Sender<Reaped>) {
    loop {
        let code = match wait() {
            Ok(WaitStatus::Exited(pid, code)) if pid == command => code,
            Ok(WaitStatus::Signaled(pid, signal, _)) if pid == command => 128 + signal as i32,
            Err(Errno::ECHILD) => return report.send_modify(|reaped| reaped.all = true),
            _ => continue,
        };
        report.send_modify(|reaped| reaped.code = Some(code));
    }
}
