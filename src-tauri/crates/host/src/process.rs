//! Facts about other processes.

use switchboard_api::Process;
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System, UpdateKind};

const GENERATIONS: usize = 6;

/// A process, then its parent, and so on. Arguments are left out, since they may hold secrets.
pub fn ancestry(pid: u32) -> Vec<Process> {
    let wanted =
        ProcessRefreshKind::nothing().with_exe(UpdateKind::Always).with_cwd(UpdateKind::Always);
    let mut system = System::new();
    let mut next = Some(Pid::from_u32(pid));
    let ancestors = std::iter::from_fn(|| {
        let pid = next?;
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, wanted);
        let process = system.process(pid)?;
        next = process.parent();
        Some(Process {
            pid: pid.as_u32(),
            name: process.name().to_string_lossy().into_owned(),
            program: process.exe().map(|path| path.display().to_string()),
            folder: process.cwd().map(|path| path.display().to_string()),
        })
    });
    ancestors.take(GENERATIONS).collect()
}
