//! Deleting ended todos, with their attempts and their audit entries.

use switchboard_api::{limits::MIB, *};

use super::store;
use crate::{App, Handle, Permit, activity};

const TODOS_PER_WRITE: u32 = 128;
const BYTES_PER_WRITE: i64 = 4 * MIB as i64;
const ENTRIES_PER_WRITE: u32 = 2_000;

impl Handle for PruneTodos {
    async fn handle(self, app: &App, permit: Permit) -> Result<Changed> {
        prune(app, &permit, self.older_than).await
    }

    async fn propose(&self, app: &App) -> Result<Proposal> {
        let count =
            store::count_ended_by(&app.store.readers, app.now().before_seconds(self.older_than))
                .await?;
        Ok(Proposal::new(format!("Delete {} for good", counted(count, "ended todo")))
            .term("Ended more than", format!("{} ago", format_duration(self.older_than)))
            .term("With them", "their texts, replies and audit entries"))
    }
}

pub(crate) async fn prune(app: &App, permit: &Permit, older_than: u64) -> Result<Changed> {
    let cutoff = app.now().before_seconds(older_than);
    let (mut count, mut after) = (0, TodoId(0));
    loop {
        let ended = store::ended_by(&app.store.readers, cutoff, after, TODOS_PER_WRITE).await?;
        let ids = within_budget(ended, BYTES_PER_WRITE);
        let Some(&last) = ids.last() else { break };
        if after == TodoId(0) {
            activity::FEED.catch_up(app).await?;
            app.note(permit, "runs.prune", format!("todos that had ended by {cutoff}")).await?;
        }
        after = last;
        count += delete(app, permit, ids, cutoff).await?;
    }
    if count > 0 {
        // Being newer than any entry that goes, this one also keeps their numbers from being reused.
        app.note(permit, "runs.pruned", counted(count, "todo")).await?;
        delete_their_entries(app, permit).await?;
    }
    Ok(Changed { count })
}

/// The first of these whose sizes fit the budget, and always at least one.
pub(super) fn within_budget<T>(
    sized: impl IntoIterator<Item = (T, i64)>,
    mut budget: i64,
) -> Vec<T> {
    let fits = |(_, bytes): &(T, i64)| {
        let had_room = budget > 0;
        budget -= bytes;
        had_room
    };
    sized.into_iter().take_while(fits).map(|(item, _)| item).collect()
}

pub(crate) async fn delete(
    app: &App,
    permit: &Permit,
    ids: Vec<TodoId>,
    cutoff: Timestamp,
) -> Result<u64> {
    app.write(permit, move |tx| {
        Box::pin(async move {
            let mut todos = store::records(tx.sql().await?, &ids).await?;
            // One may have been retried since it was listed.
            todos.retain(|todo| todo.finished_at.is_some_and(|at| at <= cutoff));
            let ids: Vec<_> = todos.iter().map(|todo| todo.id).collect();
            store::delete(tx.sql().await?, &ids).await?;
            tx.board.forget(&ids);
            for todo in &todos {
                tx.change_queue(&todo.queue, |queue| *queue.count(todo.status) -= 1);
            }
            Ok(ids.len() as u64)
        })
    })
    .await
}

async fn delete_their_entries(app: &App, permit: &Permit) -> Result<()> {
    let mut after = 0;
    loop {
        let seqs = store::orphaned_entries(&app.store.readers, after, ENTRIES_PER_WRITE).await?;
        let Some(&last) = seqs.last() else { return Ok(()) };
        after = last;
        app.write(permit, move |tx| {
            Box::pin(async move { store::delete_entries(tx.sql().await?, seqs).await })
        })
        .await?;
    }
}
