//! Logging, to stderr and for the desktop app to a rotated file.

use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
    time::Duration,
};

use file_rotate::{ContentLimit, FileRotate, compression::Compression, suffix::AppendCount};
use switchboard_api::limits::MIB;
use tracing::Level;
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::{filter::Targets, fmt, prelude::*};

use crate::{Home, private, variable};

const FILE_BYTES: usize = 10 * MIB;
const OLD_FILES: usize = 4;
/// Past this many unwritten lines more are dropped: a stalled reader must not stall the server.
const QUEUED_LINES: usize = 8_192;
const GATHER: Duration = Duration::from_millis(10);

/// Writes the last lines when dropped. Keep it until the program ends.
#[must_use]
pub struct LogGuard(#[expect(dead_code, reason = "held only for its drop")] WorkerGuard);

/// `SWITCHBOARD_LOG` sets the filter, such as `debug` or `warn,switchboard_core=info`.
pub fn init(file_in: Option<&Home>) -> LogGuard {
    let wanted = variable("SWITCHBOARD_LOG").map(|filter| filter.parse::<Targets>());
    let (filter, unreadable) = match wanted {
        Some(Ok(filter)) => (filter, None),
        other => (Targets::new().with_default(Level::INFO), other.and_then(Result::err)),
    };
    // Libraries print whole requests at their finer levels, credentials included.
    let ceiling =
        Targets::new().with_default(Level::ERROR).with_target("switchboard", Level::TRACE);
    let sinks = Sinks { file: file_in.and_then(|home| rotated_file(home).ok()) };
    let (writer, guard) = NonBlockingBuilder::default()
        .buffered_lines_limit(QUEUED_LINES)
        .finish(BufWriter::new(sinks));
    let lines = fmt::layer().with_writer(writer).with_ansi(false).with_target(false);
    tracing_subscriber::registry().with(filter).with(ceiling).with(lines).init();
    if let Some(cause) = unreadable {
        tracing::warn!("SWITCHBOARD_LOG is not a filter ({cause}), so the level is info");
    }
    LogGuard(guard)
}

pub fn path(home: &Home) -> PathBuf {
    home.path().join("switchboard.log")
}

fn rotated_file(home: &Home) -> io::Result<FileRotate<AppendCount>> {
    private::create_folder(home.path())?;
    let mut options = std::fs::OpenOptions::new();
    options.read(true).create(true).append(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let limit = ContentLimit::BytesSurpassed(FILE_BYTES);
    Ok(FileRotate::new(
        path(home),
        AppendCount::new(OLD_FILES),
        limit,
        Compression::None,
        Some(options),
    ))
}

struct Sinks {
    file: Option<FileRotate<AppendCount>>,
}

// A closed stderr or a full disk loses lines in that sink only.
impl Write for Sinks {
    fn write(&mut self, lines: &[u8]) -> io::Result<usize> {
        let _ = io::stderr().write_all(lines);
        let _ = self.file.as_mut().map(|file| file.write_all(lines));
        Ok(lines.len())
    }

    // Lines gather during the pause, so a busy server does not wake this thread for each commit.
    fn flush(&mut self) -> io::Result<()> {
        std::thread::sleep(GATHER);
        Ok(())
    }
}
