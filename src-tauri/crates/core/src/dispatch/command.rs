//! `/sb` text commands. Each is answered by the operation that its `/runs` route calls.

use switchboard_api::*;

use crate::{Actor, App, Permit, policy::Target};

const HELP: &str = "\
/sb help              this list
/sb ping              make a run that Switchboard itself completes
/sb status            each queue's health and counts (runs:read)
/sb runs list         the latest runs (runs:read)
/sb runs get ID       a run and its reply (runs:own or runs:read)
/sb runs stop ID      stop a run; add `hard` to void its lease at once (runs:own or runs:write)";

/// What follows `/sb`, if this message is a command. Only senders have commands.
pub(super) fn typed<'a>(permit: &Permit, message: &'a Message) -> Option<&'a str> {
    permit.actor().grant()?.sender().filter(|_| message.literal != Some(true))?;
    let words = message.text.trim().strip_prefix("/sb")?;
    (!words.contains(['\n', '\r']) && words.chars().next().is_none_or(char::is_whitespace))
        .then_some(words)
}

/// `None` for `ping`, which makes a run.
pub(super) async fn answer(app: &App, actor: &Actor, words: &str) -> Result<Option<String>> {
    let lowered = words.to_lowercase();
    let stop = async |id: &str, mode| {
        let run = app.call(actor, StopTodo { id: id.to_owned(), mode: Some(mode) }).await?;
        Ok::<_, Error>(format!("{} {}", run.id, run.status))
    };
    Ok(Some(match lowered.split_whitespace().collect::<Vec<_>>()[..] {
        ["ping"] => return Ok(None),
        [] | ["help"] => HELP.to_owned(),
        ["status"] => {
            let permit = app.permit(actor, Action::ListTodos)?;
            let visible = app
                .queue_views()
                .into_iter()
                .filter(|queue| permit.reaches(Target::Queue(&queue.name)));
            let line = |queue: Queue| {
                format!(
                    "{}: {}, {} pending, {} claimed",
                    queue.name, queue.health, queue.pending, queue.claimed
                )
            };
            lines(visible.map(line), "No queues yet.")
        }
        ["runs", "list"] => lines(
            app.call(actor, ListTodos::default()).await?.todos.iter().map(line),
            "No runs yet.",
        ),
        ["runs", "get", id] => {
            let todo = app.call(actor, GetTodo { id: id.to_owned(), wait: None }).await?;
            let ending = todo
                .status
                .has_ended()
                .then(|| todo.status.reply_or_reason(todo.reply.as_deref(), todo.error.as_deref()));
            lines([line(&todo)].into_iter().chain(ending), "")
        }
        ["runs", "stop", id] | ["runs", "stop", id, "soft"] => stop(id, StopMode::Soft).await?,
        ["runs", "stop", id, "hard" | "--hard"] => stop(id, StopMode::Hard).await?,
        _ => {
            return Err(Error::invalid(format!(
                "{:?} is not a command. Send `/sb help` for the list, or set `literal` to send it to an agent.",
                shorten(&format!("/sb{words}"), 60)
            )));
        }
    }))
}

fn line(todo: &Todo) -> String {
    format!("{} {} {} {}", todo.id, todo.status, todo.queue, todo.title)
}

fn lines(lines: impl Iterator<Item = String>, otherwise: &str) -> String {
    lines.reduce(|text, line| text + "\n" + &line).unwrap_or_else(|| otherwise.to_owned())
}
