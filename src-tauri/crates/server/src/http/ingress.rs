//! `POST /ingress`.

use axum::{
    extract::{Request, State},
    http::{HeaderName, HeaderValue, Method, StatusCode},
    response::Response,
};
use switchboard_api::{
    Action, Answer, Dispatch, Error, ErrorCode, input, limits::INGRESS_BODY_BYTES,
};
use switchboard_core::App;

use super::{answer, bearer, caller::single, json, read_text, wrong_method};

const KEY: HeaderName = HeaderName::from_static("idempotency-key");
const REPLAYED: HeaderName = HeaderName::from_static("idempotent-replayed");

pub async fn submit(State(app): State<App>, request: Request) -> Response {
    if let Some(refusal) = wrong_method(&request, Method::POST) {
        return refusal;
    }
    let caller = if app.ingress_enabled() {
        bearer(&request).and_then(|token| app.authenticate_sender(&token))
    } else {
        Err(Error::new(
            ErrorCode::Disabled,
            "Ingress is disabled because there is no active sender. The owner adds one with `switchboard sender add NAME`.",
        ))
    };
    answer(&app, "/ingress", caller, async |actor| {
        app.permit(actor, Action::Dispatch)?;
        app.check_rate(actor)?;
        let key = single(&request, &KEY).map(|key| key.map(str::to_owned));
        let (head, body) = request.into_parts();
        let message = input::from_json(&read_text(&head.headers, body, INGRESS_BODY_BYTES).await?)?;
        let key =
            key.map_err(|()| Error::invalid("Send at most one Idempotency-Key, as UTF-8 text."))?;
        // The headers share the connection's buffer, which a long wait should not pin.
        drop(head);
        let dispatched = app.call(actor, Dispatch { message, key, parent_id: None }).await?;
        let status = match dispatched.answer {
            Answer::Reply(_) => StatusCode::OK,
            Answer::Receipt(_) => StatusCode::ACCEPTED,
        };
        let mut response = json(status, &dispatched.answer);
        response
            .headers_mut()
            .extend(dispatched.replayed.then(|| (REPLAYED, HeaderValue::from_static("true"))));
        Ok(response)
    })
    .await
}
