//! The operations that read or steer one todo, and the list.

use std::collections::{HashMap, hash_map::Entry};

use strum::VariantArray;
use switchboard_api::*;

use super::{
    Body, Event, Record, search,
    store::{self, Filter, Listed, Page},
    view,
};
use crate::{Actor, App, Handle, Permit, policy::Target};

impl App {
    /// The todo that a caller named, if its permit reaches it.
    pub(crate) async fn todo(&self, permit: &Permit, id: &str) -> Result<Record> {
        let found = store::record(&self.store.readers, id.parse()?).await?;
        found.filter(|todo| permit.reaches(todo.target())).ok_or_else(|| no_such_todo(id))
    }
}

impl Handle for GetTodo {
    async fn handle(self, app: &App, permit: Permit) -> Result<Todo> {
        let mut todo = app.todo(&permit, &self.id).await?;
        let seconds = self.wait.map_or(0, u64::from);
        if seconds > 0 && !todo.status.has_ended() {
            let id = self.id.clone();
            let watching = app.write(&permit, move |tx| {
                Box::pin(async move {
                    let todo = tx.todo(&id).await?;
                    tx.watch(&todo).await
                })
            });
            app.await_ending(&permit, watching.await?, seconds).await?;
            todo = app.todo(&permit, &self.id).await?;
        }
        view::whole(app, &permit, &todo, None).await
    }
}

impl Handle for ResolveTodo {
    async fn handle(self, app: &App, _: Permit) -> Result<TodoId> {
        let ids = TodoId::starting_with(&self.prefix).ok_or_else(|| no_such_todo(&self.prefix))?;
        match store::ids_within(&app.store.readers, ids).await?[..] {
            [] => Err(no_such_todo(&self.prefix)),
            [id] => Ok(id),
            [one, other, ..] => Err(Error::invalid(format!(
                "{} could be {one}, {other} or more. Give more of the id.",
                self.prefix.trim()
            ))),
        }
    }
}

impl Handle for ListTodos {
    async fn handle(self, app: &App, permit: Permit) -> Result<TodoPage> {
        let limit = self.limit.map_or(limits::DEFAULT_PAGE, u32::from).min(limits::MAX_PAGE);
        let before = match self.cursor.as_deref().filter(|cursor| !cursor.is_empty()) {
            None => TodoId(i64::MAX),
            Some(cursor) => cursor.parse().map_err(|_| {
                Error::invalid("`cursor` is not usable: pass the last page's `next_cursor`.")
            })?,
        };
        // One more than the page tells whether there is another.
        let mut listed = find(app, &permit, &self, Page { before, limit: limit + 1 }).await?;
        let more = listed.len() > limit as usize;
        listed.truncate(limit as usize);
        let mut todos = Vec::with_capacity(listed.len());
        let mut firsts = HashMap::new();
        for Listed { todo, title } in listed {
            let blocked_by = match firsts.entry((todo.queue.clone(), todo.thread.clone())) {
                _ if !todo.blocked => None,
                Entry::Occupied(first) => *first.get(),
                Entry::Vacant(first) => {
                    *first.insert(store::first_in_line(&app.store.readers, &todo).await?)
                }
            };
            todos.push(Todo { blocked_by, ..view::brief(&todo, title, &permit) });
        }
        let next_cursor = todos.last().filter(|_| more).map(|last| last.id.to_string());
        Ok(TodoPage { todos, next_cursor })
    }
}

async fn find(app: &App, permit: &Permit, list: &ListTodos, page: Page) -> Result<Vec<Listed>> {
    // An agent is told that a queue is outside its grant. To a sender, it merely holds no runs.
    if let (Some(queue), Actor::Bearer(grant)) = (&list.queue, permit.actor())
        && grant.endpoint().is_some()
    {
        permit.check_queue(queue)?;
    }
    let mut queues = app.queues.all();
    queues.retain(|queue| {
        list.queue.as_ref().is_none_or(|name| *name == queue.name)
            && permit.reaches(Target::Queue(&queue.name))
    });
    let unlimited = matches!(permit.actor(), Actor::Owner(_)) && list.queue.is_none();
    let pool = &app.store.readers;
    if let Some(words) = list.search.as_deref().filter(|words| !words.trim().is_empty()) {
        let queues = (!unlimited).then(|| queues.into_iter().map(|queue| queue.name).collect());
        return search::find(app, words, Filter { queues, status: list.status }, page).await;
    }
    match (&list.thread, &queues[..]) {
        (Some(_), _) if list.queue.is_none() => {
            Err(Error::invalid("A thread belongs to a queue. Name that too."))
        }
        (Some(thread), [queue]) => {
            store::in_thread(pool, (&queue.name, thread), list.status, page).await
        }
        _ if unlimited && list.status.is_none() => store::newest(pool, page).await,
        _ => {
            let statuses = list.status.as_ref().map_or(TodoStatus::VARIANTS, std::slice::from_ref);
            let mut pairs = Vec::new();
            for mut queue in queues {
                for &status in statuses {
                    if *queue.count(status) > 0 {
                        pairs.push((queue.name.clone(), status));
                    }
                }
            }
            store::newest_of(pool, pairs, page).await
        }
    }
}

impl Handle for StopTodo {
    async fn handle(self, app: &App, permit: Permit) -> Result<Run> {
        app.write(&permit, move |tx| {
            Box::pin(async move {
                let todo = tx.todo(&self.id).await?;
                Ok(tx.stop(todo, self.mode.unwrap_or_default()).await?.run())
            })
        })
        .await
    }
}

impl Handle for RetryTodo {
    async fn handle(self, app: &App, permit: Permit) -> Result<Run> {
        steer(app, &permit, self.id, Event::Retry, "a failed or stopped todo can be retried").await
    }
}

impl Handle for ApproveTodo {
    async fn handle(self, app: &App, permit: Permit) -> Result<Run> {
        steer(app, &permit, self.id, Event::Approve, "a held todo can be approved").await
    }

    async fn propose(&self, app: &App) -> Result<Proposal> {
        let (todo, body) = with_body(app, self.id.parse()?).await?;
        Ok(Proposal::new("Let a held todo run")
            .term("Todo", todo.id)
            .term("From", &todo.user_id)
            .term("Queue", &todo.queue)
            .term("Text", shorten(&body.text, 2_000)))
    }
}

pub(super) async fn with_body(app: &App, id: TodoId) -> Result<(Record, Body)> {
    let pool = &app.store.readers;
    store::record(pool, id).await?.zip(store::body(pool, id).await?).ok_or_else(|| no_such_todo(id))
}

async fn steer(
    app: &App,
    permit: &Permit,
    id: String,
    event: Event,
    rule: &'static str,
) -> Result<Run> {
    app.write(permit, move |tx| {
        Box::pin(async move {
            let todo = tx.todo(&id).await?;
            if !todo.accepts(&event) {
                return Err(Error::conflict(format!(
                    "{} is {}, and only {rule}.",
                    todo.id, todo.status
                )));
            }
            Ok(tx.apply(todo, event).await?.run())
        })
    })
    .await
}
