//! Storing a draft: its idempotency key, its family and its queue's limits.

use switchboard_api::{limits::*, *};

use super::Draft;
use crate::{
    db::Tx,
    todo::{Event, Record, store},
};

impl Tx {
    /// The todo, and whether the draft's key named one that already existed.
    pub async fn enqueue(&mut self, draft: Draft) -> Result<(Record, bool)> {
        if let Some(existing) = self.rejoin(&draft).await? {
            return Ok((existing, true));
        }
        let parent = self.parent(draft.parent_id.as_deref()).await?;
        self.queues.check_room([&draft.queue])?;
        let mut queue = self.queues.get_or_new(&draft.queue);
        let status = if draft.held { TodoStatus::Held } else { TodoStatus::Pending };
        let limit = queue.max_pending;
        if limit > 0 && *queue.count(status) >= limit && !draft.is_ping {
            return Err(Error::new(
                ErrorCode::QueueFull,
                format!(
                    "The queue {} is at its limit of {limit} {status} todos. Try again when some are done.",
                    queue.name
                ),
            ));
        }
        let id = self.next_id();
        let todo = Record {
            id: TodoId(id),
            queue: queue.name,
            user_id: self.actor.clone(),
            thread: draft.thread,
            priority: draft.priority,
            received_at: self.now,
            has_schema: draft.body.schema.is_some(),
            parent_id: parent.as_ref().map(|parent| parent.id),
            root_id: parent.as_ref().map(Record::family),
            depth: parent.as_ref().map_or(1, |parent| parent.depth + 1),
            status,
            submitter: self.permit.actor().grant().map(|grant| grant.lineage),
            has_children: false,
            position: id,
            blocked: false,
            attempt: 0,
            max_attempts: queue.max_attempts,
            releases: 0,
            claims: 0,
            stop_requested: false,
            available_at: None,
            expires_at: draft.expires.map(|seconds| self.now.after_seconds(seconds.into())),
            finished_at: None,
            error: None,
            agent: None,
            holder: None,
            lease_digest: None,
            lease_seconds: 0,
            lease_expires_at: None,
            body: None,
        };
        if let Some(parent) = parent {
            self.apply(parent, Event::Branch).await?;
        }
        let todo = if draft.is_ping { todo } else { self.in_line(todo).await? };
        Ok((self.insert(todo, draft.body), false))
    }

    async fn rejoin(&mut self, draft: &Draft) -> Result<Option<Record>> {
        let Some(key) = &draft.body.key else { return Ok(None) };
        let found = match self.board.unwritten_with_key(key) {
            None => store::by_key(self.sql_behind(), key).await?,
            unwritten => unwritten,
        };
        let Some((id, fingerprint)) = found else { return Ok(None) };
        let now = self.now;
        let still_good =
            |todo: &Record| todo.finished_at.is_none_or(|at| now < at.after_seconds(KEY_SECONDS));
        match self.find(id).await?.filter(still_good) {
            Some(_) if fingerprint != draft.body.fingerprint => Err(Error::conflict(
                "This idempotency key was already used with different fields. Repeat the first request exactly, or use a new key.",
            )),
            existing => Ok(existing),
        }
    }

    /// An agent at work must say for which todo, or it could fan out for ever and outlive a stop.
    async fn parent(&mut self, named: Option<&str>) -> Result<Option<Record>> {
        let endpoint =
            self.permit.actor().grant().filter(|grant| grant.endpoint().is_some()).cloned();
        let holding = endpoint.as_ref().map_or_else(Vec::new, |endpoint| {
            self.claimed_where(|todo| todo.holder == Some(endpoint.id))
        });
        let id = named.map(str::parse::<TodoId>).transpose();
        if let Some(held) = holding.first()
            && !matches!(id, Ok(Some(id)) if holding.contains(&id))
        {
            return Err(Error::invalid(format!(
                "You hold a lease, so `parent_id` must name the todo that this is for, such as {held}."
            )));
        }
        let Some(id) = id? else { return Ok(None) };
        let parent = self.find(id).await?.filter(|todo| self.permit.can_branch_from(todo.target()));
        let parent = parent.ok_or_else(|| no_such_todo(id))?;
        if parent.stop_requested
            || matches!(parent.status, TodoStatus::StoppedSoft | TodoStatus::StoppedHard)
        {
            return Err(Error::conflict(format!(
                "{id} has been stopped, so nothing more can be dispatched for it."
            )));
        }
        let size = store::family(self.sql().await?, parent.family()).await?.len() as u32 + 1;
        if parent.depth >= FAMILY_DEPTH || size >= FAMILY_SIZE {
            return Err(Error::invalid(format!(
                "A family of todos is at most {FAMILY_DEPTH} deep and {FAMILY_SIZE} large, and this would pass that. Do the rest yourself."
            )));
        }
        Ok(Some(parent))
    }
}
