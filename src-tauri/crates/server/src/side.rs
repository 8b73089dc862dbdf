//! Listeners besides the main one, which the core opens and closes while the server runs.

use std::{io, sync::Arc, time::Duration};

use futures_util::{FutureExt, future::BoxFuture};
use switchboard_core::lan::Listening;
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::{TcpListener, TcpStream},
    sync::Semaphore,
    task::AbortHandle,
};
use tokio_util::io::InspectReader;

use crate::http::{Connections, Site};

struct Side {
    port: u16,
    accepting: Vec<AbortHandle>,
}

/// Serves the site on at most `most` connections, so that strangers here leave room on loopback.
pub fn serve<S, F>(
    connections: &Connections,
    listeners: Vec<TcpListener>,
    site: Arc<Site>,
    most: usize,
    prepare: impl Fn(TcpStream) -> F + Clone + Send + 'static,
) -> Box<dyn Listening>
where
    S: AsyncRead + AsyncWrite + Unpin + Send + 'static,
    F: Future<Output = io::Result<S>> + Send + 'static,
{
    let room = Arc::new(Semaphore::new(most));
    let admit = move |stream| {
        let admitted = room.clone().try_acquire_owned().map(|place| (place, prepare(stream)));
        async move {
            let (place, prepared) = admitted.map_err(io::Error::other)?;
            // The wrapper only keeps the place for as long as the stream lives.
            Ok(InspectReader::new(prepared.await?, move |_: &[u8]| {
                let _kept = &place;
            }))
        }
    };
    let accepting = listeners
        .into_iter()
        .map(|listener| connections.serve(listener, site.clone(), admit.clone()));
    Box::new(Side { port: site.port, accepting: accepting.collect() })
}

impl Listening for Side {
    fn port(&self) -> u16 {
        self.port
    }

    fn close(self: Box<Self>) -> BoxFuture<'static, ()> {
        let accepting = self.accepting.clone();
        drop(self);
        async move {
            while !accepting.iter().all(AbortHandle::is_finished) {
                tokio::time::sleep(Duration::from_millis(1)).await;
            }
        }
        .boxed()
    }
}

impl Drop for Side {
    fn drop(&mut self) {
        self.accepting.iter().for_each(AbortHandle::abort);
    }
}
