//! The doctor.

use switchboard_api::*;

use crate::{App, Handle, Permit};

impl Handle for RunDoctor {
    async fn handle(self, _: &App, _: Permit) -> Result<Self::Output> {
        Err(Error::failed("This is not built yet."))
    }
}
