//! The JSON Schema that a sender can ask a reply to match.

mod cost;

use serde_json::Value;
use switchboard_api::{Error, Result, STILL_HELD, limits::*, shorten};
use tokio::sync::{Semaphore, oneshot};

const MISMATCHES_SHOWN: usize = 10;
/// Validation recurses, at up to 1 KiB a level. Only the part of the stack that is used takes memory.
const MOST_LEVELS: usize = 200_000;
const STACK_BYTES: usize = 512 * MIB;
static THREADS: Semaphore = Semaphore::const_new(8);

/// Refuses a schema that is invalid, past a limit or needs another document. Nothing is ever fetched.
pub(crate) async fn check_usable(schema: Value) -> Result<()> {
    if cost::depth(&schema) > SCHEMA_DEPTH || cost::objects(&schema) > SCHEMA_OBJECTS {
        return Err(Error::invalid(format!(
            "`schema` is too complex: it can be nested {SCHEMA_DEPTH} deep and hold {SCHEMA_OBJECTS} objects. Send a simpler one."
        )));
    }
    apart(move || compile(&schema).map(drop)).await
}

pub(crate) async fn check_reply(schema: String, reply: String) -> Result<()> {
    let refuse = |why: String| Error::invalid(format!("{why}.{STILL_HELD}"));
    apart(move || {
        let schema = serde_json::from_str(&schema).map_err(|cause| Error::invalid(cause.to_string()))?;
        let reply: Value = serde_json::from_str(&reply)
            .map_err(|cause| refuse(format!("The reply must be JSON alone, matching the todo's `schema`, and is not: {cause}")))?;
        if cost::levels(&schema, &reply) > MOST_LEVELS {
            return Err(refuse("The reply is nested too deep for the todo's `schema`".to_owned()));
        }
        let validator = compile(&schema)?;
        if validator.is_valid(&reply) {
            return Ok(());
        }
        if !cost::is_cheap_to_explain(&schema, &reply) {
            return Err(refuse("The reply does not match the todo's `schema`, which branches too much to say where".to_owned()));
        }
        let mismatches = validator.iter_errors(&reply).take(MISMATCHES_SHOWN).map(|error| placed(&error));
        Err(refuse(format!("The reply does not match the todo's `schema`: {}", mismatches.collect::<Vec<_>>().join("; "))))
    })
    .await
}

fn compile(schema: &Value) -> Result<jsonschema::Validator> {
    jsonschema::validator_for(schema).map_err(|cause| {
        let cause = placed(&cause);
        Error::invalid(format!("`schema` is not usable: {cause}. Send one valid JSON Schema that needs no other document."))
    })
}

fn placed(error: &jsonschema::ValidationError<'_>) -> String {
    let cause = shorten(&error.to_string(), 300);
    match error.instance_path().as_str() {
        "" => cause,
        path => format!("at {}, {cause}", shorten(path, 100)),
    }
}

/// On a thread of its own, since it is the schema that decides how long and how deep this goes.
async fn apart(work: impl FnOnce() -> Result<()> + Send + 'static) -> Result<()> {
    let (turn, (answer, answered)) = (THREADS.acquire().await, oneshot::channel());
    let thread = std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || drop((answer.send(work()), turn)));
    thread.map_err(|cause| {
        Error::unavailable(format!("The schema cannot be checked just now: {cause}."))
    })?;
    answered.await.unwrap_or_else(|_| {
        Err(Error::invalid("`schema` could not be evaluated. Send a simpler one."))
    })
}
