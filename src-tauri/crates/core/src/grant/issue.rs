//! Making a grant.

use std::sync::Arc;

use switchboard_api::{limits::*, *};

use super::{Grant, Life, Terms, store};
use crate::{
    credential::{Digest, ENDPOINT_PREFIX, SENDER_PREFIX, mint},
    db::Tx,
};

/// The kind's prefix and enough of the rest to tell one credential from another.
const SHOWN_CHARS: usize = 10;

pub(crate) struct Issue {
    pub name: Name,
    pub terms: Terms,
    /// 90 days when absent.
    pub lifetime: Option<Lifetime>,
    pub rate: Option<u32>,
    /// The lineage of the grant that this one replaces.
    pub succeeds: Option<i64>,
}

impl Issue {
    fn seconds(&self) -> Option<u64> {
        self.lifetime.map_or(Some(CREDENTIAL_SECONDS), Lifetime::seconds)
    }

    /// Adds what every kind of grant has to a request for approval.
    pub(super) fn describe(&self, proposal: Proposal) -> Proposal {
        let rate = match self.rate.unwrap_or(DEFAULT_RATE) {
            0 => "no limit".to_owned(),
            rate => format!("{rate} requests a second"),
        };
        let expires = self
            .seconds()
            .map_or("never".to_owned(), |seconds| format!("after {}", format_duration(seconds)));
        proposal.term("In short", self.terms.summary()).term("Expires", expires).term("Rate", rate)
    }
}

impl Tx {
    /// Stores a new grant and records `action`. It takes effect with the commit.
    pub async fn issue(
        &mut self,
        action: &'static str,
        issue: Issue,
    ) -> Result<(Arc<Grant>, Secret)> {
        let (row, token) = self.minted_row(issue);
        Ok((self.save_grant(action, row).await?, token))
    }

    pub(super) fn minted_row(&mut self, issue: Issue) -> (store::Row, Secret) {
        let token = mint(if matches!(issue.terms, Terms::Sender(_)) {
            SENDER_PREFIX
        } else {
            ENDPOINT_PREFIX
        });
        let row = self.new_row(issue, Digest::of(&token), token.expose()[..SHOWN_CHARS].to_owned());
        (row, token)
    }

    pub(super) fn new_row(&mut self, issue: Issue, digest: Digest, prefix: String) -> store::Row {
        let id = self.next_id();
        store::Row {
            id,
            lineage: issue.succeeds.unwrap_or(id),
            expires_at: issue.seconds().map(|seconds| self.now.after_seconds(seconds)),
            name: issue.name,
            terms: issue.terms,
            digest,
            prefix,
            rate: issue.rate,
            created_at: self.now,
            life: Life::default(),
        }
    }

    pub(super) async fn save_grant(
        &mut self,
        action: &'static str,
        row: store::Row,
    ) -> Result<Arc<Grant>> {
        self.name_queues(row.terms.queues())?;
        store::save(self, &row).await?;
        let grant = self.activate(row);
        self.record(action, format!("{}: {}", grant.title(), grant.terms.summary()));
        Ok(grant)
    }

    pub(super) fn activate(&mut self, row: store::Row) -> Arc<Grant> {
        let grant = Arc::new(Grant::new(row));
        let added = grant.clone();
        self.after_commit(|app| app.grants.update([added]));
        self.announce(Topic::Grants);
        self.seal();
        grant
    }
}

impl Grant {
    /// How the audit record and the owner's notices name it.
    pub(crate) fn title(&self) -> String {
        match &self.terms {
            Terms::Endpoint(terms) => format!("{} ({})", self.name, terms.slug),
            Terms::Sender(_) => format!("{} ({})", self.name, self.prefix),
            Terms::Webhook { .. } => self.name.to_string(),
        }
    }
}

/// Each once, in the order given.
pub(super) fn distinct<T: PartialEq>(items: Vec<T>) -> Vec<T> {
    items.into_iter().fold(Vec::new(), |mut kept, item| {
        if !kept.contains(&item) {
            kept.push(item);
        }
        kept
    })
}
