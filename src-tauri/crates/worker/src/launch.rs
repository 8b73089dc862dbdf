//! One run of the command, under its guard.

use std::{process::ExitStatus, time::Duration};

use switchboard_api::{Error, Result, Todo, format_duration, limits::KIB};
use switchboard_host::{Home, variable};
use tokio::{
    io::{AsyncRead, AsyncReadExt},
    process::Command,
    time::{sleep, timeout},
};
use tokio_util::sync::CancellationToken;

use crate::{
    Plan, Quit,
    guard::{self, Guarded},
    prompt::{prompt, unfenced},
    reader::Reader,
    tail::Tail,
};

/// How much of the end of stderr goes into an attempt's error.
const ERROR_BYTES: usize = 2 * KIB;
/// Only a process that got away from the guard can keep the pipes open after it.
const LAST_OUTPUT_TIME: Duration = Duration::from_secs(2);

pub(crate) enum Ending {
    Answered(String),
    Failed(String),
    /// It was stopped on request.
    Stopped,
}

/// Runs the command to its end, and gives what it cost too. Nothing that it started is left.
pub(crate) async fn launch(
    plan: &Plan,
    home: &Home,
    todo: &Todo,
    shown: &Tail,
    Quit { drain, abort: stop }: &Quit,
) -> (Ending, Option<f64>) {
    let mut reader = Reader::new(plan.preset().map(|preset| preset.rules));
    let stderr = Tail::default();
    let answer = match run(plan, home, todo, (&mut reader, &stderr, shown), stop).await {
        Ok(None) => return (Ending::Stopped, reader.cost_usd),
        Ok(Some(status)) if status.success() => reader.answer(),
        // A service manager that is stopping us signals the command as well.
        Ok(Some(status)) if drain.is_cancelled() && status.code() == Some(guard::STOPPED) => {
            return (Ending::Stopped, reader.cost_usd);
        }
        Ok(Some(status)) => Err(Error::failed(match status.code() {
            Some(code) => format!("The command exited with {code}."),
            None => "The command was killed.".to_owned(),
        })),
        Err(error) => Err(error),
    };
    let ending = match answer {
        Ok(answer) if plan.preset.is_some() && todo.schema.is_some() => {
            Ending::Answered(unfenced(&answer).to_owned())
        }
        Ok(answer) => Ending::Answered(answer),
        Err(error) => {
            let parts = [Some(error.message), reader.problem, Some(stderr.last(ERROR_BYTES))];
            let parts = parts.iter().flatten().map(|part| part.trim());
            Ending::Failed(parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n"))
        }
    };
    (ending, reader.cost_usd)
}

/// `None` if it was stopped.
async fn run(
    plan: &Plan,
    home: &Home,
    todo: &Todo,
    (reader, stderr, shown): (&mut Reader, &Tail, &Tail),
    stop: &CancellationToken,
) -> Result<Option<ExitStatus>> {
    plan.check()?;
    let input = match plan.preset() {
        Some(preset) => preset.write_files(home).map(|()| prompt(todo))?,
        None => todo.text.clone().unwrap_or_default(),
    };
    let mut command = guard::command(&plan.command(home))?;
    set_surroundings(&mut command, plan, todo);
    let (mut guarded, out, err) = Guarded::start(command, input.as_bytes()).await?;

    let mut too_long = None;
    let overflowed = CancellationToken::new();
    let reading = async {
        let stdout = each_chunk(out, |bytes| {
            if too_long.is_none() {
                too_long = reader.read(bytes, shown).inspect_err(|_| overflowed.cancel()).err();
            }
        });
        let stderr = each_chunk(err, |bytes| [stderr, shown].iter().for_each(|to| to.push(bytes)));
        tokio::join!(stdout, stderr);
    };
    let running = async {
        let cut_short = tokio::select! {
            biased;
            status = guarded.wait() => return status.map(Some),
            () = stop.cancelled() => Ok(None),
            () = overflowed.cancelled() => Ok(None),
            () = sleep(Duration::from_secs(plan.timeout_seconds)) => Err(Error::failed(format!(
                "The command timed out after {}.",
                format_duration(plan.timeout_seconds)
            ))),
        };
        guarded.stop().await;
        cut_short
    };
    let ended = {
        let (mut reading, mut running) = (std::pin::pin!(reading), std::pin::pin!(running));
        tokio::select! {
            () = &mut reading => running.await,
            ended = &mut running => {
                let _ = timeout(LAST_OUTPUT_TIME, reading).await;
                ended
            }
        }
    };
    reader.end_line(shown);
    too_long.map_or(ended, Err)
}

async fn each_chunk(mut stream: impl AsyncRead + Unpin, mut take: impl FnMut(&[u8])) {
    let mut buffer = vec![0; 64 * KIB];
    while let Ok(count @ 1..) = stream.read(&mut buffer).await {
        take(&buffer[..count]);
    }
}

fn set_surroundings(command: &mut Command, plan: &Plan, todo: &Todo) {
    for (name, _) in std::env::vars_os() {
        let upper = name.to_string_lossy().to_uppercase();
        // The data folder is no credential, and a command that calls `switchboard` needs it.
        if upper.starts_with("SWITCHBOARD_") && upper != "SWITCHBOARD_HOME" {
            command.env_remove(name);
        }
    }
    // An agent's own calls to Switchboard must not carry its credential through a proxy.
    let direct = match variable("no_proxy").or_else(|| variable("NO_PROXY")) {
        Some(everything) if everything == "*" => everything,
        Some(hosts) => format!("{hosts},localhost,127.0.0.1,::1"),
        None => "localhost,127.0.0.1,::1".to_owned(),
    };
    command
        .current_dir(&plan.dir)
        .env("PWD", &plan.dir)
        .env("PATH", &plan.search_path)
        .envs([("no_proxy", &direct), ("NO_PROXY", &direct)])
        .env("SWITCHBOARD_TODO_ID", todo.id.to_string());
}
