//! Plaintext secrets.

use std::fmt;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A credential in the clear. It has no `Display`, its `Debug` is blank and the store cannot bind
/// it, so it leaves only by `expose` or inside the one answer that reveals it.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize, TS, schemars::JsonSchema)]
#[schemars(inline, description = "")]
pub struct Secret(String);

impl Secret {
    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl<T: Into<String>> From<T> for Secret {
    fn from(plain: T) -> Self {
        Self(plain.into())
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Secret(…)")
    }
}
