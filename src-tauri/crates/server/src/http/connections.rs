//! Accepting connections, bounding them, and closing them without losing an answer.

use std::{convert::Infallible, io, pin::pin, sync::Arc, time::Duration};

use futures_util::FutureExt;
use hyper::{server::conn::http1, service::service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use switchboard_api::limits::{CONNECTIONS, HEADER_SECONDS, KIB};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::{TcpListener, TcpStream},
    sync::Semaphore,
    task::AbortHandle,
    time::{sleep, timeout},
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::Site;

pub const ACCEPT_RETRY: Duration = Duration::from_millis(50);
/// Descriptors that connections leave for the store, the logs and launched commands.
const SPARE_DESCRIPTORS: u64 = 256;
/// Also the most that a request's headers can take.
const BUFFER_BYTES: usize = 128 * KIB;
/// Closing on unread bytes resets the connection, and the client would lose our refusal.
const LINGER: Duration = Duration::from_secs(2);
/// By now every wait has been answered, so this is only time to send the answers.
const CLOSE: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Connections {
    tasks: TaskTracker,
    closed: CancellationToken,
    room: Arc<Semaphore>,
}

impl Connections {
    pub fn new() -> Self {
        let descriptors =
            rlimit::increase_nofile_limit(CONNECTIONS + SPARE_DESCRIPTORS).unwrap_or(u64::MAX);
        let room =
            descriptors.saturating_sub(SPARE_DESCRIPTORS).max(descriptors / 2).min(CONNECTIONS);
        Self {
            tasks: TaskTracker::new(),
            closed: CancellationToken::new(),
            room: Semaphore::new(room as usize).into(),
        }
    }

    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.tasks.spawn(task);
    }

    pub async fn until_closed<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        self.closed.run_until_cancelled(work).await
    }

    /// Serves the site on each connection once `prepare` is done with it, which is where TLS goes.
    /// Aborting the handle stops the listener and closes its connections.
    pub fn serve<S, F>(
        &self,
        listener: TcpListener,
        site: Arc<Site>,
        prepare: impl Fn(TcpStream) -> F + Send + 'static,
    ) -> AbortHandle
    where
        S: AsyncRead + AsyncWrite + Unpin + Send + 'static,
        F: Future<Output = io::Result<S>> + Send + 'static,
    {
        let (all, closed) = (self.clone(), self.closed.child_token());
        let accepting = self.tasks.spawn(async move {
            let _close_connections = closed.drop_guard_ref();
            while let Some(accepted) = closed.run_until_cancelled(listener.accept()).await {
                let Ok((stream, _)) = accepted else {
                    sleep(ACCEPT_RETRY).await;
                    continue;
                };
                // Past the limit, the quickest refusal is to hang up.
                let Ok(place) = all.room.clone().try_acquire_owned() else { continue };
                let _ = stream.set_nodelay(true);
                let prepared = timeout(Duration::from_secs(HEADER_SECONDS), prepare(stream));
                let (site, closed) = (site.clone(), closed.child_token());
                all.spawn(async move {
                    if let Ok(Ok(stream)) = prepared.await {
                        converse(stream, &site, &closed).await;
                    }
                    drop(place);
                });
            }
        });
        accepting.abort_handle()
    }

    pub async fn close(&self) {
        self.closed.cancel();
        self.tasks.close();
        let _ = timeout(CLOSE, self.tasks.wait()).await;
    }
}

async fn converse(
    mut stream: impl AsyncRead + AsyncWrite + Unpin,
    site: &Site,
    closed: &CancellationToken,
) {
    {
        let service = service_fn(|request| site.respond(request).map(Ok::<_, Infallible>));
        let mut connection = pin!(
            http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(Duration::from_secs(HEADER_SECONDS))
                .max_buf_size(BUFFER_BYTES)
                .serve_connection(TokioIo::new(&mut stream), service)
        );
        match closed.run_until_cancelled(connection.as_mut()).await {
            Some(Err(error)) if error.is_timeout() => return,
            Some(_) => {}
            None => {
                connection.as_mut().graceful_shutdown();
                let _ = timeout(CLOSE, connection).await;
                return;
            }
        }
    }
    let _ = timeout(LINGER, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await;
}
