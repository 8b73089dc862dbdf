//! The LAN listener.

use switchboard_api::*;

use crate::{App, Handle, Permit};

#[derive(Default)]
pub(crate) struct State {}

pub(crate) fn current(_: &App) -> Option<Lan> {
    None
}

pub(crate) fn attention(_: &App) -> Option<Attention> {
    None
}

impl Handle for GetLan {
    async fn handle(self, _: &App, _: Permit) -> Result<Self::Output> {
        Err(Error::failed("This is not built yet."))
    }
}

impl Handle for LanOn {
    async fn handle(self, _: &App, _: Permit) -> Result<Self::Output> {
        Err(Error::failed("This is not built yet."))
    }
}

impl Handle for LanOff {
    async fn handle(self, _: &App, _: Permit) -> Result<Self::Output> {
        Err(Error::failed("This is not built yet."))
    }
}
