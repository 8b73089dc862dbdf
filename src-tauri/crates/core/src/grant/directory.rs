//! Every grant, in memory, and telling who holds a credential.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::Arc,
};

use parking_lot::RwLock;
use subtle::ConditionallySelectable;
use switchboard_api::{Error, ErrorCode, Name, Result, Secret, Topic, shorten};

use super::{End, Grant};
use crate::{
    Actor, App,
    credential::{Digest, ENDPOINT_PREFIX, SENDER_PREFIX},
    policy::claimable_queues,
};

/// A use this soon after the last is not worth redrawing the window and the tray for.
const NOTABLE_USE_MS: i64 = 30_000;

#[derive(Default)]
pub(crate) struct Directory(RwLock<Indexes>);

#[derive(Default)]
struct Indexes {
    all: BTreeMap<i64, Arc<Grant>>,
    endpoints: HashMap<Digest, Arc<Grant>>,
    /// Every sender's digest, side by side for a quick pass over all of them.
    sender_digests: Vec<Digest>,
    senders: Vec<Arc<Grant>>,
    /// Senders that have not been seen to end, oldest first.
    live_senders: Vec<Arc<Grant>>,
    served: HashSet<Name>,
    revoked_lineages: HashSet<i64>,
}

impl Directory {
    /// Adds these grants, and takes in any that have ended.
    pub(super) fn update(&self, added: impl IntoIterator<Item = Arc<Grant>>) {
        let mut indexes = self.0.write();
        let mut all = std::mem::take(&mut indexes.all);
        all.extend(added.into_iter().map(|grant| (grant.id, grant)));
        *indexes = Indexes::default();
        for grant in all.values() {
            let ending = grant.life.lock().ending;
            if grant.endpoint().is_some() {
                indexes.endpoints.insert(grant.digest, grant.clone());
            } else if grant.sender().is_some() {
                indexes.sender_digests.push(grant.digest);
                indexes.senders.push(grant.clone());
                indexes.live_senders.extend(ending.is_none().then(|| grant.clone()));
            }
            match ending {
                None if grant.endpoint().is_some_and(|terms| terms.launcher) => {}
                None => indexes.served.extend(claimable_queues(grant).cloned()),
                Some(End::Revoked) => drop(indexes.revoked_lineages.insert(grant.lineage)),
                Some(End::Replaced | End::Expired) => {}
            }
        }
        indexes.all = all;
    }

    /// The other indexes follow at the next update.
    pub(super) fn remove(&self, id: i64) {
        self.0.write().all.remove(&id);
    }

    /// Oldest first, ended ones included.
    pub fn all(&self) -> Vec<Arc<Grant>> {
        self.matching(|_| true)
    }

    /// Those that have not been seen to end.
    pub fn active(&self) -> Vec<Arc<Grant>> {
        self.matching(|grant| !grant.over.is_cancelled())
    }

    pub fn matching(&self, test: impl Fn(&Grant) -> bool) -> Vec<Arc<Grant>> {
        self.0.read().all.values().filter(|grant| test(grant)).cloned().collect()
    }

    pub fn get(&self, id: i64) -> Option<Arc<Grant>> {
        self.0.read().all.get(&id).cloned()
    }

    pub fn by_slug(&self, slug: &str) -> Result<Arc<Grant>> {
        let slug = slug.trim().to_lowercase();
        let found =
            self.matching(|grant| grant.endpoint().is_some_and(|terms| terms.slug == slug)).pop();
        found.ok_or_else(|| {
            Error::not_found(format!(
                "There is no endpoint {:?}. `switchboard endpoint list` shows them.",
                shorten(&slug, 80)
            ))
        })
    }

    /// Whether an active endpoint that is not a launcher's can claim from the queue.
    pub fn serves(&self, queue: &Name) -> bool {
        self.0.read().served.contains(queue)
    }

    pub fn is_revoked(&self, lineage: i64) -> bool {
        self.0.read().revoked_lineages.contains(&lineage)
    }

    /// Compares against every sender, with no early exit.
    fn sender_with(&self, digest: &Digest) -> Option<Arc<Grant>> {
        let indexes = self.0.read();
        let mut found = u32::MAX;
        for (index, stored) in (0..).zip(&indexes.sender_digests) {
            found.conditional_assign(&index, stored.matches(digest));
        }
        indexes.senders.get(found as usize).cloned()
    }
}

impl App {
    pub fn ingress_enabled(&self) -> bool {
        let now = self.now();
        self.grants.0.read().live_senders.iter().any(|sender| sender.is_active(now))
    }

    pub fn authenticate_sender(&self, token: &Secret) -> Result<Actor> {
        self.admit(self.grants.sender_with(&Digest::of(token)), token)
    }

    /// The endpoint that holds this credential, which must be the one at `slug`.
    pub fn authenticate_endpoint(&self, token: &Secret, slug: &str) -> Result<Actor> {
        let grant = self.grants.0.read().endpoints.get(&Digest::of(token)).cloned();
        let elsewhere = |grant: &Grant| {
            grant.is_active(self.now()) && grant.endpoint().is_some_and(|terms| terms.slug != slug)
        };
        if grant.as_deref().is_some_and(elsewhere) {
            return Err(Error::forbidden(
                "This credential belongs to another endpoint. Use the URL that came with it.",
            ));
        }
        self.admit(grant, token)
    }

    /// The actor for a grant whose credential the caller has shown.
    fn admit(&self, grant: Option<Arc<Grant>>, token: &Secret) -> Result<Actor> {
        let grant = grant.ok_or_else(|| unknown(token))?;
        grant.check_live(self.now())?;
        self.note_use(&grant);
        Ok(Actor::Bearer(grant))
    }

    pub(crate) fn note_use(&self, grant: &Grant) {
        let now = self.now();
        let mut life = grant.life.lock();
        life.usage_unsaved = true;
        if life
            .last_used_at
            .replace(now)
            .is_none_or(|last| now.0 / NOTABLE_USE_MS != last.0 / NOTABLE_USE_MS)
        {
            drop(life);
            self.announce(Topic::Grants);
        }
    }

    /// Counts one request against the caller's rate.
    pub fn check_rate(&self, actor: &Actor) -> Result<()> {
        match actor.grant().and_then(|grant| grant.limiter.as_ref()).map(|limiter| limiter.check())
        {
            Some(Err(_)) => Err(Error::new(
                ErrorCode::RateLimited,
                "This credential is sending requests faster than its rate allows. Wait a moment.",
            )),
            _ => Ok(()),
        }
    }

    /// Keeps what an MCP client calls itself, for the owner to see.
    pub fn note_client(&self, actor: &Actor, client: &str) {
        let Some(grant) = actor.grant() else { return };
        let client = Some(shorten(client, 80));
        if std::mem::replace(&mut grant.life.lock().client, client.clone()) != client {
            self.announce(Topic::Grants);
        }
    }
}

fn unknown(token: &Secret) -> Error {
    let hint = match token.expose() {
        text if text.starts_with(['$', '%', '{']) => {
            "It looks like a variable that was not expanded: set that variable."
        }
        text if text.starts_with(ENDPOINT_PREFIX) || text.starts_with(SENDER_PREFIX) => {
            "Check that it was copied whole, and that it is an endpoint's for /mcp or a sender's for /ingress and /runs."
        }
        _ => "Ask the owner for one.",
    };
    Error::new(ErrorCode::Unauthorized, format!("This credential is not known here. {hint}"))
}
