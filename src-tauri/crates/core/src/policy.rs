//! The one function that decides what an actor may do, and the permit that proves it was asked.

use std::sync::Arc;

use switchboard_api::{Action, Error, Name, Result, Scope, Timestamp, Verb, listed};

use crate::{Actor, App, Grant, Surface, grant::Terms};

/// What an action is aimed at.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Target<'a> {
    /// Not known yet: could the actor do this to anything?
    Anything,
    Queue(&'a Name),
    Todo {
        queue: &'a Name,
        user_id: &'a str,
    },
}

/// Denies whatever it does not name.
fn allows(actor: &Actor, action: Action, target: Target<'_>, signed_in: bool) -> bool {
    use Action::*;

    let queue = match target {
        Target::Anything => None,
        Target::Queue(queue) | Target::Todo { queue, .. } => Some(queue),
    };
    let among = |queues: &[Name]| queue.is_none_or(|queue| queues.contains(queue));
    let grant = match actor {
        Actor::Bearer(grant) => grant,
        Actor::Schedule(_) => return action == Dispatch,
        Actor::System => return false,
        Actor::Owner(surface) => {
            return match action {
                Safeguard | SignIn | Recover => true,
                Arbitrate => *surface == Surface::Window,
                Dispatch | ListTodos | ReadTodo | StopTodo | Manage | Grant => signed_in,
                ClaimNext | Claim | Heartbeat | Complete | Fail | Release | Listen => false,
            };
        }
    };
    let its_own = match target {
        Target::Todo { user_id, .. } => *user_id == *grant.label,
        _ => true,
    };
    match &grant.terms {
        Terms::Endpoint(terms) => {
            let reaches = match action {
                Dispatch => among(&terms.send_to),
                ReadTodo => among(&terms.queues) || (its_own && among(&terms.send_to)),
                _ => among(&terms.queues),
            };
            reaches
                && (action == Listen || terms.verbs.iter().any(|verb| action_of(*verb) == action))
        }
        Terms::Sender(terms) => {
            let opens = |scope: &Scope| {
                scopes_for(action).contains(scope) && (*scope != Scope::RunsOwn || its_own)
            };
            terms.scopes.iter().any(opens)
                && (terms.channel.is_none() || among(terms.channel.as_slice()))
        }
        Terms::Webhook { channel } => action == Dispatch && among(std::slice::from_ref(channel)),
    }
}

fn action_of(verb: Verb) -> Action {
    match verb {
        Verb::ListTodos => Action::ListTodos,
        Verb::GetTodo => Action::ReadTodo,
        Verb::ClaimNext => Action::ClaimNext,
        Verb::Claim => Action::Claim,
        Verb::Heartbeat => Action::Heartbeat,
        Verb::Complete => Action::Complete,
        Verb::Fail => Action::Fail,
        Verb::Release => Action::Release,
        Verb::Dispatch => Action::Dispatch,
    }
}

fn scopes_for(action: Action) -> &'static [Scope] {
    match action {
        Action::Dispatch => &[Scope::Dispatch],
        Action::ListTodos => &[Scope::RunsRead],
        Action::ReadTodo => &[Scope::RunsOwn, Scope::RunsRead],
        Action::StopTodo => &[Scope::RunsOwn, Scope::RunsWrite],
        _ => &[],
    }
}

/// Proof that the policy let an actor attempt an action. Only this module can make one, and both
/// handlers and the writer demand one.
#[derive(Debug, Clone)]
pub struct Permit {
    actor: Actor,
    action: Action,
}

impl App {
    /// Asks the policy. Adapters call this to refuse a request before they read its body.
    pub fn permit(&self, actor: &Actor, action: Action) -> Result<Permit> {
        let permit = Permit { actor: actor.clone(), action };
        permit.check_live(self.now())?;
        let signed_in = matches!(actor, Actor::Owner(_)) && self.signed_in();
        if allows(actor, action, Target::Anything, signed_in) {
            return Ok(permit);
        }
        Err(Error::forbidden(match actor.grant().map(|grant| &grant.terms) {
            Some(Terms::Endpoint(terms)) => {
                format!(
                    "This endpoint may only use {}. Ask its owner for one that does more.",
                    listed(&terms.verbs)
                )
            }
            Some(Terms::Sender(_)) if !scopes_for(action).is_empty() => {
                let scopes: Vec<_> = scopes_for(action).iter().map(Scope::to_string).collect();
                format!(
                    "This token lacks the scope {}. Ask its owner for one that has it.",
                    scopes.join(" or ")
                )
            }
            None if allows(actor, action, Target::Anything, true) => {
                "You are signed out. Sign in from the window, or with `switchboard login`."
                    .to_owned()
            }
            _ => "That cannot be done from here.".to_owned(),
        }))
    }

    /// Whether `tools/list` shows this verb: exactly when a call of it could be allowed.
    pub fn offers(&self, actor: &Actor, verb: Verb) -> bool {
        self.permit(actor, action_of(verb)).is_ok()
    }
}

/// The queues that an endpoint can claim from.
pub(crate) fn claimable_queues(grant: &Arc<Grant>) -> impl Iterator<Item = &Name> {
    let actor = Actor::Bearer(grant.clone());
    let queues = grant.endpoint().map_or(&[][..], |terms| &terms.queues);
    let claims = [Action::ClaimNext, Action::Claim]
        .iter()
        .any(|action| allows(&actor, *action, Target::Anything, false));
    queues.iter().filter(move |_| claims)
}

impl Permit {
    /// For the core's own upkeep, which no caller asked for.
    pub(crate) fn system() -> Self {
        Self { actor: Actor::System, action: Action::Manage }
    }

    pub(crate) fn actor(&self) -> &Actor {
        &self.actor
    }

    pub(crate) fn reaches(&self, target: Target<'_>) -> bool {
        // The owner's session was checked when the permit was made.
        allows(&self.actor, self.action, target, true)
    }

    /// Whether the actor may dispatch a child of this todo: it could work on it, or read it.
    pub(crate) fn can_branch_from(&self, todo: Target<'_>) -> bool {
        [Action::Listen, Action::ReadTodo]
            .into_iter()
            .any(|action| allows(&self.actor, action, todo, true))
    }

    pub(crate) fn check_queue(&self, queue: &Name) -> Result<()> {
        if self.reaches(Target::Queue(queue)) {
            return Ok(());
        }
        Err(Error::forbidden(format!(
            "The queue {queue} is outside this grant. Use one that it names."
        )))
    }

    /// Authority can go stale, so this is asked again inside each write and after each wait.
    pub(crate) fn check_live(&self, now: Timestamp) -> Result<()> {
        self.actor.grant().map_or(Ok(()), |grant| grant.check_live(now))
    }

    /// Ends, with the refusal to give, when the actor's credential does.
    pub(crate) async fn lost(&self) -> Error {
        match self.actor.grant() {
            Some(grant) => grant.ended().await,
            None => std::future::pending().await,
        }
    }
}
