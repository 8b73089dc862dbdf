//! Vending, replacing, listing and revoking endpoints.

use std::sync::{Arc, atomic::Ordering};

use rand::seq::IndexedRandom;
use serde_json::json;
use strum::VariantArray;
use switchboard_api::*;

use super::{End, EndpointGrant, Grant, Issue, Terms, issue::distinct, revoke};
use crate::{App, Handle, Permit, db::Tx};

const SLUG_NAME_CHARS: usize = 24;

impl Issue {
    /// Checks an endpoint's terms and fills in their defaults.
    pub fn endpoint(agent: Name, terms: EndpointTerms, launcher: bool) -> Result<Self> {
        let (queues, send_to) =
            (terms.queues.unwrap_or_default(), terms.send_to.unwrap_or_default());
        if queues.len().max(send_to.len()) > limits::QUEUES {
            return Err(Error::invalid(format!(
                "An endpoint can name at most {} queues.",
                limits::QUEUES
            )));
        }
        let (queues, send_to) = (distinct(queues), distinct(send_to));
        if queues.is_empty() && send_to.is_empty() {
            return Err(Error::invalid("Name at least one queue for the endpoint."));
        }
        let named = terms.verbs;
        if send_to.is_empty() && named.as_ref().is_some_and(|verbs| verbs.contains(&Verb::Dispatch))
        {
            return Err(Error::invalid(
                "The verb dispatch needs queues to send to: add --send-to.",
            ));
        }
        let granted = |verb: &Verb| match verb {
            Verb::Dispatch => !send_to.is_empty(),
            _ => named.as_ref().is_none_or(|verbs| verbs.contains(verb)),
        };
        let verbs: Vec<_> = Verb::VARIANTS.iter().copied().filter(granted).collect();
        if verbs.is_empty() {
            return Err(Error::invalid(
                "Pick at least one verb: an endpoint with none could do nothing.",
            ));
        }
        let grant = EndpointGrant { slug: slug(&agent), queues, verbs, send_to, launcher };
        Ok(Self {
            name: agent,
            terms: Terms::Endpoint(grant),
            lifetime: terms.expires,
            rate: terms.rate,
            succeeds: None,
        })
    }

    /// What the owner is asked before this endpoint is made.
    pub fn propose_endpoint(&self, title: String) -> Proposal {
        let mut proposal = Proposal::new(title).term("Agent", &self.name);
        if let Terms::Endpoint(terms) = &self.terms {
            proposal =
                proposal.term("Queues", listed(&terms.queues)).term("Verbs", listed(&terms.verbs));
            if !terms.send_to.is_empty() {
                proposal = proposal.term("Sends to", listed(&terms.send_to));
            }
        }
        self.describe(proposal)
    }
}

/// The agent's name as far as a URL can carry it, and a random end.
fn slug(agent: &Name) -> String {
    let words: Vec<_> =
        agent.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = if words.is_empty() {
        "agent".to_owned()
    } else {
        words.join("-").chars().take(SLUG_NAME_CHARS).collect()
    };
    let end = (0..8).filter_map(|_| {
        b"23456789abcdefghjkmnpqrstuvwxyz".choose(&mut rand::rng()).copied().map(char::from)
    });
    stem.chars().chain(['-']).chain(end).collect()
}

pub(crate) struct Vended {
    pub grant: Arc<Grant>,
    pub token: Secret,
    pub agent_created: bool,
}

impl Tx {
    /// Makes the endpoint, and registers its agent if that is new.
    pub async fn vend(&mut self, issue: Issue) -> Result<Vended> {
        self.queues.check_room(issue.terms.queues())?;
        let agent_created = self.register_agent(&issue.name).await?;
        let (grant, token) = self.issue("endpoint.vend", issue).await?;
        Ok(Vended { grant, token, agent_created })
    }

    /// Ends `old` and makes its successor, in this one transaction.
    pub async fn replace(&mut self, old: Arc<Grant>, issue: Issue) -> Result<Vended> {
        if old.state(self.now) == GrantState::Revoked {
            return Err(Error::conflict(format!(
                "{} was revoked. Vend a new endpoint instead.",
                old.title()
            )));
        }
        self.queues.check_room(issue.terms.queues())?;
        self.end_grant(&old, End::Replaced).await?;
        let (grant, token) =
            self.issue("endpoint.replace", Issue { succeeds: Some(old.lineage), ..issue }).await?;
        let successor = grant.clone();
        self.after_commit(move |app| {
            app.cut_off(std::slice::from_ref(&old), End::Replaced);
            // It was revoked while this was being written, and a revocation covers the successor.
            if old.life.lock().ending == Some(End::Revoked) {
                app.cut_off(&[successor], End::Revoked);
            }
        });
        Ok(Vended { grant, token, agent_created: false })
    }
}

impl App {
    pub(crate) fn endpoint_url(&self, slug: &str) -> String {
        format!("{}/mcp/{slug}", self.url())
    }

