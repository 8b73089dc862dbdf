//! `runs`.

use switchboard_api::*;

use super::{
    example,
    follow::{Deadline, follow, print_ending},
    one_of, seconds,
};
use crate::{
    client::{Caller, call},
    exit::Exit,
    output::{self, Output, Rendered, fields, state, table, when},
};

/// Read, wait for, stop and retry todos
///
/// The owner can give just the start of an id.
#[derive(clap::Subcommand)]
#[command(after_help = example("switchboard runs list --status failed"))]
pub enum Command {
    /// List todos, newest first
    #[command(after_help = example("switchboard runs list --queue review --search \"null pointer\""))]
    List {
        #[arg(long, alias = "channel")]
        queue: Option<Name>,
        #[arg(long, value_parser = one_of::<TodoStatus>())]
        status: Option<TodoStatus>,
        /// Words that the text or the reply must all contain
        #[arg(long, value_name = "WORDS")]
        search: Option<String>,
        #[arg(long, value_name = "N", default_value = "50")]
        limit: PageSize,
    },
    /// Show a todo, its attempts and its reply
    #[command(after_help = example("switchboard runs get td_06641f2a9c31e0"))]
    Get { id: String },
    /// Wait for a todo to end, and print its reply
    #[command(after_help = example("switchboard runs wait td_06641f2a9c31e0 --wait 10m"))]
    Wait {
        id: String,
        /// Stop waiting after this long
        #[arg(long, alias = "timeout", value_name = "DURATION", value_parser = seconds::<Seconds>)]
        wait: Option<Seconds>,
    },
    /// Stop a todo and what was dispatched under it, or all the unfinished todos of a queue
    #[command(after_help = example("switchboard runs stop --queue review --hard"))]
    Stop {
        #[command(flatten)]
        which: Which,
        /// Void the lease at once, instead of asking the agent to wind up
        #[arg(long)]
        hard: bool,
    },
    /// Give a failed or stopped todo fresh attempts, or all the failed todos of a queue
    ///
    /// What a revoked credential sent is retried only by its id.
    #[command(after_help = example("switchboard runs retry td_06641f2a9c31e0"))]
    Retry(Which),
    /// Let a held todo run, or all the held todos of a queue
    #[command(after_help = example("switchboard runs approve td_06641f2a9c31e0"))]
    Approve(Which),
    /// Delete ended todos, with their texts, replies and audit entries
    #[command(after_help = example("switchboard runs prune --older-than 30d"))]
    Prune {
        /// Those that ended more than this long ago
        #[arg(long, value_name = "DURATION", value_parser = parse_duration)]
        older_than: u64,
    },
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct Which {
    id: Option<String>,
    /// A whole queue, instead of one todo
    #[arg(long)]
    queue: Option<Name>,
}

impl Command {
    pub async fn run(self, output: Output) -> Result<Exit> {
        let caller = Caller::from_environment().await?;
        let is_for_senders = match &self {
            Self::List { search, .. } => search.is_none(),
            Self::Stop { which, .. } => which.queue.is_none(),
            Self::Get { .. } | Self::Wait { .. } => true,
            Self::Retry(_) | Self::Approve(_) | Self::Prune { .. } => false,
        };
        if !is_for_senders {
            caller.require_owner()?;
        }
        let resolve = async |id: Option<String>| caller.resolve(id.unwrap_or_default()).await;
        let counted = |verb: &str, changed: Changed| {
            output.show(&changed, |_| format!("{verb} {}.", counted(changed.count, "todo")))
        };
        let run = match self {
            Self::List { queue, status, search, limit } => {
                return list(
                    &caller,
                    ListTodos { queue, status, search, ..ListTodos::default() },
                    limit.into(),
                    output,
                )
                .await;
            }
            Self::Get { id } => {
                return output.show(&caller.get(&resolve(Some(id)).await?, 0).await?, detail);
            }
            Self::Wait { id, wait } => {
                let todo = caller.get(&resolve(Some(id)).await?, 0).await?;
                return report(&follow(&caller, todo, Deadline::after(wait)).await?, output);
            }
            Self::Prune { older_than } => {
                return counted("Deleted", call(PruneTodos { older_than }).await?);
            }
            Self::Stop { which, hard } => {
                let mode = if hard { StopMode::Hard } else { StopMode::Soft };
                match which.queue.map(Selection::Queue) {
                    Some(selection) => {
                        return counted(
                            "Stopped",
                            call(StopTodos { selection, mode: Some(mode) }).await?,
                        );
                    }
                    None => caller.stop(&resolve(which.id).await?, mode).await?,
                }
            }
            Self::Retry(which) => match which.queue.map(Selection::Queue) {
                Some(selection) => {
                    return counted("Retried", call(RetryTodos { selection }).await?);
                }
                None => call(RetryTodo { id: resolve(which.id).await? }).await?,
            },
            Self::Approve(which) => match which.queue.map(Selection::Queue) {
                Some(selection) => {
                    return counted("Approved", call(ApproveTodos { selection }).await?);
                }
                None => call(ApproveTodo { id: resolve(which.id).await? }).await?,
            },
        };
        // A sender may be able to stop a run and not to read it.
        match caller.get(&run.id.to_string(), 0).await {
            Ok(todo) if todo.stop_requested.is_some() => {
                output.show(&todo, |_| format!("Asked the agent to wind up {}.", run.id))
            }
            Ok(todo) => output.show(&todo, |_| format!("{} is {}.", run.id, run.status)),
            Err(_) => output.show(&run, |_| format!("{} is {}.", run.id, run.status)),
        }
    }
}

async fn list(caller: &Caller, mut request: ListTodos, limit: u64, output: Output) -> Result<Exit> {
    let mut todos = Vec::new();
    loop {
        request.limit = Some(PageSize::clamped(limit - todos.len() as u64));
        let page = caller.list(request.clone()).await?;
        todos.extend(page.todos);
        request.cursor = page.next_cursor;
        if request.cursor.is_none() || todos.len() as u64 >= limit {
            break;
        }
    }
    output.list(
        &todos,
        "No todos match.",
        ["id", "status", "queue", "from", "received", "title"],
        |todo| {
            [
                todo.id.into(),
                state(todo.status),
                (&todo.queue).into(),
                (&todo.user_id).into(),
                when(todo.received_at).into(),
                (&todo.title).into(),
            ]
        },
    )
}

fn report(todo: &Todo, output: Output) -> Result<Exit> {
    if output.json {
        output.show(todo, |_| "")?;
    } else if todo.status.has_ended() {
        print_ending(
            todo.status,
            &todo.status.reply_or_reason(todo.reply.as_deref(), todo.error.as_deref()),
        )?;
    } else {
        output::remark(&format!("{} is still {}.", todo.id, todo.status));
    }
    Ok(todo.status.into())
}

fn detail(todo: &Todo) -> Rendered {
    let facts = [
        ("Id", Some(todo.id.into())),
        ("Status", Some(state(todo.status))),
        ("Queue", Some((&todo.queue).into())),
        ("From", Some((&todo.user_id).into())),
        ("Thread", todo.thread.as_ref().map(Into::into)),
        ("Priority", (todo.priority != 0).then(|| todo.priority.into())),
        ("Parent", todo.parent_id.map(Into::into)),
        ("Received", Some(when(todo.received_at).into())),
        ("Attempt", Some(format!("{} of {}", todo.attempt, todo.max_attempts).into())),
        ("Waits for", todo.blocked_by.map(Into::into)),
        ("Next try", todo.available_at.map(|at| when(at).into())),
        ("Expires", todo.expires_at.map(|at| when(at).into())),
        ("Lease ends", todo.lease_expires_at.map(|at| when(at).into())),
        ("Ended", todo.finished_at.map(|at| when(at).into())),
    ];
    let mut rendered = fields(facts.into_iter().filter_map(|(label, value)| Some((label, value?))));
    let attempts = todo.attempts.as_deref().unwrap_or_default();
    if !attempts.is_empty() {
        let row = |attempt: &Attempt| {
            let outcome =
                attempt.outcome.map_or("working".to_owned(), |outcome| outcome.to_string());
            let cost = attempt.cost_usd.map(|cost| format!("${cost:.4}")).unwrap_or_default();
            let remark = shorten(
                attempt.error.as_deref().or(attempt.note.as_deref()).unwrap_or_default(),
                200,
            );
            [
                attempt.number.into(),
                (&attempt.agent).into(),
                when(attempt.started_at).into(),
                state(outcome),
                cost.into(),
                remark.into(),
            ]
        };
        rendered = rendered.then(table(
            ["attempt", "agent", "started", "outcome", "cost", "note"],
            attempts.iter().map(row),
        ));
    }
    let kept = attempts
        .iter()
        .map(|attempt| (format!("Reply of attempt {}", attempt.number), &attempt.reply));
    let texts = [("Text", &todo.text), ("Error", &todo.error), ("Reply", &todo.reply)]
        .map(|(title, text)| (title.to_owned(), text));
    let sections = texts
        .into_iter()
        .chain(kept)
        .filter_map(|(title, text)| Some(format!("{title}:\n{}", text.as_ref()?)));
    sections.fold(rendered, Rendered::then)
}
