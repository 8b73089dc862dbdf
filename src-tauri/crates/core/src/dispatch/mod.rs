//! The one way that a message becomes a todo, and that its sender is answered.

mod command;
mod draft;
mod enqueue;

pub(crate) use draft::Draft;
use switchboard_api::{limits::*, *};

use crate::{
    App, Handle, Permit,
    credential::Fingerprint,
    db::{Tx, quitting},
    todo::{Event, Record, Remarks, store},
};

impl Handle for Dispatch {
    async fn handle(self, app: &App, permit: Permit) -> Result<Dispatched> {
        if self.message.text.len() > TEXT_BYTES {
            return Err(Error::new(
                ErrorCode::TooLarge,
                "The text is over 1 MiB. Send less, or a path to read.",
            ));
        }
        let (is_async, wait) = (self.message.is_async == Some(true), self.message.wait);
        let command = command::typed(&permit, &self.message).map(str::to_owned);
        let draft = Draft::new(app, &permit, self).await?;
        let is_ping = match command {
            None => false,
            Some(words) => match Box::pin(command::answer(app, permit.actor(), &words)).await? {
                None => true,
                Some(reply) => {
                    return Ok(Dispatched {
                        answer: Answer::Reply(Reply { reply, run: None }),
                        replayed: false,
                        run: None,
                    });
                }
            },
        };
        let queued = app.write(&permit, move |tx| {
            Box::pin(async move {
                let (mut todo, replayed) = tx.enqueue(draft.pinging(is_ping)).await?;
                if is_ping && !replayed {
                    todo = pong(tx, todo).await?;
                }
                let nobody_would_answer =
                    wait.is_none() && !todo.status.has_ended() && !tx.app.is_served(&todo.queue);
                let ending = if is_async || nobody_would_answer {
                    None
                } else {
                    Some(tx.watch(&todo).await?)
                };
                Ok((todo, replayed, ending))
            })
        });
        let (mut todo, replayed, ending) = queued.await?;
        let waited = ending.is_some();
        if let Some(ending) = ending {
            let seconds = wait.map_or(DEFAULT_WAIT_SECONDS, u64::from);
            if let Some(ending) = app.await_ending(&permit, ending, seconds).await? {
                let run = Some(Run { id: todo.id, status: ending.status });
                let reply =
                    ending.status.reply_or_reason(ending.reply.as_deref(), ending.error.as_deref());
                return Ok(Dispatched {
                    answer: Answer::Reply(Reply { reply, run }),
                    replayed,
                    run,
                });
            }
            // The todo is safe whether or not this read works, so the receipt does not depend on it.
            todo = store::record(&app.store.readers, todo.id).await.ok().flatten().unwrap_or(todo);
        }
        Ok(Dispatched {
            answer: Answer::Receipt(receipt(app, &todo, waited)),
            replayed,
            run: Some(todo.run()),
        })
    }
}

impl App {
    fn check_accepting(&self) -> Result<()> {
        if self.draining.is_cancelled() { Err(quitting()) } else { Ok(()) }
    }
}

/// The core is the agent of `/sb ping`.
async fn pong(tx: &mut Tx, todo: Record) -> Result<Record> {
    let claim = Event::Claim {
        agent: "switchboard".parse()?,
        holder: None,
        digest: Fingerprint::of(""),
        seconds: None,
    };
    let todo = tx.apply(todo, claim).await?;
    tx.apply_with(
        todo,
        Event::Complete,
        Remarks { reply: Some("pong".into()), ..Remarks::default() },
    )
    .await
}

fn receipt(app: &App, todo: &Record, waited: bool) -> Receipt {
    let base = app.config.public_base_url.as_deref().unwrap_or_default().trim_end_matches('/');
    Receipt {
        run_id: todo.id,
        run_url: format!("{base}/runs/{}", todo.id),
        thread_key: todo.thread_key(),
        warning: warning(app, todo, waited),
    }
}

fn warning(app: &App, todo: &Record, waited: bool) -> Option<String> {
    let queue = &todo.queue;
    let paused = app.queues.get(queue).is_some_and(|queue| queue.paused);
    Some(match todo.status {
        TodoStatus::Held => {
            format!("The todo is held in the queue {queue} until the owner approves it.")
        }
        TodoStatus::Pending if !app.is_served(queue) => {
            let also = if paused { ", which is also paused" } else { "" };
            let advice = app.paused_launcher(queue).map_or_else(
                || "The todo waits until one can.".to_owned(),
                |agent| {
                    format!(
                        "Its launcher {agent} is paused, and `switchboard launcher list` says why."
                    )
                },
            );
            format!("No active endpoint can claim from the queue {queue}{also}. {advice}")
        }
        TodoStatus::Pending if paused => {
            format!("The queue {queue} is paused. The todo waits until it is resumed.")
        }
        TodoStatus::Pending if waited => Receipt::unclaimed(queue),
        _ => return None,
    })
}
