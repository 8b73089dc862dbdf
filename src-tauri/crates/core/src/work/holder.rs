//! What the holder of a lease can do.

use std::sync::Arc;

use switchboard_api::{limits::*, *};

use crate::{
    App, Handle, Permit,
    credential::Fingerprint,
    db::Tx,
    todo::{AttemptChange, Event, Record, Remarks, reply_schema, store},
};

/// Where a caller stands with the todo that it named.
enum Standing {
    /// Its lease is the todo's latest, and the event applies.
    Holds(Record),
    /// It is not, or no longer. The attempt is the one that its token was for, if any.
    Lost(Record, Option<AttemptChange>),
}

impl Tx {
    async fn standing(&mut self, id: &str, token: &Secret, event: &Event) -> Result<Standing> {
        let todo = self.todo(id).await?;
        let (holder, digest) = (self.endpoint()?.id, Fingerprint::of(token.expose().trim()));
        // A lapsed holder must not take back what a revocation is about to put on hold.
        let withheld = todo.status == TodoStatus::Pending
            && todo.submitter.is_some_and(|lineage| self.app.grants.is_revoked(lineage));
        if (todo.holder, todo.lease_digest) == (Some(holder), Some(digest))
            && todo.accepts(event)
            && !withheld
        {
            return Ok(Standing::Holds(todo));
        }
        let attempt = store::attempt_by_lease(self.sql().await?, todo.id, digest, holder).await?;
        Ok(Standing::Lost(todo, attempt))
    }
}

/// Applies a holder's event. With `repeats`, a call that has already landed is answered as it was.
async fn act(
    app: &App,
    permit: &Permit,
    (id, token): (String, Secret),
    event: Event,
    remarks: Remarks,
    repeats: Option<Outcome>,
) -> Result<Record> {
    app.write(permit, move |tx| {
        Box::pin(async move {
            match tx.standing(&id, &token, &event).await? {
                Standing::Holds(todo) => tx.apply_with(todo, event, remarks).await,
                Standing::Lost(todo, attempt) => repeated(todo, attempt.as_ref(), repeats),
            }
        })
    })
    .await
}

fn repeated(
    todo: Record,
    attempt: Option<&AttemptChange>,
    repeats: Option<Outcome>,
) -> Result<Record> {
    let why = match attempt {
        Some(AttemptChange { outcome, led_to: Some(status), .. }) if *outcome == repeats => {
            return Ok(Record { status: *status, ..todo });
        }
        Some(_) => format!("Your lease on {} is over, and the todo is {}", todo.id, todo.status),
        None => format!("That lease_token is not one that this endpoint was given for {}", todo.id),
    };
    Err(Error::new(ErrorCode::LeaseLost, format!("{why}. Stop working on it.")))
}

fn remark(text: &str) -> Arc<str> {
    shorten(text, REMARK_CHARS).into()
}

fn remarks(note: Option<String>, trace: Trace) -> Remarks {
    // Of a command's output it is the end that matters.
    let tail = |output: String| {
        output[output.ceil_char_boundary(output.len().saturating_sub(OUTPUT_BYTES))..].into()
    };
    Remarks {
        note: note.as_deref().map(remark),
        output: trace.output.map(tail),
        cost_usd: trace.cost_usd,
        ..Remarks::default()
    }
}

impl Handle for Heartbeat {
    async fn handle(self, app: &App, permit: Permit) -> Result<Renewed> {
        let event = Event::Heartbeat { seconds: self.lease_ttl_seconds.map(u32::from) };
        let todo = act(
            app,
            &permit,
            (self.id, self.lease_token),
            event,
            remarks(self.note, self.trace),
            None,
        )
        .await?;
        Ok(Renewed {
            lease_expires_at: todo.lease_expires_at.unwrap_or_default(),
            stop_requested: todo.stop_requested,
        })
    }
}

impl Handle for Fail {
    async fn handle(self, app: &App, permit: Permit) -> Result<Run> {
        let event = Event::Fail { error: remark(&self.error), retry: self.retry.unwrap_or(true) };
        let remarks = remarks(None, self.trace);
        Ok(act(app, &permit, (self.id, self.lease_token), event, remarks, Some(Outcome::Failed))
            .await?
            .run())
    }
}

impl Handle for Release {
    async fn handle(self, app: &App, permit: Permit) -> Result<Run> {
        let remarks = remarks(self.note, Trace::default());
        Ok(act(app, &permit, (self.id, self.lease_token), Event::Release, remarks, None)
            .await?
            .run())
    }
}

enum Completion {
    Answered(Result<Run>),
    /// The todo has a schema, and the reply has yet to be held against it.
    Unchecked(TodoId),
}

impl Handle for Complete {
    async fn handle(self, app: &App, permit: Permit) -> Result<Run> {
        if self.reply.len() > REPLY_BYTES {
            return Err(Error::invalid(format!("`reply` is over 1 MiB.{STILL_HELD}")));
        }
        let remarks =
            Remarks { reply: Some(self.reply.as_str().into()), ..remarks(None, self.trace) };
        let mut checked = false;
        loop {
            let (id, token, remarks) = (self.id.clone(), self.lease_token.clone(), remarks.clone());
            match app
                .write(&permit, move |tx| Box::pin(complete(tx, id, token, remarks, checked)))
                .await?
            {
                Completion::Answered(answer) => return answer,
                Completion::Unchecked(id) => {
                    let schema = store::schema(&app.store.readers, id)
                        .await?
                        .ok_or_else(|| no_such_todo(id))?;
                    reply_schema::check_reply(schema, self.reply.clone()).await?;
                    checked = true;
                }
            }
        }
    }
}

async fn complete(
    tx: &mut Tx,
    id: String,
    token: Secret,
    remarks: Remarks,
    checked: bool,
) -> Result<Completion> {
    let todo = match tx.standing(&id, &token, &Event::Complete).await? {
        Standing::Holds(todo) if todo.has_schema && !checked => {
            return Ok(Completion::Unchecked(todo.id));
        }
        Standing::Holds(todo) => Ok(tx.apply_with(todo, Event::Complete, remarks).await?),
        Standing::Lost(todo, attempt) => {
            // Too late to count, but the work was paid for.
            if let Some(attempt) = &attempt
                && !store::attempt_has_reply(tx.sql().await?, attempt).await?
            {
                tx.board.change_attempt(AttemptChange { remarks, ..attempt.clone() });
                tx.record_todo("todo.late_reply", todo.run());
                tx.announce(Topic::Todos);
            }
            repeated(todo, attempt.as_ref(), Some(Outcome::Completed))
        }
    };
    Ok(Completion::Answered(todo.map(|todo| todo.run())))
}
