//! Schedules.

use switchboard_api::*;

use crate::{App, Handle, Permit};

#[derive(Default)]
pub(crate) struct State {}

pub(crate) async fn start(_: &App) -> Result<()> {
    Ok(())
}

impl Handle for AddSchedule {
    async fn handle(self, _: &App, _: Permit) -> Result<Self::Output> {
        Err(Error::failed("This is not built yet."))
    }
}

impl Handle for ListSchedules {
    async fn handle(self, _: &App, _: Permit) -> Result<Self::Output> {
        Err(Error::failed("This is not built yet."))
    }
}

impl Handle for PreviewSchedule {
    async fn handle(self, _: &App, _: Permit) -> Result<Self::Output> {
        Err(Error::failed("This is not built yet."))
    }
}

impl Handle for PauseSchedule {
    async fn handle(self, _: &App, _: Permit) -> Result<Self::Output> {
        Err(Error::failed("This is not built yet."))
    }
}

impl Handle for ResumeSchedule {
    async fn handle(self, _: &App, _: Permit) -> Result<Self::Output> {
        Err(Error::failed("This is not built yet."))
    }
}

impl Handle for RunSchedule {
    async fn handle(self, _: &App, _: Permit) -> Result<Self::Output> {
        Err(Error::failed("This is not built yet."))
    }
}

impl Handle for RemoveSchedule {
    async fn handle(self, _: &App, _: Permit) -> Result<Self::Output> {
        Err(Error::failed("This is not built yet."))
    }
}
