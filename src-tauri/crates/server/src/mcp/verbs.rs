//! Each tool call as an operation of the core, and its result as a model can take it.

use futures_util::TryFutureExt;
use rmcp::model::{CallToolResult, ContentBlock, JsonObject};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use switchboard_api::{input::Whole, *};
use switchboard_core::{Actor, App, Handle};

use super::{fit, paging};

#[derive(Deserialize, JsonSchema)]
pub struct GetArguments {
    id: String,
    /// A field named in todo.truncated. Gives content and, until the end, next_offset.
    field: Option<String>,
    /// With field: 0, then each next_offset.
    offset: Option<Whole<0, { u32::MAX as i64 }>>,
    /// Wait this long for the todo to end. At most 50.
    wait_seconds: Option<f64>,
}

#[derive(Deserialize, JsonSchema)]
pub struct DispatchArguments {
    text: String,
    queue: Name,
    /// Todos of one thread run in order.
    thread: Option<String>,
    /// Repeating a call with the same key makes no second todo.
    key: Option<String>,
    /// The todo that you hold. Required while you hold one.
    parent_id: Option<String>,
    /// Wait this long for the reply. At most 50.
    wait_seconds: Option<f64>,
}

pub async fn call(
    app: &App,
    actor: &Actor,
    verb: Verb,
    mut arguments: JsonObject,
) -> CallToolResult {
    // Models fill in the filters that they mean to leave out.
    arguments.retain(|name, value| {
        *value != "" || !["queue", "status", "field", "parent_id"].contains(&&**name)
    });
    if verb == Verb::ListTodos {
        // These two are the owner's, and an unknown argument is ignored.
        arguments.retain(|name, _| name != "search" && name != "thread");
    }
    let call = Call { app, actor, arguments: Value::Object(arguments) };
    let result = match verb {
        Verb::ListTodos => call.plain::<ListTodos>().await.map(fit::page),
        Verb::GetTodo => call.get_todo().await,
        Verb::ClaimNext => call.plain::<ClaimNext>().await.map(fit::with_todo),
        Verb::Claim => call.plain::<Claim>().await.map(fit::with_todo),
        Verb::Heartbeat => call.plain::<Heartbeat>().await,
        Verb::Complete => call.plain::<Complete>().await,
        Verb::Fail => call.plain::<Fail>().await,
        Verb::Release => call.plain::<Release>().await,
        Verb::Dispatch => call.dispatch().await,
    };
    // An error is text alone: one client would check structured content against the success shape.
    result.map_or_else(
        |error| CallToolResult::error(vec![ContentBlock::text(error.for_agent())]),
        CallToolResult::structured,
    )
}

struct Call<'a> {
    app: &'a App,
    actor: &'a Actor,
    arguments: Value,
}

impl Call<'_> {
    /// A verb outside the grant is refused as that, whatever its arguments.
    fn arguments<T: DeserializeOwned>(&mut self, action: Action) -> Result<T> {
        self.app.permit(self.actor, action)?;
        input::from_fields(self.arguments.take())
    }

    async fn plain<O: Handle>(mut self) -> Result<Value> {
        let operation: O = self.arguments(O::ACTION)?;
        Ok(to_value(self.app.call(self.actor, operation).await?))
    }

    async fn get_todo(mut self) -> Result<Value> {
        let GetArguments { id, field, offset, wait_seconds } = self.arguments(GetTodo::ACTION)?;
        let wait = Some(Whole::clamped(whole_seconds(wait_seconds)?));
        let get = GetTodo { id: id.clone(), wait };
        let todo = self.app.call(self.actor, get).map_ok(to_value);
        match field {
            Some(field) => {
                let offset = offset.map_or(0, u32::from) as usize;
                paging::page(paging::Place::new(self.actor, id, field, offset), todo).await
            }
            None => Ok(fit::with_todo(Value::from_iter([("todo", todo.await?)]))),
        }
    }

    async fn dispatch(mut self) -> Result<Value> {
        let DispatchArguments { text, queue, thread, key, parent_id, wait_seconds } =
            self.arguments(Dispatch::ACTION)?;
        let wait = Wait::try_from(whole_seconds(wait_seconds)?).ok();
        let message = Message {
            text,
            channel: Some(queue.to_string()),
            thread,
            is_async: Some(wait.is_none()),
            wait,
            ..Message::default()
        };
        let dispatched = self.app.call(self.actor, Dispatch { message, key, parent_id }).await?;
        let mut result = to_value(dispatched.run);
        match dispatched.answer {
            Answer::Reply(Reply { reply, .. }) => result["reply"] = reply.into(),
            Answer::Receipt(Receipt { warning: Some(warning), .. }) => {
                result["warning"] = json!(warning)
            }
            Answer::Receipt(_) => {}
        }
        Ok(fit::whole(result))
    }
}

fn whole_seconds(wait_seconds: Option<f64>) -> Result<u64> {
    Ok(agent_wait(wait_seconds, 0)?.as_secs_f64().ceil() as u64)
}

fn to_value(output: impl Serialize) -> Value {
    serde_json::to_value(output).unwrap_or_default()
}
