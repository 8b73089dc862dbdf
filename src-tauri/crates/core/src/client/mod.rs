//! Connecting MCP clients.

use switchboard_api::*;

use crate::{App, Handle, Permit};

impl Handle for ListClients {
    async fn handle(self, _: &App, _: Permit) -> Result<Self::Output> {
        Err(Error::failed("This is not built yet."))
    }
}

impl Handle for ConnectClient {
    async fn handle(self, _: &App, _: Permit) -> Result<Self::Output> {
        Err(Error::failed("This is not built yet."))
    }
}

impl Handle for DisconnectClient {
    async fn handle(self, _: &App, _: Permit) -> Result<Self::Output> {
        Err(Error::failed("This is not built yet."))
    }
}
