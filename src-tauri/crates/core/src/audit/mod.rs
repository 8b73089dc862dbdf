//! The record of who changed what, written in the same transaction as the change.

mod feed;
mod store;

use std::{borrow::Cow, sync::Arc};

pub(crate) use feed::Feed;
pub(crate) use store::latest_time;
use switchboard_api::*;
use tracing::Span;

use crate::{App, Handle, Permit, db::Tx};

struct Entry {
    at: Timestamp,
    actor: Arc<str>,
    owner: Arc<str>,
    action: &'static str,
    todo_id: Option<TodoId>,
    detail: Cow<'static, str>,
    span: Span,
}

/// The entries of the current batch.
#[derive(Default)]
pub(crate) struct Journal {
    entries: Vec<Entry>,
    written: usize,
}

impl Journal {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn has_unwritten(&self) -> bool {
        self.written < self.entries.len()
    }

    /// Logs what was committed, under the span of the request that caused it.
    pub fn log(&mut self) {
        self.written = 0;
        for Entry { span, action, todo_id, actor, detail, .. } in self.entries.drain(..) {
            match todo_id {
                Some(run) => tracing::info!(parent: &span, %run, status = %detail, "{action}"),
                None => tracing::info!(parent: &span, %actor, ?detail, "{action}"),
            }
        }
    }
}

impl Tx {
    /// Records a change to anything but a todo. `action` reads `noun.verb`.
    pub fn record(&mut self, action: &'static str, detail: impl Into<String>) {
        self.push_entry(action, None, Cow::Owned(detail.into()));
    }

    pub fn record_todo(&mut self, action: &'static str, run: Run) {
        self.push_entry(action, Some(run.id), Cow::Borrowed(run.status.into()));
    }

    fn push_entry(
        &mut self,
        action: &'static str,
        todo_id: Option<TodoId>,
        detail: Cow<'static, str>,
    ) {
        let (actor, owner, span) = (self.actor.clone(), self.app.owner_label(), self.span.clone());
        self.audit.entries.push(Entry {
            at: self.now,
            actor,
            owner,
            action,
            todo_id,
            detail,
            span,
        });
    }
}

impl App {
    /// Records something that changed no row of the store.
    pub(crate) async fn note(
        &self,
        permit: &Permit,
        action: &'static str,
        detail: String,
    ) -> Result<()> {
        self.change(permit, move |tx| {
            tx.record(action, detail);
            Ok(())
        })
        .await
    }
}

impl Handle for ListAudit {
    async fn handle(self, app: &App, _: Permit) -> Result<Vec<AuditEntry>> {
        let limit = self.limit.map_or(limits::DEFAULT_PAGE, u32::from);
        store::list(app, self.before.unwrap_or(i64::MAX), limit, self.without_todos == Some(true))
            .await
    }
}
