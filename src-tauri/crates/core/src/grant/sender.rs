//! Adding, listing and revoking senders.

use switchboard_api::*;

use super::{Grant, Issue, SenderGrant, Terms, issue::distinct, revoke};
use crate::{App, Handle, Permit};

fn issue(request: AddSender) -> Result<Issue> {
    let scopes = distinct(request.scopes.unwrap_or_else(|| vec![Scope::Dispatch, Scope::RunsOwn]));
    if scopes.is_empty() {
        return Err(Error::invalid(
            "Pick at least one scope: a sender with none could do nothing.",
        ));
    }
    let terms =
        Terms::Sender(SenderGrant { channel: request.channel, scopes, from_environment: false });
    Ok(Issue {
        name: request.subject,
        terms,
        lifetime: request.expires,
        rate: request.rate,
        succeeds: None,
    })
}

fn view(app: &App, grant: &Grant) -> Option<Sender> {
    let SenderGrant { channel, scopes, from_environment } = grant.sender()?.clone();
    Some(Sender {
        subject: grant.name.clone(),
        channel,
        scopes,
        credential: grant.credential(app.now()),
        from_environment,
    })
}

impl Handle for AddSender {
    async fn handle(self, app: &App, permit: Permit) -> Result<AddedSender> {
        let issue = issue(self)?;
        let (grant, token) =
            app.write(&permit, |tx| Box::pin(tx.issue("sender.add", issue))).await?;
        let sender =
            view(app, &grant).ok_or_else(|| Error::not_found("That grant is not a sender."))?;
        let url = format!("{}/ingress", app.url());
        // A ping shows that the token works whether or not an agent is listening yet.
        let curl = format!(
            "curl --noproxy '*' {url} -H 'Authorization: Bearer {}' -d '{{\"text\": \"/sb ping\"}}'",
            token.expose()
        );
        let lan = crate::lan::sender_elsewhere(app, &token);
        Ok(AddedSender { sender, token, url, curl, lan })
    }

    async fn propose(&self, _: &App) -> Result<Proposal> {
        let issue = issue(self.clone())?;
        let mut proposal = Proposal::new(format!("Add a sender token for {}", self.subject));
        if let Terms::Sender(terms) = &issue.terms {
            proposal = proposal
                .term("Queue", terms.channel.as_deref().unwrap_or("any"))
                .term("Scopes", listed(&terms.scopes));
        }
        Ok(issue.describe(proposal))
    }
}

impl Handle for ListSenders {
    async fn handle(self, app: &App, _: Permit) -> Result<Vec<Sender>> {
        Ok(app.grants.all().iter().filter_map(|grant| view(app, grant)).collect())
    }
}

impl Handle for RevokeSender {
    async fn handle(self, app: &App, permit: Permit) -> Result<Vec<Sender>> {
        let prefix = self.prefix.as_deref().map(|prefix| prefix.trim().trim_end_matches('…'));
        let grants = app.grants.matching(|grant| {
            grant.sender().is_some()
                && grant.name == self.subject
                && prefix.is_none_or(|prefix| grant.prefix == prefix)
        });
        if grants.is_empty() {
            let which = if prefix.is_some() { " with that prefix" } else { "" };
            return Err(Error::not_found(format!(
                "{} has no token{which}. `switchboard sender list` shows them.",
                self.subject
            )));
        }
        revoke(app, &permit, grants.clone()).await?;
        Ok(grants.iter().filter_map(|grant| view(app, grant)).collect())
    }
}
