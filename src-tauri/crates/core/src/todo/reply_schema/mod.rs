//! The JSON Schema that a sender can ask a reply to match.

mod cost;

use serde_json::Value;
use switchboard_api::{Error, Result, limits::*, shorten};
use tokio::sync::{Semaphore, oneshot};

const MISMATCHES_SHOWN: usize = 10;
/// Enough for the longest chain of references at every level of the deepest reply. Only the part
/// that is used takes memory.
const STACK_BYTES: usize = 256 * MIB;
static THREADS: Semaphore = Semaphore::const_new(8);

/// Refuses a schema that is invalid, past a limit or needs another document. Nothing is ever fetched.
pub(crate) async fn check_usable(schema: Value) -> Result<()> {
    if cost::depth(&schema) > SCHEMA_DEPTH || cost::references(&schema) > SCHEMA_REFERENCES {
        return Err(Error::invalid(format!(
            "`schema` is too complex: it can be nested {SCHEMA_DEPTH} deep and have {SCHEMA_REFERENCES} references. Send a simpler one."
        )));
    }
    apart(move || compile(&schema).map(drop)).await
}

pub(crate) async fn check_reply(schema: String, reply: String) -> Result<()> {
    let refuse = |why: String| {
        Error::invalid(format!(
            "{why}. You still hold the todo: complete it again with a corrected reply."
        ))
    };
    apart(move || {
        let schema = serde_json::from_str(&schema).map_err(|cause| Error::invalid(cause.to_string()))?;
        let reply: Value = serde_json::from_str(&reply)
            .map_err(|cause| refuse(format!("The reply must be JSON alone, matching the todo's `schema`, and is not: {cause}")))?;
        let validator = compile(&schema)?;
        if validator.is_valid(&reply) {
            return Ok(());
        }
        if !cost::is_cheap_to_explain(&schema, &reply) {
            return Err(refuse("The reply does not match the todo's `schema`, which branches too much to say where".to_owned()));
        }
        let mismatches = validator.iter_errors(&reply).take(MISMATCHES_SHOWN).map(|error| match error.instance_path().as_str() {
            "" => shorten(&error.to_string(), 300),
            path => format!("at {}, {}", shorten(path, 100), shorten(&error.to_string(), 300)),
        });
        Err(refuse(format!("The reply does not match the todo's `schema`: {}", mismatches.collect::<Vec<_>>().join("; "))))
    })
    .await
}

fn compile(schema: &Value) -> Result<jsonschema::Validator> {
    jsonschema::validator_for(schema).map_err(|cause| {
        let cause = shorten(&cause.to_string(), 300);
        Error::invalid(format!("`schema` is not usable: {cause}. Send one valid JSON Schema that needs no other document."))
    })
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
