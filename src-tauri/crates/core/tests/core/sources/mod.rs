mod schedules;
mod webhooks;

use serde_json::json;
use switchboard_api::*;

use crate::support::{Rig, request};

impl Rig {
    /// Oldest first, each whole.
    async fn all_todos(&self) -> Vec<Todo> {
        let page = self.owner(request::<ListTodos>(json!({"limit": 200}))).await;
        let mut todos = Vec::new();
        for listed in page.todos.iter().rev() {
            todos.push(self.owner(request::<GetTodo>(json!({"id": listed.id}))).await);
        }
        todos
    }
}
