//! Ending a grant: revoked, replaced or expired.
//!
//! A revocation takes hold in memory before anything is written, so it is enforced even when the
//! disk is full. Upkeep finishes whatever a failure or a crash left unsettled.

use std::sync::Arc;

use switchboard_api::*;

use super::{End, Grant, Terms, store};
use crate::{
    App, Handle, Permit,
    db::Tx,
    todo::{self, Event},
};

impl App {
    /// From here on their calls are refused and their waits are answered.
    pub(super) fn cut_off(&self, grants: &[Arc<Grant>], ending: End) {
        let now = self.now();
        for grant in grants {
            let mut life = grant.life.lock();
            // An expired grant can still be revoked or replaced; nothing follows those two.
            if matches!(life.ending, None | Some(End::Expired)) && life.ending != Some(ending) {
                (life.ending, life.settled) = (Some(ending), false);
                life.ended_at.get_or_insert(now);
            }
        }
        self.grants.update([]);
        grants.iter().for_each(|grant| grant.over.cancel());
        self.announce(Topic::Grants);
        self.announce(Topic::Queues);
    }
}

impl Tx {
    /// Stores the ending and deals with claimed work. Pending work is held afterwards.
    pub(super) async fn end_grant(&mut self, grant: &Grant, ending: End) -> Result<()> {
        if store::save_ending(self, grant.id, ending, ending != End::Revoked).await? {
            self.record(action(&grant.terms, ending), grant.title());
        }
        if ending == End::Revoked {
            for id in self.claimed_where(|todo| todo.submitter == Some(grant.lineage)) {
                if let Some(todo) = self.find(id).await? {
                    self.stop(todo, StopMode::Hard).await?;
                }
            }
        }
        let leases = self.claimed_where(|todo| todo.holder == Some(grant.id));
        self.apply_to_each(leases, Event::Return(Outcome::Revoked)).await
    }
}

fn action(terms: &Terms, ending: End) -> &'static str {
    match (terms, ending) {
        (Terms::Endpoint(_), End::Revoked) => "endpoint.revoke",
        (Terms::Endpoint(_), End::Replaced) => "endpoint.retire",
        (Terms::Endpoint(_), End::Expired) => "endpoint.expire",
        (Terms::Sender(_), End::Expired) => "sender.expire",
        (Terms::Sender(_), _) => "sender.revoke",
        (Terms::Webhook { .. }, _) => "webhook.revoke",
    }
}

/// Revokes these grants, and counts those that were active.
pub(crate) async fn revoke(app: &App, permit: &Permit, grants: Vec<Arc<Grant>>) -> Result<Changed> {
    let count = grants.iter().filter(|grant| grant.is_active(app.now())).count() as u64;
    let _under_way = app.revoking.read().await;
    app.cut_off(&grants, End::Revoked);
    settle(app, permit, grants).await.map_err(|cause| {
        Error::unavailable(format!("The revocation is in force but not saved yet, so keep Switchboard running: it will be saved as soon as it can be. {cause}"))
    })?;
    Ok(Changed { count })
}

pub(crate) async fn revoke_all(app: &App, permit: &Permit) -> Result<Changed> {
    let first = revoke(app, permit, app.grants.all()).await?;
    // A replacement that was being written at that moment is only visible now.
    let late = revoke(app, permit, app.grants.active()).await?;
    Ok(Changed { count: first.count + late.count })
}

/// Ends the grants whose time is up, and finishes endings that are unsettled.
pub(crate) async fn settle_overdue(app: &App) -> Result<()> {
    let now = app.now();
    let expired = app.grants.matching(|grant| {
        grant.expires_at.is_some_and(|at| at <= now) && !grant.over.is_cancelled()
    });
    if !expired.is_empty() {
        app.cut_off(&expired, End::Expired);
    }
    // A revocation that is under way settles its own grants, and is recorded under its own actor.
    let unsettled = match app.revoking.try_write() {
        Ok(_none_under_way) => {
            app.grants.matching(|grant| grant.over.is_cancelled() && !grant.life.lock().settled)
        }
        Err(_) => expired,
    };
    settle(app, &Permit::system(), unsettled).await
}

async fn settle(app: &App, permit: &Permit, grants: Vec<Arc<Grant>>) -> Result<()> {
    let unsettled = |grant: Arc<Grant>| {
        let life = grant.life.lock().clone();
        life.ending.filter(|_| !life.settled).map(|ending| (grant, ending))
    };
    let endings: Vec<_> = grants.into_iter().filter_map(unsettled).collect();
    if endings.is_empty() {
        return Ok(());
    }
    let to_store = endings.clone();
    app.write(permit, move |tx| {
        Box::pin(async move {
            for (grant, ending) in to_store {
                tx.end_grant(&grant, ending).await?;
            }
            Ok(())
        })
    })
    .await?;
    let revoked =
        || endings.iter().filter(|(_, ending)| *ending == End::Revoked).map(|(grant, _)| grant);
    if revoked().next().is_some() {
        let lineages: Vec<_> = revoked()
            .filter(|grant| may_have_submitted(grant))
            .map(|grant| grant.lineage)
            .collect();
        let mut pending = todo::store::pending_from(&app.store.readers, &lineages).await?;
        // Newest first, so that holding one does not unblock the next of its thread.
        pending.sort_unstable_by(|a, b| b.cmp(a));
        todo::in_chunks(app, permit, &pending, Event::Hold).await?;
        let ids = revoked().map(|grant| grant.id).collect();
        app.write(permit, move |tx| Box::pin(store::save_settled(tx, ids))).await?;
    }
    for (grant, ending) in &endings {
        let mut life = grant.life.lock();
        life.settled = life.ending == Some(*ending);
    }
    Ok(())
}

fn may_have_submitted(grant: &Grant) -> bool {
    grant.lineage != grant.id || grant.endpoint().is_none_or(|terms| !terms.send_to.is_empty())
}

impl Handle for RevokeAll {
    async fn handle(self, app: &App, permit: Permit) -> Result<Changed> {
        revoke_all(app, &permit).await
    }
}
