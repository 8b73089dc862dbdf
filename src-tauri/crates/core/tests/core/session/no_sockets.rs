//! Listeners are the server's, so the core alone needs these to add a webhook or turn on the LAN.

use std::net::IpAddr;

use futures_util::future::BoxFuture;
use switchboard_api::Result;
use switchboard_core::{
    App,
    lan::{Identity, Listening, Network},
    webhook::Door,
};

pub struct NoSockets;

impl Network for NoSockets {
    fn addresses(&self) -> Vec<IpAddr> {
        Vec::new()
    }

    fn host_name(&self) -> Option<String> {
        None
    }

    fn resolve<'a>(&'a self, _: &'a str) -> BoxFuture<'a, Vec<IpAddr>> {
        Box::pin(async { Vec::new() })
    }

    fn check(&self, _: &Identity) -> Result<()> {
        Ok(())
    }

    fn listen(
        &self,
        app: &App,
        _: &[IpAddr],
        port: u16,
        _: &Identity,
    ) -> Result<Box<dyn Listening>> {
        self.open(app, port)
    }
}

impl Door for NoSockets {
    fn open(&self, _: &App, port: u16) -> Result<Box<dyn Listening>> {
        Ok(Box::new(Port(port)))
    }
}

struct Port(u16);

impl Listening for Port {
    fn port(&self) -> u16 {
        self.0
    }

    fn close(self: Box<Self>) -> BoxFuture<'static, ()> {
        Box::pin(async {})
    }
}
