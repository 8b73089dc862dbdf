//! The `/runs` routes.

use axum::{
    extract::{Path, Request, State, rejection::PathRejection},
    http::{Method, StatusCode},
    response::Response,
};
use serde_json::{Map, Value};
use switchboard_api::{
    Error, GetTodo, ListTodos, Result, StopTodo, input, limits::MAX_WAIT_SECONDS, shorten,
};
use switchboard_core::{App, Handle};

use super::{answer, bearer, json, wrong_method};

type Id = Result<Path<String>, PathRejection>;

pub async fn list(State(app): State<App>, request: Request) -> Response {
    serve::<ListTodos>(&app, request, Method::GET, None, &["queue", "status", "limit", "cursor"])
        .await
}

pub async fn get(State(app): State<App>, id: Id, request: Request) -> Response {
    serve::<GetTodo>(&app, request, Method::GET, Some(id), &["wait"]).await
}

pub async fn stop(State(app): State<App>, id: Id, request: Request) -> Response {
    serve::<StopTodo>(&app, request, Method::POST, Some(id), &["mode"]).await
}

/// Calls the operation with the path's id and the query's parameters as its fields.
async fn serve<O: Handle>(
    app: &App,
    request: Request,
    method: Method,
    id: Option<Id>,
    parameters: &[&str],
) -> Response {
    if let Some(refusal) = wrong_method(&request, method) {
        return refusal;
    }
    let caller = bearer(&request).and_then(|token| app.authenticate_sender(&token));
    let query = request.uri().query().unwrap_or_default().to_owned();
    drop(request);
    answer(app, "/runs", caller, async |actor| {
        app.permit(actor, O::ACTION)?;
        app.check_rate(actor)?;
        let mut fields = fields(&query, parameters)?;
        fields.extend(id.map(|id| ("id".to_owned(), id.map(|id| id.0).unwrap_or_default().into())));
        let operation: O = input::from_fields(Value::Object(fields))?;
        Ok(json(StatusCode::OK, &app.call(actor, operation).await?))
    })
    .await
}

/// An empty parameter is absent. An unknown one is refused, or a misspelt filter would pass unseen.
fn fields(query: &str, known: &[&str]) -> Result<Map<String, Value>> {
    let mut fields = Map::new();
    for (name, text) in
        url::form_urlencoded::parse(query.as_bytes()).filter(|(_, text)| !text.trim().is_empty())
    {
        let value = match (&*name, text.trim().parse::<f64>()) {
            ("wait", Ok(seconds)) if seconds.is_finite() => {
                seconds.min(MAX_WAIT_SECONDS as f64).into()
            }
            ("limit", Ok(limit)) if limit.is_finite() => limit.into(),
            _ => text.trim().to_lowercase().into(),
        };
        if !known.contains(&&*name) || fields.insert(name.to_string(), value).is_some() {
            return Err(Error::invalid(format!(
                "The parameter {:?} is unknown or repeated. This route takes {}.",
                shorten(&name, 40),
                known.join(", ")
            )));
        }
    }
    Ok(fields)
}
