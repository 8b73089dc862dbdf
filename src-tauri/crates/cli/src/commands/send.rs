//! `send`.

use std::{
    io::{self, BufRead, IsTerminal},
    path::{Path, PathBuf},
    time::Duration,
};

use switchboard_api::*;
use tokio::sync::oneshot;

use super::{
    example,
    follow::{Deadline, RESTART_PATIENCE, follow, persist, print_ending},
    seconds,
};
use crate::{
    client::Caller,
    exit::Exit,
    files,
    output::{self, Output},
};

const SILENT_INPUT: Duration = Duration::from_secs(3);
/// Outlasts a graceful quit and a start, without holding a script for long on a full disk.
const SUBMIT_PATIENCE: Duration = Duration::from_secs(20);

/// Send work, wait, and print the reply
///
/// It sends TEXT, a blank line, and whatever is piped or redirected to it. Ctrl-C stops the run.
/// With SWITCHBOARD_SENDER_TOKEN set it acts as that sender, at SWITCHBOARD_URL if that is set too.
#[derive(clap::Args)]
#[command(after_help = example("git diff | switchboard send --channel review \"find bugs\""))]
pub struct Send {
    /// What the agent should do
    text: Option<String>,
    /// The queue [default: default]
    #[arg(long, alias = "queue", value_name = "QUEUE")]
    channel: Option<String>,
    /// Todos of one thread run in order, and see the earlier turns
    #[arg(long)]
    thread: Option<String>,
    /// Print the run's id and do not wait
    #[arg(long = "async")]
    is_async: bool,
    /// Stop waiting after this long, leaving the run going
    #[arg(long, value_name = "DURATION", value_parser = seconds::<Seconds>)]
    wait: Option<Seconds>,
    /// Fail the todo if nobody has claimed it by then
    #[arg(long, value_name = "DURATION", value_parser = seconds::<Seconds>)]
    expires: Option<Seconds>,
    /// From -100 to 100; higher goes first
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    priority: Option<Priority>,
    /// Sending again with the same key rejoins the same run
    #[arg(long)]
    key: Option<String>,
    /// A JSON Schema that the reply must match
    #[arg(long, value_name = "FILE")]
    schema: Option<PathBuf>,
    /// Do not read standard input
    #[arg(long)]
    no_stdin: bool,
}

impl Send {
    pub async fn run(self, output: Output) -> Result<Exit> {
        let caller = Caller::from_environment().await?;
        let (is_async, wait) = (self.is_async, self.wait);
        let dispatch = self.into_dispatch().await?;
        let deadline = Deadline::after(wait);
        let mut submitted = None;
        let answer = tokio::select! {
            biased;
            _ = tokio::signal::ctrl_c() => return interrupt(&caller, submitted, output).await,
            answer = async {
                let answer = submit(&caller, &dispatch).await?;
                let Answer::Receipt(receipt) = answer else { return Ok(answer) };
                submitted = Some(receipt.run_id);
                receipt.warning.iter().for_each(|warning| output::warn(warning));
                if is_async { Ok(Answer::Receipt(receipt)) } else { await_reply(&caller, &dispatch, receipt, deadline).await }
            } => answer?,
        };
        match &answer {
            Answer::Receipt(_) if is_async => {
                output.show(&answer, |_| submitted.map(|id| id.to_string()).unwrap_or_default())
            }
            Answer::Receipt(Receipt { run_id, .. }) => {
                output::remark(&format!(
                    "{run_id} is still going. Follow it with `switchboard runs wait {run_id}`."
                ));
                output.show(&answer, |_| "").map(|_| Exit::StillGoing)
            }
            Answer::Reply(Reply { reply, run }) => {
                let status = run.map_or(TodoStatus::Completed, |run| run.status);
                if output.json {
                    output.show(&answer, |_| "").map(drop)
                } else {
                    print_ending(status, reply)
                }?;
                Ok(status.into())
            }
        }
    }

    async fn into_dispatch(self) -> Result<Dispatch> {
        let schema = self.schema.as_deref().map(read_schema).transpose()?;
        let piped = if self.no_stdin || io::stdin().is_terminal() {
            String::new()
        } else {
            read_input(self.text.is_some()).await?
        };
        let parts: Vec<_> =
            self.text.into_iter().chain([piped]).filter(|part| !part.is_empty()).collect();
        if parts.is_empty() {
            return Err(Error::invalid(
                "There is nothing to send. Give TEXT, or pipe something in.",
            ));
        }
        let folder = std::env::current_dir()
            .ok()
            .map(|folder| ("cwd".to_owned(), folder.display().to_string()));
        let message = Message {
            text: parts.join("\n\n"),
            channel: self.channel,
            thread: self.thread,
            is_async: Some(true),
            priority: self.priority,
            expires: self.expires,
            schema,
            context: Some(folder.into_iter().collect()),
            literal: Some(true),
            ..Message::default()
        };
        // With a key, a request whose answer was lost can be sent again without making a second todo.
        let key = self
            .key
            .filter(|key| !key.trim().is_empty())
            .unwrap_or_else(|| hex::encode(rand::random::<[u8; 16]>()));
        Ok(Dispatch { message, key: Some(key), parent_id: None })
    }
}

