//! Whether a file could end up in a git commit.

use std::{fs, path::Path};

/// Where dotfile managers, and people, keep a bare repository whose work tree is the home folder.
const BARE_REPOSITORIES_IN: [&str; 5] =
    ["", ".config", ".config/yadm", ".local/share/yadm", ".config/vcsh/repo.d"];

pub(super) fn contains(file: &Path) -> bool {
    let home = std::env::home_dir().and_then(|home| home.canonicalize().ok());
    file.ancestors().any(|folder| folder.join(".git").exists())
        || home.is_some_and(|home| file.starts_with(&home) && has_bare_repository(&home))
}

fn has_bare_repository(home: &Path) -> bool {
    let folders = BARE_REPOSITORIES_IN.iter().filter_map(|it| fs::read_dir(home.join(it)).ok());
    folders.flatten().flatten().any(|entry| {
        let has = |name| entry.path().join(name).exists();
        // One that is only pushed to has no index, and is not hidden.
        let serves_a_tree = || has("index") || entry.file_name().to_string_lossy().starts_with('.');
        has("HEAD") && has("objects") && serves_a_tree()
    })
}
