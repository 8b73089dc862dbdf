//! A stored todo as callers see it.

use serde::de::DeserializeOwned;
use strum::VariantArray;
use switchboard_api::{Attempt, Outcome, Result, Todo, TodoAction, TodoStatus, no_such_todo};

use super::{Event, Record, store};
use crate::{Actor, App, Permit};

/// Without the long fields.
pub(super) fn brief(todo: &Record, title: String, permit: &Permit) -> Todo {
    let actions =
        TodoAction::VARIANTS.iter().copied().filter(|action| todo.accepts(&Event::of(*action)));
    Todo {
        id: todo.id,
        queue: todo.queue.clone(),
        status: todo.status,
        title,
        text: None,
        history: None,
        user_id: todo.user_id.to_string(),
        channel_id: todo.channel_id(),
        thread_key: todo.thread_key(),
        thread: todo.thread.as_deref().map(str::to_owned),
        received_at: todo.received_at,
        priority: todo.priority,
        attempt: todo.attempt,
        max_attempts: todo.max_attempts,
        agent: todo
            .agent
            .clone()
            .filter(|_| !matches!(todo.status, TodoStatus::Held | TodoStatus::Pending)),
        lease_expires_at: todo.lease_expires_at,
        stop_requested: todo.stop_requested.then_some(true),
        available_at: todo.available_at,
        expires_at: todo.expires_at,
        finished_at: todo.finished_at,
        reply: None,
        error: todo.error.as_deref().map(str::to_owned),
        schema: None,
        context: None,
        parent_id: todo.parent_id,
        blocked_by: None,
        earlier: None,
        attempts: None,
        actions: matches!(permit.actor(), Actor::Owner(_)).then(|| actions.collect()),
        truncated: None,
    }
}

/// With everything. Attempts are read from the store unless the caller has them all.
pub(crate) async fn whole(
    app: &App,
    permit: &Permit,
    todo: &Record,
    attempts: Option<Vec<Attempt>>,
) -> Result<Todo> {
    let pool = &app.store.readers;
    let body = match &todo.body {
        Some(body) => body.clone(),
        None => store::body(pool, todo.id).await?.ok_or_else(|| no_such_todo(todo.id))?.into(),
    };
    let mut attempts = match attempts {
        Some(attempts) => attempts,
        None if todo.claims == 0 => Vec::new(),
        None => store::attempts(pool, todo.id).await?,
    };
    if !matches!(permit.actor(), Actor::Owner(_)) {
        // A command prints more than its answer, and its sender asked only for that.
        attempts.iter_mut().for_each(|attempt| attempt.output = None);
    }
    Ok(Todo {
        text: Some(body.text.to_string()),
        history: Some(stored(body.history.as_deref()).unwrap_or_default()),
        schema: stored(body.schema.as_deref()),
        context: stored(body.context.as_deref()),
        reply: take_reply(todo, &mut attempts),
        attempts: Some(attempts),
        blocked_by: if todo.blocked { store::first_in_line(pool, todo).await? } else { None },
        earlier: if todo.thread.is_some() { Some(store::earlier(pool, todo).await?) } else { None },
        ..brief(todo, body.title.to_string(), permit)
    })
}

/// A reply is stored once, on its attempt. It is the todo's when that attempt ended the todo.
pub(super) fn take_reply(todo: &Record, attempts: &mut [Attempt]) -> Option<String> {
    let ended_it = |attempt: &&mut Attempt| {
        attempt.outcome == Some(Outcome::Completed) && attempt.ended_at == todo.finished_at
    };
    attempts.last_mut().filter(ended_it)?.reply.take()
}

fn stored<T: DeserializeOwned>(json: Option<&str>) -> Option<T> {
    serde_json::from_str(json?).ok()
}
