//! The check in front of every route: the request is addressed to us, and not by a web page.

use std::{net::IpAddr, sync::Arc};

use axum::{
    Router,
    http::{Request, header, uri::Authority},
    response::Response,
};
use futures_util::{FutureExt, future::Either};
use hyper::body::Incoming;
use switchboard_api::{Error, Result};
use switchboard_core::lan::covers;
use tower_service::Service;
use url::Url;

use super::refusal;

/// What one listener serves, and the names that it answers to.
pub struct Site {
    pub scheme: &'static str,
    pub port: u16,
    /// Hosts besides the loopback names. `None` accepts any, and any `Origin` is then refused.
    pub names: Option<Vec<String>>,
    pub public_url: Option<Url>,
    pub routes: Router,
}

impl Site {
    pub fn loopback(port: u16, public_url: Option<Url>) -> Self {
        Self { scheme: "http", port, names: Some(Vec::new()), public_url, routes: Router::new() }
    }

    pub fn serving(self, routes: Router) -> Arc<Self> {
        Arc::new(Self { routes, ..self })
    }

    pub(super) fn respond(
        &self,
        request: Request<Incoming>,
    ) -> impl Future<Output = Response> + use<> {
        match self.check(&request) {
            Ok(()) => Either::Left(self.routes.clone().call(request).map(|Ok(response)| response)),
            Err(error) => Either::Right(std::future::ready(refusal(&error))),
        }
    }

    fn check(&self, request: &Request<Incoming>) -> Result<()> {
        let mut hosts = request.headers().get_all(header::HOST).iter();
        let host = hosts
            .next()
            .filter(|_| hosts.next().is_none())
            .and_then(|host| Authority::try_from(host.as_bytes()).ok());
        let is_ours =
            |host: &Authority| !host.as_str().contains('@') && self.answers_to(host.host());
        if self.names.is_some()
            && !(host.as_ref().is_some_and(is_ours)
                && request.uri().authority().is_none_or(is_ours))
        {
            return Err(Error::forbidden(
                "This server does not answer to that Host. Use the URL that Switchboard gave you.",
            ));
        }
        let is_own =
            |origin: &str| self.names.is_some() && self.is_own_origin(origin, host.as_ref());
        if request
            .headers()
            .get_all(header::ORIGIN)
            .iter()
            .all(|origin| origin.to_str().is_ok_and(is_own))
        {
            return Ok(());
        }
        Err(Error::forbidden(
            "Requests from web pages are refused. Send this with no Origin header.",
        ))
    }

    fn answers_to(&self, host: &str) -> bool {
        let bare =
            |host: &'_ str| host.trim_start_matches('[').trim_end_matches(']').to_ascii_lowercase();
        let host = bare(host);
        host == "localhost"
            || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
            || self.names.as_ref().is_some_and(|names| covers(names, &host))
            || self
                .public_url
                .as_ref()
                .and_then(Url::host_str)
                .is_some_and(|name| bare(name) == host)
    }

    /// Behind a port forward, our own origin is the one that the request was addressed to.
    fn is_own_origin(&self, origin: &str, host: Option<&Authority>) -> bool {
        let Ok(origin) = Url::parse(origin) else { return false };
        let addressed = host.and_then(|host| Url::parse(&format!("{}://{host}", self.scheme)).ok());
        let direct = origin.scheme() == self.scheme
            && origin.port_or_known_default() == Some(self.port)
            && origin.host_str().is_some_and(|host| self.answers_to(host));
        direct
            || [&addressed, &self.public_url]
                .into_iter()
                .flatten()
                .any(|own| own.origin() == origin.origin())
    }
}
