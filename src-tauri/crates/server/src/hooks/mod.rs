//! The webhook listener: `POST /hooks/<name>` and nothing else, since a tunnel may lead here.

mod intake;

use axum::{
    Router,
    extract::{Request, State},
    http::{Method, StatusCode},
    response::Response,
    routing::any,
};
use percent_encoding::percent_decode_str;
use switchboard_api::{Error, Result, shorten};
use switchboard_core::{
    App,
    lan::Listening,
    webhook::{self, Received, Verified},
};

use self::intake::{Intake, Room};
use crate::{
    http::{Connections, Site, answer, json, refusal, wrong_method},
    loopback, side,
};

const MOST_CONNECTIONS: usize = 512;

pub struct Door(pub Connections);

impl webhook::Door for Door {
    fn open(&self, app: &App, port: u16) -> Result<Box<dyn Listening>> {
        let (listeners, port) = loopback::bind(port)?;
        let routes = Router::new()
            .route("/hooks/{*name}", any(receive))
            .fallback(async || {
                refusal(&Error::not_found(
                    "There is nothing at this path. Webhooks post to /hooks/<name>.",
                ))
            })
            .with_state((app.clone(), Intake::new()));
        let site = Site { scheme: "http", port, names: None, public_url: None, routes };
        Ok(side::serve(&self.0, listeners, site.into(), MOST_CONNECTIONS, |stream| {
            std::future::ready(Ok(stream))
        }))
    }
}

async fn receive(State((app, intake)): State<(App, Intake)>, request: Request) -> Response {
    if let Some(refusal) = wrong_method(&request, Method::POST) {
        return refusal;
    }
    let path = percent_decode_str(request.uri().path()).decode_utf8_lossy().into_owned();
    let name = path.strip_prefix("/hooks/").unwrap_or_default();
    let verified = verify(&app, &intake, name, request).await;
    let caller = verified.as_ref().map(|(delivery, _)| delivery.actor()).map_err(Error::clone);
    answer(&app, &shorten(&path, 80), caller, async |_| {
        let (delivery, _room) = verified?;
        let received = delivery.deliver(&app).await?;
        let is_new = matches!(received, Received::Queued { .. });
        Ok(json(if is_new { StatusCode::ACCEPTED } else { StatusCode::OK }, &received))
    })
    .await
}

async fn verify(
    app: &App,
    intake: &Intake,
    name: &str,
    request: Request,
) -> Result<(Verified, Room)> {
    let (head, body) = request.into_parts();
    intake::check_declared_size(&body)?;
    let header = |name: &str| {
        let mut values = head.headers.get_all(name).iter();
        let only = values.next().filter(|_| values.next().is_none())?;
        only.to_str().ok().filter(|text| !text.is_empty()).map(str::to_owned)
    };
    let announced = app.announce_delivery(name, &header).await?;
    let (bytes, room) = intake.read(body).await?;
    Ok((announced.verify(bytes).await?, room))
}
