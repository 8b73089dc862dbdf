//! Changing many todos, a chunk at a time so that other callers go between.

use switchboard_api::*;

use super::{Event, ops::with_body, store};
use crate::{App, Handle, Permit, queue::no_such_queue};

const CHUNK: usize = 128;

/// Applies the event to each todo that accepts it, in the order given, and counts them.
pub(crate) async fn in_chunks(
    app: &App,
    permit: &Permit,
    ids: &[TodoId],
    event: Event,
) -> Result<Changed> {
    let mut count = 0;
    for chunk in ids.chunks(CHUNK) {
        let (chunk, event) = (chunk.to_vec(), event.clone());
        let changed = app.write(permit, move |tx| {
            Box::pin(async move {
                let stored = store::records(tx.sql_behind(), &chunk).await?;
                tx.board.adopt(stored);
                let mut changed = 0;
                for id in chunk {
                    let Some(todo) = tx.find(id).await?.filter(|todo| todo.accepts(&event)) else {
                        continue;
                    };
                    match event {
                        Event::Stop(mode) => tx.stop(todo, mode).await?,
                        // The owner may have approved it since the revocation listed it.
                        Event::Hold if todo.submitter.is_none() => continue,
                        _ => tx.apply(todo, event.clone()).await?,
                    };
                    changed += 1;
                }
                Ok(changed)
            })
        });
        count += changed.await?;
    }
    Ok(Changed { count })
}

/// Oldest first. For a queue, its todos with these statuses.
async fn selected(
    app: &App,
    selection: &Selection,
    statuses: &[TodoStatus],
) -> Result<Vec<TodoId>> {
    let mut ids = Vec::new();
    match selection {
        Selection::Ids(given) => ids.extend(given),
        Selection::Queue(queue) => {
            app.queues.get(queue).ok_or_else(|| no_such_queue(queue))?;
            for status in statuses {
                ids.extend(store::ids_with_status(&app.store.readers, queue, *status).await?);
            }
        }
    }
    ids.sort_unstable();
    ids.dedup();
    Ok(ids)
}

impl Handle for StopTodos {
    async fn handle(self, app: &App, permit: Permit) -> Result<Changed> {
        use TodoStatus::*;
        // Pending is read twice, for a todo that comes back from a claim between two reads.
        let mut ids = selected(app, &self.selection, &[Held, Pending, Claimed, Pending]).await?;
        // Newest first, so that stopping one does not hand out the next of its thread.
        ids.reverse();
        in_chunks(app, &permit, &ids, Event::Stop(self.mode.unwrap_or_default())).await
    }
}

impl Handle for RetryTodos {
    async fn handle(self, app: &App, permit: Permit) -> Result<Changed> {
        let mut ids = selected(app, &self.selection, &[TodoStatus::Failed]).await?;
        if let Selection::Queue(queue) = &self.selection {
            // Retrying vouches for a todo, which the owner cannot do for one that they have not seen.
            let unseen = store::failed_from_revoked(&app.store.readers, queue).await?;
            ids.retain(|id| unseen.binary_search(id).is_err());
        }
        in_chunks(app, &permit, &ids, Event::Retry).await
    }
}

impl Handle for ApproveTodos {
    async fn handle(self, app: &App, permit: Permit) -> Result<Changed> {
        in_chunks(
            app,
            &permit,
            &selected(app, &self.selection, &[TodoStatus::Held]).await?,
            Event::Approve,
        )
        .await
    }

    async fn pinned(self, app: &App) -> Result<Self> {
        Ok(Self {
            selection: Selection::Ids(selected(app, &self.selection, &[TodoStatus::Held]).await?),
        })
    }

    async fn propose(&self, app: &App) -> Result<Proposal> {
        const SHOWN: usize = 10;
        let ids = selected(app, &self.selection, &[TodoStatus::Held]).await?;
        let mut proposal =
            Proposal::new(format!("Let {} run", counted(ids.len() as u64, "held todo")));
        for id in ids.iter().take(SHOWN) {
            let (todo, body) = with_body(app, *id).await?;
            proposal = proposal.term(
                &id.to_string(),
                format!("{} to {}: {}", todo.user_id, todo.queue, body.title),
            );
        }
        Ok(if ids.len() > SHOWN {
            proposal.term("And", format!("{} more", ids.len() - SHOWN))
        } else {
            proposal
        })
    }
}
