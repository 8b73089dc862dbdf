//! What needs the owner.

use switchboard_api::{limits::EXPIRY_NOTICE_SECONDS, *};

use crate::{App, Grant, Handle, Permit, grant::Terms, lan, launcher, queue::QueueState, webhook};

impl App {
    /// Most pressing first. It reads only memory, so it works when the store does not.
    pub(crate) fn attention(&self) -> Vec<Attention> {
        let storage =
            self.store.problem().map(|message| Attention { message, cause: Cause::Storage });
        let webhooks =
            webhook::problem(self).map(|message| Attention { message, cause: Cause::WebhooksDown });
        let notice = self.now().after_seconds(EXPIRY_NOTICE_SECONDS);
        let expiring = self.grants.matching(|grant| {
            grant.expires_at.is_some_and(|at| at <= notice) && grant.is_active(self.now())
        });
        (storage.into_iter())
            .chain(lan::attention(self))
            .chain(webhooks)
            .chain(launcher::attention(self))
            .chain(self.queues.all().iter().flat_map(|queue| self.queue_attention(queue)))
            .chain(expiring.iter().filter_map(|grant| expiry_notice(grant)))
            .collect()
    }

    fn queue_attention(&self, state: &QueueState) -> impl Iterator<Item = Attention> + use<> {
        let queue = &state.name;
        let todos = |count: u32| counted(count.into(), "todo");
        let waiting = match state.health(self.is_served(queue), self.now()) {
            // The launcher has a notice of its own, with the better fix.
            Health::Unserved if self.paused_launcher(queue).is_some() => None,
            Health::Unserved => Some(Attention {
                message: format!(
                    "No agent can claim from {queue}, which has {} waiting.",
                    todos(state.pending)
                ),
                cause: Cause::Unserved { queue: queue.clone() },
            }),
            Health::Stalled => Some(Attention {
                message: format!(
                    "No agent has picked up the {} waiting in {queue}.",
                    todos(state.ready)
                ),
                cause: Cause::Stalled { queue: queue.clone() },
            }),
            Health::Idle | Health::Working | Health::Paused => None,
        };
        let held = (state.held > 0).then(|| Attention {
            message: format!("{} held in {queue} for your approval.", todos(state.held)),
            cause: Cause::Held { queue: queue.clone(), count: state.held.into() },
        });
        let failed = (state.unseen_failures > 0).then(|| Attention {
            message: format!("{} failed in {queue}.", todos(state.unseen_failures)),
            cause: Cause::Failed { queue: queue.clone(), count: state.unseen_failures.into() },
        });
        [waiting, held, failed].into_iter().flatten()
    }
}

fn expiry_notice(grant: &Grant) -> Option<Attention> {
    let (noun, cause) = match &grant.terms {
        Terms::Endpoint(terms) => {
            ("endpoint", Cause::EndpointExpiring { slug: terms.slug.clone() })
        }
        Terms::Sender(_) => (
            "sender",
            Cause::SenderExpiring { subject: grant.name.clone(), prefix: grant.prefix.clone() },
        ),
        Terms::Webhook { .. } => return None,
    };
    let at =
        jiff::Timestamp::from(grant.expires_at?).to_zoned_datetime(jiff::tz::TimeZone::system());
    Some(Attention {
        message: format!(
            "The {noun} {} expires on {}.",
            grant.title(),
            at.strftime("%-d %B at %H:%M")
        ),
        cause,
    })
}

impl Handle for ListAttention {
    async fn handle(self, app: &App, _: Permit) -> Result<Vec<Attention>> {
        Ok(app.attention())
    }
}
