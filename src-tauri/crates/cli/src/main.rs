//! `switchboard`: the command line, and the server without a window.

mod client;
mod commands;
mod exit;
mod files;
mod output;
mod remote;

use std::process::ExitCode;

use clap::Parser;
use switchboard_api::Error;
use switchboard_worker::{guard, programs};

use crate::{commands::Cli, exit::Exit, output::Output};

fn main() -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|first| first == guard::FLAG) {
        guard::main(std::env::args_os().skip(2).collect());
    }
    programs::this_is_the_cli();
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(usage) => return usage_error(&usage).into(),
    };
    let output = Output { json: cli.json };
    let mut builder = if cli.is_long_running() {
        // Half the cores are left to SQLite and the callers. More threads only wake each other.
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let mut builder = tokio::runtime::Builder::new_multi_thread();
        builder.worker_threads((cores / 2).clamp(1, 4));
        builder
    } else {
        tokio::runtime::Builder::new_current_thread()
    };
    let ended =
        builder.enable_all().build().map_err(|cause| Error::failed(cause.to_string())).and_then(
            |runtime| {
                let ended = runtime.block_on(cli.run(output));
                // A read of standard input cannot be cancelled, and must not hold up the exit.
                runtime.shutdown_background();
                ended
            },
        );
    ended.unwrap_or_else(|error| output.fail(&error)).into()
}

fn usage_error(usage: &clap::Error) -> Exit {
    let wants_json = std::env::args_os()
        .take_while(|argument| argument != "--")
        .any(|argument| argument == "--json");
    if !usage.use_stderr() || !wants_json {
        let _ = usage.print();
        return if usage.use_stderr() { Exit::Usage } else { Exit::Done };
    }
    let text = match usage.kind() {
        clap::error::ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            "A subcommand is missing".to_owned()
        }
        _ => usage.to_string(),
    };
    let cause = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
    let cause = cause.split_whitespace().collect::<Vec<_>>().join(" ");
    Output { json: true }.fail(&Error::invalid(format!("{cause}. See --help.")))
}
