//! Names of queues, agents and subjects.

use std::{fmt, ops::Deref, str::FromStr, sync::Arc};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::{Error, limits::NAME_CHARS};

/// Trimmed, lower-cased and composed, so that names which look the same are the same.
#[derive(
    Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS, JsonSchema,
)]
#[serde(try_from = "String")]
#[schemars(inline, description = "")]
#[cfg_attr(feature = "store", derive(sqlx::Type), sqlx(transparent))]
pub struct Name(Arc<str>);

impl Name {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Name {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self, Error> {
        let name: String = typed.trim().to_lowercase().nfc().take(NAME_CHARS + 1).collect();
        let allowed = |c: char| c.is_alphanumeric() || is_combining_mark(c) || "._-+@/".contains(c);
        if (1..=NAME_CHARS).contains(&name.chars().count()) && name.chars().all(allowed) {
            return Ok(Self(name.into()));
        }
        Err(Error::invalid(format!(
            "{:?} is not a usable name: use 1 to {NAME_CHARS} letters, digits or . _ - + @ /",
            shorten(typed, NAME_CHARS + 8)
        )))
    }
}

impl TryFrom<String> for Name {
    type Error = Error;

    fn try_from(typed: String) -> Result<Self, Error> {
        typed.parse()
    }
}

impl From<Name> for Arc<str> {
    fn from(name: Name) -> Self {
        name.0
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// At most `chars` characters of `text`, ending in an ellipsis where it was cut.
pub fn shorten(text: &str, chars: usize) -> String {
    match text.char_indices().nth(chars) {
        None => text.to_owned(),
        Some(_) => text.chars().take(chars.saturating_sub(1)).chain(['…']).collect(),
    }
}

/// "a, b, c"
pub fn listed<T: fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// "1 todo", "2 todos"
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_look_the_same_are_the_same() {
        for (typed, name) in [
            ("Review ", "review"),
            ("\u{a0}CI@Host/x\n", "ci@host/x"),
            ("Cafe\u{301}", "café"),
            ("समीक्षा", "समीक्षा"),
            ("レビュー", "レビュー"),
        ] {
            assert_eq!(typed.parse::<Name>().unwrap().as_str(), name);
        }
    }

    #[test]
    fn other_names_are_refused_with_the_rule() {
        for typed in ["", " ", "two words", "a:b", "<b>", "a\u{200b}b", &"x".repeat(65)] {
            assert!(typed.parse::<Name>().unwrap_err().message.contains("1 to 64"), "{typed:?}");
        }
        assert!("é".repeat(64).parse::<Name>().is_ok());
    }
}
