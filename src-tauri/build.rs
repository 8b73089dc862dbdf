//! Builds the window and embeds it. Everything generated goes under `OUT_DIR`, so that
//! `cargo build` and `cargo install` need no other step and leave the checkout clean.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tauri_build::{AppManifest, Attributes};

/// Naming the commands denies them to any window whose capability does not allow them.
const COMMANDS: &[&str] = &[
    "call",
    "choose_folder",
    "choose_backup_file",
    "copy",
    "open_url",
    "quit",
    "start_at_login",
    "starts_at_login",
];

const UI_SOURCES: &[&str] = &[
    "src",
    "index.html",
    "package.json",
    "package-lock.json",
    "svelte.config.js",
    "tsconfig.json",
    "vite.config.ts",
];

fn main() -> Result<()> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    let out = PathBuf::from(env::var("OUT_DIR")?);

    if !tauri_build::is_dev() {
        let dist = build_ui(&root.join("ui"), &out.join("ui"))?;
        let mut config: Value =
            serde_json::from_str(&env::var("TAURI_CONFIG").unwrap_or_else(|_| "{}".into()))?;
        // An array, because a lone Windows path would be taken for a URL.
        config["build"]["frontendDist"] = json!([dist]);
        println!("cargo:rustc-env=TAURI_CONFIG={config}");
    }

    // tauri-build reads capabilities from, and writes schemas into, its working folder.
    let stage = out.join("stage");
    mirror(&root, &stage, &["Cargo.toml"])?;
    mirror(&root.join("src-tauri"), &stage, &["capabilities"])?;
    env::set_current_dir(&stage)?;
    tauri_build::try_build(
        Attributes::new()
            .config_path(root.join("tauri.conf.json"))
            .capabilities_path_pattern("capabilities/*.json")
            .app_manifest(AppManifest::new().commands(COMMANDS)),
    )
}

fn build_ui(source: &Path, copy: &Path) -> Result<PathBuf> {
    mirror(source, copy, UI_SOURCES)?;
    let wanted = fs::read(copy.join("package-lock.json"))?;
    let installed = copy.join("node_modules/.installed-lock");
    if fs::read(&installed).ok().as_ref() != Some(&wanted) {
        npm(copy, &["ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"])?;
        fs::write(installed, wanted)?;
    }
    npm(copy, &["run", "build"])?;
    Ok(copy.join("dist"))
}

fn npm(folder: &Path, arguments: &[&str]) -> Result<()> {
    let status = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" })
        .args(arguments)
        .current_dir(folder)
        // Cargo reads a build script's standard output as instructions.
        .stdout(io::stderr())
        .status()
        .context("npm could not be started. The desktop app needs Node 20.19 or later to build")?;
    ensure!(status.success(), "`npm {}` failed; its output is above", arguments.join(" "));
    Ok(())
}

/// Replaces each named file or folder in `to` with the one in `from`, and watches the original.
fn mirror(from: &Path, to: &Path, names: &[&str]) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for name in names {
        let (original, copy) = (from.join(name), to.join(name));
        println!("cargo:rerun-if-changed={}", original.display());
        if copy.is_dir() {
            fs::remove_dir_all(&copy)?;
        }
        copy_tree(&original, &copy)?;
    }
    Ok(())
}

fn copy_tree(from: &Path, to: &Path) -> io::Result<()> {
    if !from.is_dir() {
        return fs::write(to, fs::read(from)?);
    }
    fs::create_dir(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        let name = entry?.file_name();
        copy_tree(&from.join(&name), &to.join(&name))
    })
}
