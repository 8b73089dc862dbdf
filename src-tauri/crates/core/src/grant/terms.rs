//! What each kind of grant names. The policy reads these and nothing else.

use serde::{Deserialize, Serialize};
use switchboard_api::{Name, Scope, Verb, listed};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Terms {
    Endpoint(EndpointGrant),
    Sender(SenderGrant),
    Webhook { channel: Name },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct EndpointGrant {
    pub slug: String,
    pub queues: Vec<Name>,
    pub verbs: Vec<Verb>,
    pub send_to: Vec<Name>,
    pub launcher: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct SenderGrant {
    pub channel: Option<Name>,
    pub scopes: Vec<Scope>,
    pub from_environment: bool,
}

impl Terms {
    /// The prefix of its identities.
    pub fn adapter(&self) -> &'static str {
        match self {
            Self::Endpoint(_) => "mcp",
            Self::Sender(_) => "http",
            Self::Webhook { .. } => "webhook",
        }
    }

    pub fn pinned_channel(&self) -> Option<&Name> {
        match self {
            Self::Endpoint(_) => None,
            Self::Sender(terms) => terms.channel.as_ref(),
            Self::Webhook { channel } => Some(channel),
        }
    }

    /// Every queue that it names.
    pub fn queues(&self) -> Vec<&Name> {
        match self {
            Self::Endpoint(terms) => terms.queues.iter().chain(&terms.send_to).collect(),
            _ => self.pinned_channel().into_iter().collect(),
        }
    }

    /// The grant in one plain sentence.
    pub fn summary(&self) -> String {
        let abilities = match self {
            Self::Endpoint(terms) => terms.abilities(),
            Self::Sender(terms) => terms.abilities(),
            Self::Webhook { channel } => vec![format!("send work to {channel}")],
        };
        match &abilities[..] {
            [] => "Can do nothing.".to_owned(),
            [only] => format!("Can {only}."),
            [most @ .., last] => format!("Can {} and {last}.", listed(most)),
        }
    }
}

impl EndpointGrant {
    fn abilities(&self) -> Vec<String> {
        let has = |verbs: &[Verb]| {
            !self.queues.is_empty() && verbs.iter().any(|verb| self.verbs.contains(verb))
        };
        let queues = listed(&self.queues);
        let on_its_queues = match (
            has(&[Verb::ClaimNext, Verb::Claim]),
            has(&[Verb::Complete]),
            has(&[Verb::ListTodos, Verb::GetTodo]),
        ) {
            (true, true, true) => Some(format!("read, claim and answer todos in {queues}")),
            (true, true, false) => Some(format!("claim and answer todos in {queues}")),
            (true, false, _) => Some(format!("claim, but not answer, todos in {queues}")),
            (false, _, true) => Some(format!("read todos in {queues}")),
            (false, _, false) => None,
        };
        let elsewhere =
            (!self.send_to.is_empty()).then(|| format!("send work to {}", listed(&self.send_to)));
        on_its_queues.into_iter().chain(elsewhere).collect()
    }
}

impl SenderGrant {
    fn abilities(&self) -> Vec<String> {
        let place = self.channel.as_ref().map_or("any queue", Name::as_str);
        let ability = |scope: &Scope| match scope {
            Scope::Dispatch => format!("send work to {place}"),
            Scope::RunsOwn => "follow or stop its own runs".to_owned(),
            Scope::RunsRead => format!("read every run in {place}"),
            Scope::RunsWrite => format!("stop any run in {place}"),
        };
        self.scopes.iter().map(ability).collect()
    }
}
