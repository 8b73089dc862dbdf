//! The one way in: the policy, then the owner's approval where it is needed, then the handler.

use futures_util::{FutureExt, future::BoxFuture};
use serde_json::value::RawValue;
use switchboard_api::*;

use crate::{Actor, App, Permit};

/// The core's side of an operation.
pub trait Handle: Operation {
    fn handle(self, app: &App, permit: Permit)
    -> impl Future<Output = Result<Self::Output>> + Send;

    /// Fixes what the request covers, where that could grow while it waits for approval.
    fn pinned(self, _app: &App) -> impl Future<Output = Result<Self>> + Send {
        async { Ok(self) }
    }

    /// What the owner is asked to approve. An operation that needs approval must say, or the
    /// window's server refuses it to the CLI. Bad input fails here, before the owner is disturbed.
    fn propose(&self, _app: &App) -> impl Future<Output = Result<Proposal>> + Send {
        async { Err(Error::forbidden(format!("{} cannot be approved.", Self::NAME))) }
    }
}

impl App {
    pub async fn call<O: Handle>(&self, actor: &Actor, mut operation: O) -> Result<O::Output> {
        self.session_resumed(actor, O::ACTION).await;
        let mut permit = self.permit(actor, O::ACTION)?;
        if O::ACTION.needs_approval() && self.must_ask_owner(actor) {
            let asking = async {
                let pinned = operation.pinned(self).await?;
                self.ask_owner(actor, O::NAME, pinned.propose(self).await?).await.map(|()| pinned)
            };
            operation = asking.boxed().await?;
            // The owner may have signed out while the request waited.
            permit = self.permit(actor, O::ACTION)?;
        }
        operation.handle(self, permit).await
    }

    /// Calls an operation by its name in the catalog, for the window and the owner's socket.
    pub async fn call_json(
        &self,
        actor: &Actor,
        name: &str,
        input: &RawValue,
    ) -> Result<Box<RawValue>> {
        macro_rules! route {
            ($($name:literal: $request:ident => $output:ty, $action:ident;)*) => {
                match name {
                    $($name => self.call_typed::<$request>(actor, input),)*
                    _ => return Err(Error::not_found(format!("There is no operation {name:?}."))),
                }
            };
        }
        catalog!(route).await
    }

    fn call_typed<'a, O: Handle>(
        &'a self,
        actor: &'a Actor,
        input: &'a RawValue,
    ) -> BoxFuture<'a, Result<Box<RawValue>>> {
        Box::pin(async move {
            self.session_resumed(actor, O::ACTION).await;
            self.permit(actor, O::ACTION)?;
            let output = self.call(actor, input::from_json::<O>(input.get())?).await?;
            serde_json::value::to_raw_value(&output)
                .map_err(|cause| Error::failed(cause.to_string()))
        })
    }
}
