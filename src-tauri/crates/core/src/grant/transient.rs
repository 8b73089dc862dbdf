//! Grants that the server lends to itself for a moment. They are never stored.

use std::sync::Arc;

use switchboard_api::Secret;

use super::{End, Grant, Issue};
use crate::{App, credential::Digest, db::Tx};

/// Dropping it ends the grant and forgets it.
pub(crate) struct Transient {
    app: App,
    pub grant: Arc<Grant>,
    pub token: Secret,
}

impl Tx {
    pub fn lend(&mut self, issue: Issue) -> Transient {
        let (row, token) = self.minted_row(issue);
        Transient { app: self.app.clone(), grant: self.activate(row), token }
    }
}

impl Drop for Transient {
    fn drop(&mut self) {
        self.app.grants.remove(self.grant.id);
        self.app.cut_off(std::slice::from_ref(&self.grant), End::Expired);
    }
}

impl Grant {
    /// For a check that must not count as a use.
    pub(crate) fn is_held_by(&self, token: &Secret) -> bool {
        self.digest.matches(&Digest::of(token)).into()
    }
}