    fn endpoint_view(&self, grant: &Grant, leases: u32) -> Option<Endpoint> {
        let terms = grant.endpoint()?.clone();
        let client = grant.life.lock().client.clone();
        Some(Endpoint {
            url: self.endpoint_url(&terms.slug),
            slug: terms.slug,
            agent: grant.name.clone(),
            queues: terms.queues,
            verbs: terms.verbs,
            send_to: terms.send_to,
            credential: grant.credential(self.now()),
            launcher: terms.launcher,
            client,
            listening: grant.listening.load(Ordering::Relaxed),
            leases,
        })
    }

    fn fresh_endpoint_view(&self, grant: &Grant) -> Result<Endpoint> {
        self.endpoint_view(grant, 0)
            .ok_or_else(|| Error::not_found("That grant is not an endpoint."))
    }

    fn reveal(&self, vended: Vended) -> Result<VendedEndpoint> {
        let endpoint = self.fresh_endpoint_view(&vended.grant)?;
        let token_variable = token_variable(&endpoint.agent);
        let block = |bearer: &str| {
            let headers = json!({"Authorization": format!("Bearer {bearer}")});
            json!({"mcpServers": {"switchboard": {"type": "http", "url": endpoint.url, "headers": headers}}})
        };
        Ok(VendedEndpoint {
            mcp_json: block(vended.token.expose()),
            mcp_json_env: block(&format!("${{{token_variable}}}")),
            token_variable,
            lan: crate::lan::endpoint_elsewhere(self, &endpoint.slug, &vended.token),
            endpoint,
            token: vended.token,
            agent_created: vended.agent_created,
        })
    }
}

/// The environment variable that holds an agent's credential where a file must not.
pub(crate) fn token_variable(agent: &Name) -> String {
    let spell = |c: char| match c {
        _ if c.is_ascii_alphanumeric() => c.to_ascii_uppercase().to_string(),
        _ if c.is_ascii() => "_".to_owned(),
        _ => format!("U{:X}", u32::from(c)),
    };
    format!("SWITCHBOARD_TOKEN_{}", agent.chars().map(spell).collect::<String>())
}

impl Handle for VendEndpoint {
    async fn handle(self, app: &App, permit: Permit) -> Result<VendedEndpoint> {
        let issue = Issue::endpoint(self.agent, self.terms, false)?;
        app.reveal(app.write(&permit, |tx| Box::pin(tx.vend(issue))).await?)
    }

    async fn propose(&self, _: &App) -> Result<Proposal> {
        let issue = Issue::endpoint(self.agent.clone(), self.terms.clone(), false)?;
        Ok(issue.propose_endpoint(format!("Vend an endpoint to {}", self.agent)))
    }
}

/// The old endpoint, and its terms with the given ones laid over them.
fn replacement(app: &App, request: &ReplaceEndpoint) -> Result<(Arc<Grant>, Issue)> {
    let grant = app.grants.by_slug(&request.slug)?;
    let Some(old) = grant.endpoint().filter(|terms| !terms.launcher).cloned() else {
        return Err(Error::conflict(
            "A launcher's endpoint cannot be replaced. Remove the launcher and add it again.",
        ));
    };
    let lifetime = grant.expires_at.map_or(Lifetime::Forever, |at| {
        Lifetime::Seconds(Seconds::clamped(at.since(grant.created_at).as_secs()))
    });
    let new = request.terms.clone();
    let terms = EndpointTerms {
        queues: new.queues.or(Some(old.queues)),
        verbs: new.verbs.or_else(|| {
            Some(old.verbs.into_iter().filter(|verb| *verb != Verb::Dispatch).collect())
        }),
        send_to: new.send_to.or(Some(old.send_to)),
        expires: new.expires.or(Some(lifetime)),
        rate: new.rate.or(grant.rate),
    };
    let issue = Issue::endpoint(grant.name.clone(), terms, false)?;
    Ok((grant, issue))
}

impl Handle for ReplaceEndpoint {
    async fn handle(self, app: &App, permit: Permit) -> Result<VendedEndpoint> {
        let (old, issue) = replacement(app, &self)?;
        app.reveal(app.write(&permit, |tx| Box::pin(tx.replace(old, issue))).await?)
    }

    async fn propose(&self, app: &App) -> Result<Proposal> {
        let (old, issue) = replacement(app, self)?;
        Ok(issue.propose_endpoint(format!("Replace the endpoint of {}", old.title())))
    }
}

impl Handle for ListEndpoints {
    async fn handle(self, app: &App, _: Permit) -> Result<Vec<Endpoint>> {
        // The tray lists endpoints to revoke them, so this must work when the store does not.
        let leases =
            crate::todo::store::leases_by_holder(&app.store.readers).await.unwrap_or_default();
        let view = |grant: &Arc<Grant>| {
            app.endpoint_view(grant, leases.get(&grant.id).copied().unwrap_or(0))
        };
        Ok(app.grants.all().iter().filter_map(view).collect())
    }
}

impl Handle for RevokeEndpoint {
    async fn handle(self, app: &App, permit: Permit) -> Result<Endpoint> {
        let grant = app.grants.by_slug(&self.slug)?;
        revoke(app, &permit, vec![grant.clone()]).await?;
        app.fresh_endpoint_view(&grant)
    }
}
