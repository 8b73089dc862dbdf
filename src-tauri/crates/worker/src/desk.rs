//! What a worker needs from the server.

use switchboard_api::*;

use crate::Tally;

pub trait Desk: Send + Sync + 'static {
    fn now(&self) -> Timestamp;

    fn claim(&self, claim: ClaimNext) -> impl Future<Output = Result<Claimed>> + Send;

    /// Fills in whatever was cut from a claimed todo.
    fn restore(&self, _todo: &mut Todo) -> impl Future<Output = Result<()>> + Send {
        async { Ok(()) }
    }

    /// Returns at once when the todo or the credential ends, and may return sooner.
    fn watch(&self, id: TodoId) -> impl Future<Output = Result<()>> + Send;

    fn heartbeat(&self, heartbeat: Heartbeat) -> impl Future<Output = Result<Renewed>> + Send;

    fn complete(&self, complete: Complete) -> impl Future<Output = Result<Run>> + Send;

    fn fail(&self, fail: Fail) -> impl Future<Output = Result<Run>> + Send;

    /// Gives a todo back with no attempt spent.
    fn release(&self, release: Release) -> impl Future<Output = Result<()>> + Send;

    fn output_grew(&self) {}

    /// Called, in order, for each change of the tally, and when a job ends.
    fn changed(&self, _before: &Tally, _after: &Tally) {}
}
