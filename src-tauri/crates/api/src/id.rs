//! Todo ids.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use serde_with::{DeserializeFromStr, SerializeDisplay};
use ts_rs::TS;

use crate::{Error, shorten};

const PREFIX: &str = "td_";
const DIGITS: usize = 14;

/// `td_` and 14 hex digits. The number is the todo's row id and rises with arrival time, so ids
/// need no index of their own and are not reused after a prune or a restore.
#[derive(
    Clone,
    Copy,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    SerializeDisplay,
    DeserializeFromStr,
    TS,
    schemars::JsonSchema,
)]
#[ts(type = "string")]
#[schemars(inline, with = "String", description = "")]
#[cfg_attr(feature = "store", derive(sqlx::Type), sqlx(transparent))]
pub struct TodoId(pub i64);

impl TodoId {
    /// The ids that begin with `typed`, with or without its `td_`.
    pub fn starting_with(typed: &str) -> Option<RangeInclusive<Self>> {
        let typed = typed.trim();
        let digits = typed.strip_prefix(PREFIX).unwrap_or(typed);
        let spare_bits = 4 * DIGITS.checked_sub(digits.len())?;
        if !digits.bytes().all(|b| b.is_ascii_hexdigit()) {
            return None;
        }
        let first = i64::from_str_radix(digits, 16).ok()? << spare_bits;
        Some(Self(first)..=Self(first + (1 << spare_bits) - 1))
    }
}

impl FromStr for TodoId {
    type Err = Error;

    /// Text that cannot be an id names no todo, so it is `not_found` like any unknown id.
    fn from_str(typed: &str) -> Result<Self, Error> {
        Self::starting_with(typed)
            .filter(|ids| ids.start() == ids.end())
            .map(|ids| *ids.start())
            .ok_or_else(|| no_such_todo(typed))
    }
}

pub fn no_such_todo(id: impl fmt::Display) -> Error {
    let id = shorten(&id.to_string(), 40);
    Error::not_found(format!("There is no todo {id:?} within your reach. Check the id."))
}

impl fmt::Display for TodoId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{PREFIX}{:0DIGITS$x}", self.0)
    }
}

impl fmt::Debug for TodoId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_reads_back_and_a_prefix_covers_it() {
        let id = TodoId(1_798_896_792_000_123);
        let text = id.to_string();
        assert_eq!(text.parse::<TodoId>().unwrap(), id);
        assert!(TodoId::starting_with(&text[..9]).unwrap().contains(&id));
        for other in ["", "td_", "td_nope", "td_+1", &text[..9], &format!("{text}0")] {
            assert_eq!(other.parse::<TodoId>().unwrap_err().code, crate::ErrorCode::NotFound);
        }
    }
}
