//! Launchers.

use switchboard_api::*;

use crate::{App, Handle, Permit};

#[derive(Default)]
pub(crate) struct State {}

pub(crate) async fn start(_: &App) -> Result<()> {
    Ok(())
}

pub(crate) fn attention(_: &App) -> Vec<Attention> {
    Vec::new()
}

impl Handle for AddLauncher {
    async fn handle(self, _: &App, _: Permit) -> Result<Self::Output> {
        Err(Error::failed("This is not built yet."))
    }
}

impl Handle for ListLaunchers {
    async fn handle(self, _: &App, _: Permit) -> Result<Self::Output> {
        Err(Error::failed("This is not built yet."))
    }
}

impl Handle for ResumeLauncher {
    async fn handle(self, _: &App, _: Permit) -> Result<Self::Output> {
        Err(Error::failed("This is not built yet."))
    }
}

impl Handle for RemoveLauncher {
    async fn handle(self, _: &App, _: Permit) -> Result<Self::Output> {
        Err(Error::failed("This is not built yet."))
    }
}

impl Handle for ListPresets {
    async fn handle(self, _: &App, _: Permit) -> Result<Self::Output> {
        Err(Error::failed("This is not built yet."))
    }
}

impl Handle for GetLiveOutput {
    async fn handle(self, _: &App, _: Permit) -> Result<Self::Output> {
        Err(Error::failed("This is not built yet."))
    }
}
