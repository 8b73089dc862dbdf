//! Comparing the model with the rows on disk, read over a connection of the test's own.

use serde_json::json;
use sqlx::{SqlitePool, sqlite::SqliteConnectOptions};
use switchboard_api::{ListQueues, TodoId, TodoStatus};

use super::rules::Model;
use crate::support::Rig;

pub async fn connect(rig: &Rig) -> SqlitePool {
    let options = SqliteConnectOptions::new().filename(rig.home().database()).read_only(true);
    SqlitePool::connect_with(options.row_buffer_size(1024)).await.unwrap()
}

#[derive(Debug, PartialEq, sqlx::FromRow)]
struct Row {
    id: TodoId,
    status: TodoStatus,
    attempt: u32,
    ready: bool,
    stop_requested: bool,
    available_at: Option<i64>,
    expires_at: Option<i64>,
    lease_expires_at: Option<i64>,
}

pub async fn store_agrees(rig: &Rig, pool: &SqlitePool, model: &mut Model) {
    let sql = "SELECT id, status, attempt, stop_requested, available_at, expires_at, lease_expires_at, \
        status = 'pending' AND NOT blocked AND available_at IS NULL AS ready FROM todos ORDER BY id";
    let rows: Vec<Row> = sqlx::query_as(sql).fetch_all(pool).await.unwrap();
    assert_eq!(rows.len(), model.todos.len());
    for (index, row) in rows.iter().enumerate() {
        let todo = &model.todos[index];
        let wakes = todo
            .wakes
            .as_ref()
            .map(|range| row.available_at.unwrap_or_default().clamp(*range.start(), *range.end()));
        let expected = Row {
            id: todo.id.parse().unwrap(),
            status: todo.status,
            attempt: todo.attempt,
            ready: model.is_ready(todo),
            stop_requested: todo.stop_requested,
            available_at: wakes,
            expires_at: todo.expires_at,
            lease_expires_at: todo.lease_until,
        };
        assert_eq!(*row, expected, "{todo:?}");
        model.todos[index].wakes = wakes.map(|at| at..=at);
    }

    for queue in rig.owner(ListQueues {}).await {
        use TodoStatus::*;
        let todos =
            || model.todos.iter().zip(&rows).filter(|(todo, _)| todo.post.queue == &*queue.name);
        let [held, pending, claimed, completed, failed, soft, hard] =
            [Held, Pending, Claimed, Completed, Failed, StoppedSoft, StoppedHard]
                .map(|status| todos().filter(|(_, row)| row.status == status).count() as u64);
        assert_eq!(
            [
                queue.held,
                queue.pending,
                queue.claimed,
                queue.completed,
                queue.failed,
                queue.stopped
            ],
            [held, pending, claimed, completed, failed, soft + hard]
        );
        let sql = "SELECT json_array(held, pending, claimed, completed, failed, stopped_soft, stopped_hard, ready) \
            FROM queues WHERE name = ?";
        let stored: String =
            sqlx::query_scalar(sql).bind(queue.name.as_str()).fetch_one(pool).await.unwrap();
        let ready = todos().filter(|(_, row)| row.ready).count();
        assert_eq!(
            stored,
            json!([held, pending, claimed, completed, failed, soft, hard, ready]).to_string()
        );
    }
}

/// A completed todo has exactly one attempt that completed it, with the first reply that landed.
pub async fn each_has_its_one_reply(pool: &SqlitePool, model: &Model) {
    let sql = "SELECT todo_id, reply FROM attempts WHERE led_to = 'completed' ORDER BY todo_id";
    let recorded: Vec<(TodoId, Option<String>)> =
        sqlx::query_as(sql).fetch_all(pool).await.unwrap();
    let completed = model.todos.iter().filter(|todo| todo.status == TodoStatus::Completed);
    let expected: Vec<_> =
        completed.map(|todo| (todo.id.parse().unwrap(), todo.reply.clone())).collect();
    assert_eq!(recorded, expected);
}
