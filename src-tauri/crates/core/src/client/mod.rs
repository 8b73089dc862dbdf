//! Connecting MCP clients: an endpoint, and its entry in the client's own configuration.

mod connect;
mod store;

use std::{path::PathBuf, sync::Arc};

use strum::VariantArray;
use switchboard_api::*;
use switchboard_host::client_config::{self, ConfigFile};
use switchboard_worker::programs;

use crate::{App, Grant, Handle, Permit, grant::revoke};

pub(crate) struct Connection {
    pub path: PathBuf,
    /// The latest in its chain of replacements. It may have ended.
    pub grant: Arc<Grant>,
}

pub(crate) async fn connection(app: &App, client: ClientKind) -> Result<Option<Connection>> {
    Ok(store::get(&app.store.readers, client).await?.and_then(|(path, lineage)| {
        let grant = app.grants.matching(|grant| grant.lineage == lineage).pop()?;
        Some(Connection { path: path.into(), grant })
    }))
}

async fn view(app: &App, client: ClientKind) -> Result<Client> {
    let (path, grant) = match connection(app, client).await? {
        Some(Connection { path, grant }) => (path, Some(grant)),
        None => (client_config::default_path(client)?, None),
    };
    let live = grant.filter(|grant| grant.is_active(app.now()));
    Ok(Client {
        client,
        title: client_config::title(client).to_owned(),
        installed: client_config::is_installed(client, &path, &programs::search_path(None).await),
        path: path.display().to_string(),
        slug: live.as_ref().and_then(|grant| Some(grant.endpoint()?.slug.clone())),
        last_used_at: live.and_then(|grant| grant.last_used_at()),
    })
}

/// Changes a file and the store together: one change at a time, and to its end even if the caller
/// hangs up.
async fn undisturbed<T: Send + 'static>(
    app: &App,
    change: impl Future<Output = Result<T>> + Send + 'static,
) -> Result<T> {
    static TURN: tokio::sync::Mutex<()> = tokio::sync::Mutex::const_new(());
    app.see_through(async {
        let _turn = TURN.lock().await;
        change.await
    })
    .await
}

/// Only if the entry is still one of this connection's: the owner may have put in another.
fn remove_entry(app: &App, client: ClientKind, connection: &Connection) -> Result<()> {
    let file = ConfigFile::read(client, &connection.path)?;
    let strings = file.entry_strings()?.unwrap_or_default();
    let chain = app.grants.matching(|grant| grant.lineage == connection.grant.lineage);
    let mut slugs = chain.iter().filter_map(|grant| grant.endpoint()).map(|terms| &terms.slug);
    if slugs.any(|slug| strings.iter().any(|text| text.ends_with(slug))) {
        file.check_editable()?;
        file.write(None)?;
    }
    Ok(())
}

impl Handle for ListClients {
    async fn handle(self, app: &App, _: Permit) -> Result<Vec<Client>> {
        let views = ClientKind::VARIANTS.iter().map(|client| view(app, *client));
        futures_util::future::try_join_all(views).await
    }
}

impl Handle for DisconnectClient {
    async fn handle(self, app: &App, permit: Permit) -> Result<Client> {
        undisturbed(app, disconnect(app.clone(), permit, self.client)).await
    }
}

async fn disconnect(app: App, permit: Permit, client: ClientKind) -> Result<Client> {
    let connection = connection(&app, client).await?.ok_or_else(|| {
        Error::not_found(format!("{} is not connected.", client_config::title(client)))
    })?;
    // First, so that no trouble with the file can leave the credential live.
    revoke(&app, &permit, vec![connection.grant.clone()]).await?;
    remove_entry(&app, client, &connection).map_err(|cause| {
        Error::new(cause.code, format!("Its endpoint is revoked, but its entry remains. {cause}"))
    })?;
    let forgotten = app.write(&permit, move |tx| {
        Box::pin(async move {
            store::delete(tx, client).await?;
            tx.record("client.disconnect", client.to_string());
            tx.announce(Topic::Launchers);
            Ok(())
        })
    });
    forgotten.await?;
    Ok(Client { path: connection.path.display().to_string(), ..view(&app, client).await? })
}
