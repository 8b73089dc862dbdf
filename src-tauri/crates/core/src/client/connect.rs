//! Vending a client's endpoint and writing its entry.

use std::path::PathBuf;

use switchboard_api::*;
use switchboard_host::client_config::{self, Bearer, ConfigFile};
use switchboard_worker::programs;

use super::{Connection, connection, remove_entry, store, undisturbed};
use crate::{
    App, Handle, Permit,
    grant::{Issue, revoke, token_variable},
};

/// A request that has been checked as far as it can be with nothing changed.
struct Checked {
    issue: Issue,
    path: PathBuf,
    file: ConfigFile,
    /// Set when the file may not hold the token.
    variable: Option<String>,
    old: Option<Connection>,
}

async fn check(app: &App, request: ConnectClient) -> Result<Checked> {
    let ConnectClient { client, queues, send_to, expires, path } = request;
    let terms = EndpointTerms { queues: Some(queues), send_to, expires, ..Default::default() };
    let issue = Issue::endpoint(client.to_string().parse()?, terms, false)?;
    let old = connection(app, client).await?;
    let path = match (path, &old) {
        (Some(path), _) => PathBuf::from(path),
        (None, Some(old)) => old.path.clone(),
        (None, None) => client_config::default_path(client)?,
    };
    if !path.is_absolute() {
        return Err(Error::invalid(format!("{} must be a full path.", path.display())));
    }
    let file = ConfigFile::read(client, &path)?;
    file.check_editable()?;
    let variable = file.is_in_git_work_tree().then(|| token_variable(&issue.name));
    client_config::entry(client, "", bearer(&variable, &"".into()), programs::cli)?;
    Ok(Checked { issue, path, file, variable, old })
}

fn bearer<'a>(variable: &'a Option<String>, token: &'a Secret) -> Bearer<'a> {
    variable.as_deref().map_or(Bearer::Token(token), Bearer::Variable)
}

async fn connect(app: App, permit: Permit, request: ConnectClient) -> Result<ConnectedClient> {
    let client = request.client;
    let Checked { issue, path, file, variable, old } = check(&app, request).await?;
    let backup = file.back_up(app.home())?;
    let shown = path.display().to_string();
    let (predecessor, saved) = (old.as_ref().map(|old| old.grant.clone()), shown.clone());
    let vending = app.write(&permit, move |tx| {
        Box::pin(async move {
            let vended = match predecessor.filter(|old| old.state(tx.now) != GrantState::Revoked) {
                Some(old) => tx.replace(old, issue).await?,
                None => tx.vend(issue).await?,
            };
            store::save(tx, client, &saved, vended.grant.lineage).await?;
            tx.record("client.connect", format!("{client}: {saved}"));
            tx.announce(Topic::Launchers);
            Ok(vended)
        })
    });
    let vended = vending.await?;
    let slug = vended.grant.endpoint().map(|terms| terms.slug.clone()).unwrap_or_default();
    let (url, bearer) = (app.endpoint_url(&slug), bearer(&variable, &vended.token));
    // Read afresh, since a client that is running may have rewritten its file meanwhile.
    let written = client_config::entry(client, &url, bearer, programs::cli)
        .and_then(|entry| ConfigFile::read(client, &path)?.write(Some(&entry)));
    if let Err(error) = written {
        revoke(&app, &permit, vec![vended.grant]).await?;
        return Err(error);
    }
    // Its credential has been replaced, so an entry that cannot be removed is only untidy.
    if let Some(moved) = old.filter(|old| old.path.canonicalize().ok() != path.canonicalize().ok())
    {
        let _ = remove_entry(&app, client, &moved);
    }
    Ok(ConnectedClient {
        slug,
        agent: vended.grant.name.clone(),
        agent_created: vended.agent_created,
        path: shown,
        backup: backup.map(|path| path.display().to_string()),
        token: variable.is_some().then_some(vended.token),
        token_variable: variable,
    })
}

impl Handle for ConnectClient {
    async fn handle(self, app: &App, permit: Permit) -> Result<ConnectedClient> {
        undisturbed(app, connect(app.clone(), permit, self)).await
    }

    async fn propose(&self, app: &App) -> Result<Proposal> {
        let Checked { issue, path, variable, old, .. } = check(app, self.clone()).await?;
        let credential = match variable {
            Some(name) => format!("shown to the command that asks, for it to put in {name}"),
            None => "written into the file".to_owned(),
        };
        let proposal = issue
            .propose_endpoint(format!("Connect {}", client_config::title(self.client)))
            .term("File", path.display())
            .term("Credential", credential);
        Ok(match old.filter(|old| old.grant.is_active(app.now())) {
            Some(old) => proposal.term("Replaces", old.grant.title()),
            None => proposal,
        })
    }
}
