//! The parts of a preset's command that depend on this machine, as TOML.
//!
//! Codex's read-only sandbox reads every file, and its MCP servers run outside that sandbox. It has
//! no switch for either, so the folders and the servers are named.

use std::path::{Path, PathBuf};

use switchboard_api::ClientKind;
use switchboard_host::{Home, client_config};
use toml_edit::{DocumentMut, InlineTable, Item, Value};

/// Where tools that start a program through a shim keep the real one.
const SHIMMED: &[&str] = &[".asdf", ".volta", ".local/share/mise", ".local/share/pnpm"];

/// What may be read: the system's programs, `dir`, and Codex itself, which its sandbox starts again.
/// The denial of the rest also keeps a command that the user once allowed inside the sandbox.
pub(crate) fn paths(program: &str, dir: &Path, home: &Home) -> String {
    let mut table = InlineTable::from_iter([
        (":root", "deny"),
        (":minimal", "read"),
        (":workspace_roots", "read"),
    ]);
    let shimmed = SHIMMED.iter().filter_map(|folder| real(std::env::home_dir()?.join(folder)));
    table.extend(shimmed.chain(installation(program)).map(|path| (text(path), "read")));
    let exposed =
        real(home.path()).filter(|data| real(dir).is_some_and(|dir| data.starts_with(dir)));
    table.extend(exposed.map(|data| (text(data), "deny")));
    table.to_string()
}

/// The tree of npm packages that holds the program, or else the program alone.
fn installation(program: &str) -> Option<PathBuf> {
    let program = real(program)?;
    let packages = program.ancestors().filter(|folder| folder.ends_with("node_modules")).last();
    Some(packages.unwrap_or(&program).to_owned())
}

fn real(path: impl AsRef<Path>) -> Option<PathBuf> {
    dunce::canonicalize(path).ok()
}

fn text(path: PathBuf) -> String {
    path.display().to_string()
}

/// Every MCP server that Codex would find when started in `dir`, turned off.
pub(crate) fn servers(dir: &Path) -> String {
    let files = (dir.ancestors().map(|folder| folder.join(".codex/config.toml")))
        .chain(client_config::default_path(ClientKind::Codex))
        .chain([PathBuf::from("/etc/codex/config.toml")]);
    // Codex refuses to start on a file that it loads and cannot read.
    let configs = files.filter_map(|file| std::fs::read_to_string(file).ok()?.parse().ok());
    let mut table = InlineTable::new();
    for config in configs.collect::<Vec<DocumentMut>>() {
        let servers = config.get("mcp_servers").and_then(Item::as_table_like);
        table.extend(servers.iter().flat_map(|servers| servers.iter()).map(turned_off));
    }
    table.to_string()
}

/// An entry must have a transport even when off, and of the kind that it is merged with.
fn turned_off<'a>((name, server): (&'a str, &Item)) -> (&'a str, InlineTable) {
    let (transport, nowhere) = match server.get("url") {
        Some(_) => ("url", "http://127.0.0.1"),
        None => ("command", "none"),
    };
    (name, InlineTable::from_iter([(transport, Value::from(nowhere)), ("enabled", false.into())]))
}
