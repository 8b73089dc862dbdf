//! Printing: data on stdout, remarks on stderr, and nothing that could drive a terminal.

mod table;
mod text;

use std::io::{self, BufRead, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use serde::Serialize;
use switchboard_api::{Error, Result};
pub use table::{Cell, fields, state, table};
pub use text::{harmless, when};

use crate::exit::Exit;

#[derive(Debug, Clone, Copy)]
pub struct Output {
    pub json: bool,
}

/// Text that is ready for a terminal. Only `table` and `fields` can put colour in it.
pub struct Rendered(String);

impl<T: AsRef<str>> From<T> for Rendered {
    fn from(text: T) -> Self {
        Self(harmless(text.as_ref()))
    }
}

impl Rendered {
    /// With more below it, after a blank line.
    pub fn then(self, more: impl Into<Self>) -> Self {
        Self(format!("{}\n\n{}", self.0.trim_end(), more.into().0))
    }
}

impl Output {
    /// Prints the command's one result, as JSON or as `human` words it.
    pub fn show<T: Serialize, R: Into<Rendered>>(
        self,
        value: &T,
        human: impl FnOnce(&T) -> R,
    ) -> Result<Exit> {
        if self.json {
            let json = serde_json::to_string_pretty(value)
                .map_err(|cause| Error::failed(cause.to_string()))?;
            print(&text::escape_in_json(&json))?;
        } else {
            print(&human(value).into().0)?;
        }
        Ok(Exit::Done)
    }

    /// Prints a list as a table. With no rows, `none` says so on stderr.
    pub fn list<T: Serialize, const N: usize>(
        self,
        items: &[T],
        none: &str,
        header: [&str; N],
        row: impl Fn(&T) -> [Cell; N],
    ) -> Result<Exit> {
        if items.is_empty() && !self.json {
            remark(none);
            return Ok(Exit::Done);
        }
        self.show(&items, |items| table(header, items.iter().map(row)))
    }

    pub fn fail(self, error: &Error) -> Exit {
        if !self.json || self.show(error, |_| "").is_err() {
            labelled(AnsiColor::Red, "error", &error.message);
        }
        error.code.into()
    }
}

/// An agent's reply: harmless on a terminal, and into a pipe unchanged but for a final newline.
pub fn reply(text: &str) -> Result<()> {
    if io::stdout().is_terminal() { print(&harmless(text)) } else { print(text) }
}

pub fn remark(text: &str) {
    let _ = writeln!(io::stderr(), "{}", harmless(text));
}

pub fn warn(text: &str) {
    labelled(AnsiColor::Yellow, "warning", text);
}

fn labelled(colour: AnsiColor, label: &str, text: &str) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", harmless(text));
}

/// Asks on a terminal. With none, `--yes` is the only way to agree.
pub fn confirm(yes: bool, question: &str) -> Result<()> {
    if yes {
        return Ok(());
    }
    if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        return Err(Error::invalid(format!("{question} Add --yes to confirm.")));
    }
    let _ = write!(io::stderr(), "{question} [y/N] ");
    let answer = io::stdin().lock().lines().next().and_then(Result::ok).unwrap_or_default();
    if matches!(answer.trim().to_lowercase().as_str(), "y" | "yes") {
        Ok(())
    } else {
        Err(Error::failed("Nothing was changed."))
    }
}

/// A reader that has had enough, such as `head`, is not an error.
fn print(text: &str) -> Result<()> {
    let end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    let mut stdout = io::stdout().lock();
    match write!(stdout, "{text}{end}").and_then(|()| stdout.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::failed(format!("The output could not be written: {cause}.")))
        }
        _ => Ok(()),
    }
}
