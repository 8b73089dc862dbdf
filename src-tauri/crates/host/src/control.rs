//! The owner's socket: one JSON line asks, one answers, and hanging up abandons the request.

use std::io;

use interprocess::local_socket::{
    tokio::{Listener, Stream, prelude::*},
    traits::StreamCommon,
};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use switchboard_api::{Error, ErrorCode, Operation, Result, limits::MIB};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};

use crate::{Home, socket};

/// Raised when an old CLI could misread a new server, or the reverse.
const PROTOCOL: u32 = 1;
/// A text at its limit can grow sixfold as JSON.
const REQUEST_BYTES: u64 = 8 * MIB as u64;

#[derive(Serialize, Deserialize)]
pub struct Request {
    protocol: u32,
    pub operation: String,
    pub input: Box<RawValue>,
}

/// Calls an operation on the server that is running on `home`, as its owner.
pub async fn call<O: Operation>(home: &Home, operation: &O) -> Result<O::Output> {
    let stream = socket::connect(home).await.map_err(|cause| match cause.kind() {
        io::ErrorKind::PermissionDenied => {
            Error::forbidden(format!("{} belongs to another account.", home.path().display()))
        }
        _ => Error::new(
            ErrorCode::NoServer,
            format!(
                "No Switchboard is running on {}. Open the app, or run `switchboard serve`.",
                home.path().display()
            ),
        ),
    })?;
    let mut connection = Connection(BufReader::new(stream));
    let exchange = async {
        let input = serde_json::value::to_raw_value(operation)?;
        // A server that stops reading a request has still said why.
        let _ = connection
            .send(&Request { protocol: PROTOCOL, operation: O::NAME.to_owned(), input })
            .await;
        connection.line(u64::MAX).await
    };
    let answer = exchange.await.map_err(|_: io::Error| {
        Error::unavailable("Switchboard stopped before it answered. Start it and try again.")
    })?;
    serde_json::from_slice::<Result<O::Output>>(&answer).map_err(|_| mismatch())?
}

fn mismatch() -> Error {
    Error::failed(
        "This command and the running Switchboard are different versions. Restart Switchboard.",
    )
}

pub struct ControlListener(Listener);

impl ControlListener {
    pub fn bind(home: &Home) -> Result<Self> {
        socket::listen(home).map(Self).map_err(|cause| {
            Error::failed(format!(
                "The socket in {} cannot be made: {cause}.",
                home.path().display()
            ))
        })
    }

    pub async fn accept(&self) -> io::Result<Connection> {
        Ok(Connection(BufReader::new(self.0.accept().await?)))
    }
}

pub struct Connection(BufReader<Stream>);

impl Connection {
    /// The caller's process id, where the OS tells it.
    pub fn peer(&self) -> Option<u32> {
        let pid = self.0.get_ref().peer_creds().ok()?.pid()?;
        u32::try_from(i64::from(pid)).ok()
    }

    pub async fn request(&mut self) -> Result<Request> {
        let line = self.line(REQUEST_BYTES).await.map_err(|_| {
            Error::new(ErrorCode::TooLarge, "The request is too large. Send at most 1 MiB of text.")
        })?;
        let request = serde_json::from_slice::<Request>(&line).ok();
        request.filter(|request| request.protocol == PROTOCOL).ok_or_else(mismatch)
    }

    /// Ends when the caller hangs up.
    pub async fn abandoned(&mut self) {
        while self.0.read_u8().await.is_ok() {}
    }

    pub async fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(message)?;
        line.push(b'\n');
        self.0.write_all(&line).await
    }

    async fn line(&mut self, limit: u64) -> io::Result<Vec<u8>> {
        let mut line = Vec::new();
        (&mut self.0).take(limit).read_until(b'\n', &mut line).await?;
        if line.ends_with(b"\n") { Ok(line) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
    }
}
