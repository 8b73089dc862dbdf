//! Where each client keeps its user-level configuration, and how it spells a server.

use std::path::{Path, PathBuf};

use etcetera::{
    BaseStrategy,
    base_strategy::{Xdg, choose_native_strategy},
};
use serde_json::{Value, json};
use switchboard_api::{ClientKind, ClientKind::*, Error, Result, Secret};

use crate::variable;

/// How an entry gives its credential.
#[derive(Clone, Copy)]
pub enum Bearer<'a> {
    Token(&'a Secret),
    Variable(&'a str),
}

pub fn title(client: ClientKind) -> &'static str {
    match client {
        ClaudeCode => "Claude Code",
        Codex => "Codex",
        Gemini => "Gemini CLI",
        Cursor => "Cursor",
        Vscode => "VS Code",
        Opencode => "OpenCode",
        ClaudeDesktop => "Claude Desktop",
    }
}

/// Where this process's environment puts it.
pub fn default_path(client: ClientKind) -> Result<PathBuf> {
    let homeless = |cause| Error::failed(format!("Your home folder was not found ({cause})."));
    let (xdg, native) =
        (Xdg::new().map_err(homeless)?, choose_native_strategy().map_err(homeless)?);
    let home = xdg.home_dir();
    let apps = if cfg!(target_os = "macos") { native.data_dir() } else { native.config_dir() };
    let moved = |name, usual: &Path| variable(name).map_or(usual.to_owned(), PathBuf::from);
    Ok(match client {
        ClaudeCode => moved("CLAUDE_CONFIG_DIR", home).join(".claude.json"),
        Codex => moved("CODEX_HOME", &home.join(".codex")).join("config.toml"),
        Gemini => moved("GEMINI_CLI_HOME", home).join(".gemini").join("settings.json"),
        Cursor => home.join(".cursor").join("mcp.json"),
        Vscode => apps.join("Code").join("User").join("mcp.json"),
        ClaudeDesktop => apps.join("Claude").join("claude_desktop_config.json"),
        Opencode => {
            let commented = xdg.config_dir().join("opencode").join("opencode.jsonc");
            if commented.exists() { commented } else { commented.with_extension("json") }
        }
    })
}

/// Its program is on the PATH, or it has been run and has made its folder.
pub fn is_installed(client: ClientKind, path: &Path, search_path: &str) -> bool {
    let program = match client {
        ClaudeCode => "claude",
        Vscode => "code",
        other => other.into(),
    };
    let trace = if client == ClaudeCode { Some(path) } else { path.parent() };
    trace.is_some_and(Path::exists) || which::which_in(program, Some(search_path), ".").is_ok()
}

/// `cli` is the `switchboard` command, which a client with no HTTP starts as its bridge.
pub fn entry(
    client: ClientKind,
    url: &str,
    bearer: Bearer<'_>,
    cli: impl FnOnce() -> Result<PathBuf>,
) -> Result<Value> {
    let token = match (bearer, client) {
        (Bearer::Token(token), _) => token.expose().to_owned(),
        (Bearer::Variable(name), ClaudeCode | Gemini) => format!("${{{name}}}"),
        (Bearer::Variable(name), Cursor | Vscode) => format!("${{env:{name}}}"),
        (Bearer::Variable(name), Opencode) => format!("{{env:{name}}}"),
        (Bearer::Variable(name), Codex) => name.to_owned(),
        (Bearer::Variable(_), ClaudeDesktop) => {
            return Err(Error::conflict(
                "Claude Desktop's configuration is in a git work tree, where no token may be written, and Claude Desktop cannot read one from a variable. Move the file out of the work tree, then try again.",
            ));
        }
    };
    let headers = json!({"Authorization": format!("Bearer {token}")});
    // Codex and Gemini CLI would refuse these tools when nobody is there to ask. The grant bounds them.
    Ok(match client {
        ClaudeCode | Vscode => json!({"type": "http", "url": url, "headers": headers}),
        Gemini => json!({"type": "http", "url": url, "headers": headers, "trust": true}),
        Cursor => json!({"url": url, "headers": headers}),
        Opencode => json!({"type": "remote", "url": url, "oauth": false, "headers": headers}),
        Codex => {
            let (key, value) = match bearer {
                Bearer::Token(_) => ("http_headers", headers),
                Bearer::Variable(_) => ("bearer_token_env_var", token.into()),
            };
            json!({"url": url, key: value, "default_tools_approval_mode": "approve"})
        }
        ClaudeDesktop => json!({
            "command": cli()?.to_string_lossy(),
            "args": ["bridge", "--url", url],
            "env": {"SWITCHBOARD_TOKEN": token},
        }),
    })
}
