//! The JSON Schema that a sender can ask a reply to match. It is worked on off the async threads,
//! since a schema decides how long that takes.

use serde_json::Value;
use switchboard_api::{Error, Result, shorten};

const MISMATCHES_SHOWN: usize = 10;

/// Refuses a schema that is invalid or needs another document. Nothing is ever fetched.
pub(crate) async fn check_usable(schema: Value) -> Result<()> {
    apart(move || compile(&schema).map(drop)).await
}

pub(crate) async fn check_reply(schema: String, reply: String) -> Result<()> {
    let refuse = |why: String| {
        Error::invalid(format!(
            "{why}. You still hold the todo: complete it again with a corrected reply."
        ))
    };
    apart(move || {
        let schema =
            serde_json::from_str(&schema).map_err(|cause| Error::invalid(cause.to_string()))?;
        let reply: Value = serde_json::from_str(&reply).map_err(|cause| {
            refuse(format!(
                "The reply must be JSON alone, matching the todo's `schema`, and is not: {cause}"
            ))
        })?;
        let mismatches: Vec<_> = compile(&schema)?
            .iter_errors(&reply)
            .take(MISMATCHES_SHOWN)
            .map(|error| match error.instance_path().as_str() {
                "" => shorten(&error.to_string(), 300),
                path => format!("at {}, {}", shorten(path, 100), shorten(&error.to_string(), 300)),
            })
            .collect();
        if mismatches.is_empty() {
            return Ok(());
        }
        Err(refuse(format!(
            "The reply does not match the todo's `schema`: {}",
            mismatches.join("; ")
        )))
    })
    .await
}

fn compile(schema: &Value) -> Result<jsonschema::Validator> {
    jsonschema::validator_for(schema).map_err(|cause| {
        let cause = shorten(&cause.to_string(), 300);
        Error::invalid(format!("`schema` is not usable: {cause}. Send one valid JSON Schema that needs no other document."))
    })
}

async fn apart(work: impl FnOnce() -> Result<()> + Send + 'static) -> Result<()> {
    let done = tokio::task::spawn_blocking(work).await;
    done.unwrap_or_else(|_| {
        Err(Error::invalid("`schema` could not be evaluated. Send a simpler one."))
    })
}
