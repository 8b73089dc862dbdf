//! Finding programs.

use std::{
    path::{Path, PathBuf},
    process::Stdio,
    sync::OnceLock,
    time::Duration,
};

use switchboard_api::{Error, Result};
use switchboard_host::variable;
use tokio::{process::Command, sync::OnceCell};

const SHELL_TIME: Duration = Duration::from_secs(5);

static CLI: OnceLock<PathBuf> = OnceLock::new();

/// Notes that this process is the CLI, whatever its file is called.
pub fn this_is_the_cli() {
    if let Ok(path) = std::env::current_exe() {
        CLI.get_or_init(|| path);
    }
}

/// The `switchboard` command: this program, or the one installed beside the desktop app.
pub fn cli() -> Result<PathBuf> {
    let path = CLI.get().cloned().unwrap_or_else(|| {
        let name = format!("switchboard{}", std::env::consts::EXE_SUFFIX);
        std::env::current_exe().unwrap_or_default().with_file_name(name)
    });
    if path.is_file() {
        return Ok(path);
    }
    Err(Error::failed(format!("{} is missing. Install Switchboard again.", path.display())))
}

/// Links are not followed, since installers repoint them at each upgrade.
pub fn find(program: &str, search_path: &str, dir: &Path) -> Option<String> {
    let found = which::which_in(program, Some(search_path), dir).ok()?;
    std::path::absolute(dir.join(found)).ok()?.into_os_string().into_string().ok()
}

/// The caller's PATH if it gave one, and otherwise what a terminal of the owner's would have.
pub async fn search_path(given: Option<String>) -> String {
    static LOGIN: OnceCell<Option<String>> = OnceCell::const_new();
    match given {
        Some(path) => path,
        None => {
            let login = LOGIN.get_or_init(login_path).await.clone();
            login.or_else(|| variable("PATH")).unwrap_or_default()
        }
    }
}

/// On Linux and macOS a desktop app starts without what the shell's profile adds.
async fn login_path() -> Option<String> {
    // Started from a terminal, we have its PATH already, and the shell would fight us for it.
    if std::fs::File::open("/dev/tty").is_ok() {
        return None;
    }
    let mut shell = Command::new(variable("SHELL").filter(|_| cfg!(unix))?);
    shell.args(["-i", "-l", "-c", "echo; /usr/bin/env"]).stdin(Stdio::null()).kill_on_drop(true);
    let output = tokio::time::timeout(SHELL_TIME, shell.output()).await.ok()?.ok()?;
    let environment = String::from_utf8_lossy(&output.stdout);
    environment.lines().rev().find_map(|line| line.strip_prefix("PATH=")).map(str::to_owned)
}
