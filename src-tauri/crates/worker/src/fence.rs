//! The parts of a preset's command that depend on this machine, as TOML.
//!
//! Codex's read-only sandbox reads every file, and its MCP servers run outside that sandbox. It has
//! no switch for either, so each is named.

use std::path::{Path, PathBuf};

use switchboard_api::ClientKind;
use switchboard_host::{Home, client_config};
use toml_edit::{DocumentMut, InlineTable, Item, Value};

/// Where tools that start a program through a shim keep the real one.
const SHIMMED: &[&str] = &[".asdf", ".volta", ".local/share/mise", ".local/share/pnpm"];

/// What may be read: nothing of the user's or of Switchboard's but `dir`, and the program itself,
/// which its sandbox starts again.
pub(crate) fn paths(program: &str, dir: &Path, home: &Home) -> String {
    let user = std::env::home_dir();
    let private = user.iter().map(PathBuf::as_path).chain([home.path()]);
    let shimmed = user.iter().flat_map(|user| SHIMMED.iter().map(|folder| user.join(folder)));
    let installed = shimmed.filter(|folder| folder.is_dir()).chain(installation(program));

    let mut table = InlineTable::from_iter([(":root", "read"), (":workspace_roots", "read")]);
    table.extend(installed.map(|path| (path.display().to_string(), "read")));
    // A denial of `dir` itself would win, and the owner chose it.
    let denied = private.filter(|path| *path != dir);
    table.extend(denied.map(|path| (path.display().to_string(), "deny")));
    table.to_string()
}

/// The tree of npm packages that holds the program, or else the program alone.
fn installation(program: &str) -> Option<PathBuf> {
    let real = Path::new(program).canonicalize().ok()?;
    let packages = real.ancestors().filter(|folder| folder.ends_with("node_modules")).last();
    Some(packages.unwrap_or(&real).to_owned())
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
