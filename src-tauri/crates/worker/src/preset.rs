//! The agent CLIs that Switchboard knows, as data: how to start each and how to read it.

use std::path::{Path, PathBuf};

use switchboard_api::{Error, Result, listed, shorten};
use switchboard_host::{Home, private};

use self::Effect::*;
use crate::fence;

pub struct Preset {
    /// Also the name of its program.
    pub name: &'static str,
    pub title: &'static str,
    arguments: &'static [&'static str],
    /// `<paths>` or `<servers>` at the end of one is filled in by [`fence`].
    read_only: &'static [&'static str],
    edit: &'static [&'static str],
    /// Names and contents of files that it needs. An argument that is such a name becomes its path.
    files: &'static [(&'static str, &'static str)],
    /// Applied to each line of JSON that it prints.
    pub(crate) rules: &'static [Rule],
}

/// When the values at all these JSON pointers are as given, the effects apply.
pub(crate) type Rule = (&'static [(&'static str, &'static str)], &'static [Effect]);

/// Each names a JSON pointer, and does nothing if there is no value there.
pub(crate) enum Effect {
    Answer(&'static str),
    /// A further piece of the answer.
    Append(&'static str),
    /// What was said so far was not the answer.
    Discard,
    /// It stands unless `Succeed` follows.
    Problem(&'static str),
    /// It stands whatever follows.
    Fatal(&'static str),
    Succeed,
    Cost(&'static str),
    /// A line for the owner to watch, after a label.
    Show(&'static str, &'static str),
}

pub const PRESETS: &[Preset] = &[
    Preset {
        name: "claude",
        title: "Claude Code",
        arguments: &["-p", "--output-format", "stream-json", "--verbose"],
        // Without the other tools, no rule in the user's or the project's settings can allow them.
        read_only: &[
            "--permission-mode",
            "dontAsk",
            "--tools",
            "Read,Grep,Glob",
            "--strict-mcp-config",
        ],
        edit: &["--permission-mode", "acceptEdits"],
        files: &[],
        rules: &[
            (
                &[("/type", "assistant")],
                &[Show("", "/message/content/0/text"), Show("> ", "/message/content/0/name")],
            ),
            (&[("/type", "result")], &[Cost("/total_cost_usd")]),
            (
                &[("/type", "result")],
                &[Problem("/subtype"), Problem("/errors/0"), Problem("/result")],
            ),
            (
                &[("/type", "result"), ("/subtype", "success"), ("/is_error", "false")],
                &[Answer("/result"), Succeed],
            ),
        ],
    },
    Preset {
        name: "codex",
        title: "Codex",
        arguments: &["exec", "--json", "--skip-git-repo-check"],
        // `--sandbox` would outrank the profile. Given like this, the mode counts only in versions
        // that have no profiles.
        read_only: &[
            "-c",
            r#"sandbox_mode="read-only""#,
            "-c",
            r#"default_permissions="switchboard""#,
            "-c",
            "permissions.switchboard.filesystem=<paths>",
            "-c",
            "mcp_servers=<servers>",
            "-c",
            "features={apps=false,plugins=false}",
            // Or a model could approve what the user is not there to.
            "-c",
            r#"approvals_reviewer="user""#,
        ],
        edit: &[
            "--sandbox",
            "workspace-write",
            // Keeps out the grant that `connect` gave it. An entry must have a URL, even when off.
            "-c",
            r#"mcp_servers.switchboard={url="http://127.0.0.1",enabled=false}"#,
        ],
        files: &[],
        rules: &[
            (
                &[("/type", "item.started")],
                &[Show("> ", "/item/command"), Show("> ", "/item/tool")],
            ),
            (
                &[("/type", "item.completed"), ("/item/type", "agent_message")],
                &[Answer("/item/text"), Show("", "/item/text")],
            ),
            (&[("/type", "error")], &[Problem("/message"), Show("", "/message")]),
            (&[("/type", "turn.failed")], &[Problem("/error/message")]),
            (&[("/type", "turn.completed")], &[Succeed]),
        ],
    },
    Preset {
        name: "gemini",
        title: "Gemini CLI",
        // With nobody to ask, it refuses to start in a folder that it has not been told to trust.
        arguments: &["--output-format", "stream-json", "--skip-trust"],
        // The first policy outranks more, but is ignored on a machine that has a central one.
        read_only: &[
            "--approval-mode",
            "default",
            "--admin-policy",
            "gemini-read-only.toml",
            "--policy",
            "gemini-read-only.toml",
        ],
        edit: &["--approval-mode", "auto_edit", "--admin-policy", "gemini-edit.toml"],
        files: &[
            ("gemini-read-only.toml", include_str!("../presets/gemini-read-only.toml")),
            ("gemini-edit.toml", include_str!("../presets/gemini-edit.toml")),
        ],
        rules: &[
            (&[("/type", "message"), ("/role", "assistant")], &[Append("/content")]),
            (&[("/type", "tool_use")], &[Discard, Show("> ", "/tool_name")]),
            (&[("/type", "error")], &[Problem("/message"), Show("", "/message")]),
            // It gives up in these two ways, and then reports success.
            (&[("/type", "error"), ("/severity", "error")], &[Fatal("/message")]),
            (&[("/message", "Loop detected, stopping execution")], &[Fatal("/message")]),
            (&[("/type", "result"), ("/status", "error")], &[Problem("/error/message")]),
            (&[("/type", "result"), ("/status", "success")], &[Succeed]),
        ],
    },
];

impl Preset {
    pub fn named(typed: &str) -> Result<&'static Self> {
        let found = PRESETS.iter().find(|preset| preset.name.eq_ignore_ascii_case(typed.trim()));
        found.ok_or_else(|| {
            let names = listed(PRESETS.iter().map(|preset| preset.name));
            Error::invalid(format!("There is no preset {:?}. Use {names}.", shorten(typed, 40)))
        })
    }

    pub fn command(&self, program: &str, edit: bool, dir: &Path, home: &Home) -> Vec<String> {
        let mode = if edit { self.edit } else { self.read_only };
        let spell = |argument: &&str| {
            if self.files.iter().any(|(name, _)| name == argument) {
                folder(home).join(argument).display().to_string()
            } else if let Some(key) = argument.strip_suffix("<paths>") {
                format!("{key}{}", fence::paths(program, dir, home))
            } else if let Some(key) = argument.strip_suffix("<servers>") {
                format!("{key}{}", fence::servers(dir))
            } else {
                (*argument).to_owned()
            }
        };
        [program].iter().chain(self.arguments).chain(mode).map(spell).collect()
    }

    /// Before each launch, since the program would carry on without a file that had gone.
    pub(crate) fn write_files(&self, home: &Home) -> Result<()> {
        for (name, contents) in self.files {
            let path = folder(home).join(name);
            if std::fs::read(&path).is_ok_and(|found| found == contents.as_bytes()) {
                continue;
            }
            private::create_folder(&folder(home))
                .and_then(|()| private::write(&path, contents.as_bytes()))
                .map_err(|cause| {
                    Error::failed(format!("{} cannot be written: {cause}.", path.display()))
                })?;
        }
        Ok(())
    }
}

fn folder(home: &Home) -> PathBuf {
    home.path().join("presets")
}
