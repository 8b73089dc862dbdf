//! Binding both loopback addresses, since `localhost` may mean either.

use std::{
    io,
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
};

use switchboard_api::{Error, Result};
use tokio::net::{TcpListener, TcpSocket};

const BACKLOG: u32 = 4096;
/// How often a free port is picked again because its twin on ::1 was taken.
const PICKS: usize = 16;

/// The listeners and their port. A taken port is `unavailable`.
pub fn bind(port: u16) -> Result<(Vec<TcpListener>, u16)> {
    let mut bound = bind_both(port);
    for _ in 0..PICKS {
        if port == 0 && bound.is_err() {
            bound = bind_both(port);
        }
    }
    bound.map_err(|cause| match cause.kind() {
        io::ErrorKind::AddrInUse => Error::unavailable(format!(
            "Port {port} is already in use. Stop the program that has it, or choose another port."
        )),
        _ => Error::failed(format!("Port {port} cannot be opened: {cause}. Choose another port.")),
    })
}

fn bind_both(port: u16) -> io::Result<(Vec<TcpListener>, u16)> {
    let first = listen((Ipv4Addr::LOCALHOST, port).into())?;
    let port = first.local_addr()?.port();
    match listen((Ipv6Addr::LOCALHOST, port).into()) {
        Ok(second) => Ok((vec![first, second], port)),
        // Whoever has it would receive the credentials of clients that say `localhost`.
        Err(cause) if cause.kind() == io::ErrorKind::AddrInUse => Err(cause),
        Err(_no_ipv6) => Ok((vec![first], port)),
    }
}

pub fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows this option would let a second server take the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}
