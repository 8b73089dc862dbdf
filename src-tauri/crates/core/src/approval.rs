//! CLI requests that wait for the owner's say in the window.

use std::{
    collections::BTreeMap,
    sync::atomic::{AtomicU64, Ordering},
};

use parking_lot::Mutex;
use switchboard_api::{limits::APPROVAL_SECONDS, *};
use tokio::sync::oneshot;

use crate::{Actor, App, Handle, Permit, Surface};

/// More than the owner could read. Past it a runaway script is refused at once.
const MOST_WAITING: usize = 16;

#[derive(Default)]
pub(crate) struct Approvals {
    last_id: AtomicU64,
    waiting: Mutex<BTreeMap<u64, (Approval, oneshot::Sender<Permit>)>>,
}

/// Withdraws a request however its wait ends, the caller hanging up included.
struct Asked<'a>(&'a App, u64);

impl Drop for Asked<'_> {
    fn drop(&mut self) {
        self.0.approvals.waiting.lock().remove(&self.1);
        self.0.announce(Topic::Approvals);
    }
}

impl App {
    pub(crate) fn must_ask_owner(&self, actor: &Actor) -> bool {
        self.config.approvals && !matches!(actor, Actor::Owner(Surface::Window | Surface::Tray))
    }

    pub(crate) async fn ask_owner(
        &self,
        actor: &Actor,
        operation: &str,
        proposal: Proposal,
    ) -> Result<()> {
        let processes = match actor {
            Actor::Owner(Surface::Cli { pid: Some(pid) }) => {
                switchboard_host::process::ancestry(*pid)
            }
            _ => Vec::new(),
        };
        let id = self.approvals.last_id.fetch_add(1, Ordering::Relaxed) + 1;
        let expires_at = self.now().after_seconds(APPROVAL_SECONDS);
        let approval =
            Approval { id, operation: operation.to_owned(), proposal, processes, expires_at };
        let summary = summary(&approval);
        let (approve, approved) = oneshot::channel();
        {
            let mut waiting = self.approvals.waiting.lock();
            if waiting.len() >= MOST_WAITING {
                return Err(Error::forbidden(
                    "Too many requests are waiting in the window. Answer those first.",
                ));
            }
            waiting.insert(id, (approval, approve));
        }
        let _asked = Asked(self, id);
        self.announce(Topic::Approvals);
        let Some(Ok(window)) = self.draining.run_until_cancelled(approved).await else {
            return Err(Error::forbidden(if self.now() < expires_at {
                "This was not approved in the Switchboard window, so nothing changed.".to_owned()
            } else {
                format!(
                    "Nobody approved this in the Switchboard window within {APPROVAL_SECONDS} s, so nothing changed."
                )
            }));
        };
        self.note(&window, "approval.grant", summary).await
    }

    /// Silence denies.
    pub(crate) fn expire_approvals(&self) {
        let now = self.now();
        self.approvals.waiting.lock().retain(|_, (approval, _)| approval.expires_at > now);
    }
}

/// For the audit record: what was asked, and by which programs.
fn summary(approval: &Approval) -> String {
    let askers =
        approval.processes.iter().map(|process| format!("{} {}", process.name, process.pid));
    match listed(askers) {
        askers if askers.is_empty() => approval.proposal.title.clone(),
        askers => format!("{} (asked by {askers})", approval.proposal.title),
    }
}

impl Handle for ListApprovals {
    async fn handle(self, app: &App, _: Permit) -> Result<Vec<Approval>> {
        Ok(app.approvals.waiting.lock().values().map(|(approval, _)| approval.clone()).collect())
    }
}

impl Handle for AnswerApproval {
    async fn handle(self, app: &App, permit: Permit) -> Result<Done> {
        let gone = || Error::not_found("That request is no longer waiting.");
        app.expire_approvals();
        let waiting = app.approvals.waiting.lock().remove(&self.id);
        let (approval, approve) = waiting.ok_or_else(gone)?;
        if self.approve {
            approve.send(permit).map_err(|_| gone())?;
        } else {
            drop(approve);
            // The denial stands even if the store cannot take note of it.
            let _ = app.note(&permit, "approval.deny", summary(&approval)).await;
        }
        Ok(Done {})
    }
}
