//! Requests from the OS to stop.

/// Ends at Ctrl-C or a request to terminate. It listens from the call on, not from the first poll.
#[cfg(unix)]
pub fn terminated() -> impl Future<Output = ()> {
    use tokio::signal::unix::{SignalKind, signal};

    let signals = signal(SignalKind::terminate())
        .and_then(|term| Ok((term, signal(SignalKind::interrupt())?)));
    async move {
        let Ok((mut terminate, mut interrupt)) = signals else {
            return std::future::pending().await;
        };
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    }
}

/// Ends at Ctrl-C or a request to terminate. It listens from the call on, not from the first poll.
#[cfg(windows)]
pub fn terminated() -> impl Future<Output = ()> {
    use tokio::signal::windows::{ctrl_c, ctrl_close, ctrl_shutdown};

    let signals = ctrl_c().and_then(|interrupt| Ok((interrupt, ctrl_close()?, ctrl_shutdown()?)));
    async move {
        let Ok((mut interrupt, mut close, mut shutdown)) = signals else {
            return std::future::pending().await;
        };
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = close.recv() => {}
            _ = shutdown.recv() => {}
        }
    }
}