fn read_schema(path: &Path) -> Result<serde_json::Value> {
    let schema = serde_json::from_str(&files::read_text(path)?);
    let unusable = |cause: &dyn std::fmt::Display| {
        Error::invalid(format!("{} is not a JSON Schema: {cause}.", path.display()))
    };
    match schema.map_err(|cause| unusable(&cause))? {
        serde_json::Value::Null => Err(unusable(&"it is null")),
        schema => Ok(schema),
    }
}

/// A parent that leaves standard input open would otherwise look like a hang.
async fn read_input(has_text: bool) -> Result<String> {
    let (speaks, spoke) = oneshot::channel();
    let reading = tokio::task::spawn_blocking(|| {
        let mut input = io::stdin().lock();
        let _ = speaks.send(input.fill_buf().is_ok());
        files::read_all(input, "standard input")
    });
    if has_text && tokio::time::timeout(SILENT_INPUT, spoke).await.is_err() {
        output::remark("Waiting for standard input to end. If nothing is coming, add --no-stdin.");
    }
    reading.await.map_err(|cause| Error::failed(cause.to_string()))?
}

/// With no server at all it fails at once. One that is quitting, or that broke off, gets time.
async fn submit(caller: &Caller, dispatch: &Dispatch) -> Result<Answer> {
    let request = async || caller.dispatch(dispatch.clone()).await;
    match request().await {
        Err(error) if error.code == ErrorCode::Unavailable => {
            persist(SUBMIT_PATIENCE, Deadline::after(None), request).await
        }
        answer => answer,
    }
}

async fn await_reply(
    caller: &Caller,
    dispatch: &Dispatch,
    mut receipt: Receipt,
    deadline: Deadline,
) -> Result<Answer> {
    let id = receipt.run_id.to_string();
    let followed =
        match persist(RESTART_PATIENCE, deadline, async || caller.get(&id, 0).await).await {
            Ok(todo) => follow(caller, todo, deadline).await,
            Err(error) if error.code == ErrorCode::Forbidden => {
                return rejoin(caller, dispatch, receipt, deadline).await;
            }
            Err(error) => Err(error),
        };
    let todo =
        followed.map_err(|error| Error::new(error.code, format!("{error} The run is {id}.")))?;
    if todo.status.has_ended() {
        let reply = todo.status.reply_or_reason(todo.reply.as_deref(), todo.error.as_deref());
        return Ok(Answer::Reply(Reply {
            reply,
            run: Some(Run { id: todo.id, status: todo.status }),
        }));
    }
    receipt.warning = receipt
        .warning
        .or_else(|| Some(Receipt::unclaimed(&todo.queue)))
        .filter(|_| todo.status != TodoStatus::Claimed);
    Ok(Answer::Receipt(receipt))
}

/// A sender that may not read runs waits by sending its key again.
async fn rejoin(
    caller: &Caller,
    dispatch: &Dispatch,
    mut receipt: Receipt,
    deadline: Deadline,
) -> Result<Answer> {
    while !deadline.has_passed() {
        let request = async || {
            let mut again = dispatch.clone();
            (again.message.is_async, again.message.wait) =
                (None, Some(Wait::clamped(deadline.next_wait())));
            caller.dispatch(again).await
        };
        match persist(RESTART_PATIENCE, deadline, request).await {
            Ok(Answer::Receipt(latest)) => receipt = latest,
            Err(error) if error.is_passing() && deadline.has_passed() => {}
            ended => return ended,
        }
    }
    Ok(Answer::Receipt(receipt))
}

async fn interrupt(caller: &Caller, submitted: Option<TodoId>, output: Output) -> Result<Exit> {
    let message = match submitted {
        None => "Interrupted before the server answered. `switchboard runs list` shows whether the todo was made.".to_owned(),
        Some(id) => match caller.stop(&id.to_string(), StopMode::Hard).await {
            Ok(run) => format!("Interrupted: {id} is {}.", run.status),
            Err(error) => format!("Interrupted, but {id} was not stopped. {error}"),
        },
    };
    output.fail(&Error::failed(message));
    Ok(Exit::Interrupted)
}
