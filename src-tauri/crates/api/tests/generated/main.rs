//! Files that are generated from these types. `scripts/generate` rewrites them.

mod openapi;
mod typescript;

/// `path` is from the project's root.
fn assert_current(path: &str, generated: &str) {
    let file = format!("{}/../../../{path}", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("UPDATE_GENERATED").is_some() {
        std::fs::write(&file, generated).unwrap();
    }
    assert!(
        std::fs::read_to_string(file).unwrap() == generated,
        "{path} is out of date: run scripts/generate"
    );
}
