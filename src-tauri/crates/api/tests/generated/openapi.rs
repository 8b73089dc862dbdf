//! The OpenAPI document of the HTTP routes, from the types that they read and write.

use schemars::{JsonSchema, SchemaGenerator, generate::SchemaSettings};
use serde_json::{Value, json};
use switchboard_api::{limits::*, *};

struct Document(SchemaGenerator);

impl Document {
    fn schema<T: JsonSchema>(&mut self) -> Value {
        self.0.subschema_for::<T>().to_value()
    }

    fn body<T: JsonSchema>(&mut self, description: &str) -> Value {
        json!({"description": description, "content": {"application/json": {"schema": self.schema::<T>()}}})
    }

    fn parameter<T: JsonSchema>(&mut self, place: &str, name: &str, description: &str) -> Value {
        json!({"name": name, "in": place, "required": place == "path", "description": description, "schema": self.schema::<T>()})
    }

    /// Adds the refusals that every route with a credential can give.
    fn responses(&mut self, mut own: Value) -> Value {
        for (status, when) in [
            ("400", "`invalid`: the message names the field and the rule."),
            ("401", "`unauthorized`: the token is missing, unknown, revoked or expired."),
            (
                "403",
                "`forbidden`: no scope of the token opens this, or the Host or Origin is foreign.",
            ),
            ("404", "`not_found`: no such run is within the token's reach."),
            ("429", "`rate_limited` or `queue_full`. See Retry-After."),
            (
                "503",
                "`unavailable` (see Retry-After) or, on /ingress, `disabled`: there is no active sender.",
            ),
        ] {
            own[status] = self.body::<Error>(when);
        }
        own
    }
}

#[test]
fn the_openapi_document_is_current() {
    let settings = SchemaSettings::draft2020_12()
        .with(|settings| settings.definitions_path = "/components/schemas".into());
    let mut doc = Document(settings.into_generator());
    let id = doc.parameter::<TodoId>("path", "id", "The run's id.");
    let follow = |id: &str| {
        json!({
            "get": {"operationId": "getRun", "parameters": {"id": format!("$response.body#/{id}")}},
            "stop": {"operationId": "stopRun", "parameters": {"id": format!("$response.body#/{id}")}},
        })
    };
    let mut submitted = json!({
        "200": doc.body::<Reply>("The run has ended, or a text command was answered."),
        "202": doc.body::<Receipt>("The todo is on disk, and the caller asked not to wait or the wait ran out."),
        "408": doc.body::<Error>("`timeout`: the body did not arrive in time."),
        "409": doc.body::<Error>("`conflict`: the key was used with other fields."),
        "413": doc.body::<Error>("`too_large`: the body is over 1 MiB."),
    });
    submitted["202"]["links"] = follow("runId");
    let mut message = doc.body::<Message>("Read as JSON whatever its Content-Type says.");
    message["required"] = true.into();
    let page = json!({"200": doc.body::<TodoPage>("Newest first, without the long fields.")});
    let todo = json!({"200": doc.body::<Todo>("The run, whole.")});
    let stopped = json!({"200": doc.body::<Run>("The run as it now stands. One that had ended is unchanged.")});
    let paths = json!({
        "/healthz": {"get": {
            "operationId": "health",
            "summary": "Check that the server is up",
            "security": [],
            "responses": {"200": {"description": "ok", "content": {"text/plain": {"schema": {"type": "string"}}}}},
        }},
        "/ingress": {"post": {
            "operationId": "submit",
            "summary": "Send work, and wait for the reply (scope: dispatch)",
            "parameters": [doc.parameter::<String>("header", "Idempotency-Key", "The same key and fields rejoin the same run.")],
            "requestBody": message,
            "responses": doc.responses(submitted),
        }},
        "/runs": {"get": {
            "operationId": "listRuns",
            "summary": "List runs (scope: runs:read)",
            "parameters": [
                doc.parameter::<Name>("query", "queue", "Only this queue."),
                doc.parameter::<TodoStatus>("query", "status", "Only this status."),
                doc.parameter::<PageSize>("query", "limit", &format!("{DEFAULT_PAGE} by default; more than {MAX_PAGE} means {MAX_PAGE}.")),
                doc.parameter::<String>("query", "cursor", "The last page's `next_cursor`."),
            ],
            "responses": doc.responses(page),
        }},
        "/runs/{id}": {"get": {
            "operationId": "getRun",
            "summary": "Read a run (scope: runs:own or runs:read)",
            "parameters": [id, doc.parameter::<u32>("query", "wait", &format!("Seconds to wait for it to end; more than {MAX_WAIT_SECONDS} means {MAX_WAIT_SECONDS}."))],
            "responses": doc.responses(todo),
        }},
        "/runs/{id}/stop": {"post": {
            "operationId": "stopRun",
            "summary": "Stop a run and what was dispatched under it (scope: runs:own or runs:write)",
            "parameters": [id, doc.parameter::<StopMode>("query", "mode", "Soft by default.")],
            "responses": doc.responses(stopped),
        }},
    });
    let document = json!({
        "openapi": "3.1.0",
        "info": {"title": "Switchboard", "version": env!("CARGO_PKG_VERSION"), "description": "The routes that scripts call."},
        "servers": [{"url": format!("http://127.0.0.1:{DEFAULT_PORT}")}],
        "security": [{"sender": []}],
        "paths": paths,
        "components": {
            "securitySchemes": {"sender": {"type": "http", "scheme": "bearer", "description": "A sender's token."}},
            "schemas": doc.0.take_definitions(true),
        },
    });
    crate::assert_current("docs/openapi.json", &format!("{document:#}\n"));
}
