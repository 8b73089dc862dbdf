//! One todo, sent and answered over HTTP just as a script and an agent would. Its two credentials
//! are never stored or shown, and the todo and its queue are deleted afterwards.

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use switchboard_api::*;

use super::{ok, problem};
use crate::{
    App, Permit,
    grant::{Issue, SenderGrant, Terms, Transient},
    todo,
};

const CHECK: &str = "Round trip";
/// Its sender, its agent and its queue.
const NAME: &str = "switchboard-doctor";
const REPLY: &str = "pong";
const ANSWER_TIME: Duration = Duration::from_secs(10);

pub(super) async fn check(app: &App, permit: Permit) -> Check {
    static TURN: tokio::sync::Mutex<()> = tokio::sync::Mutex::const_new(());
    let (caller, app) = (app, app.clone());
    // A task of its own, so that it tidies up even if the caller hangs up.
    let trip = caller.see_through(async move {
        let _turn = TURN.lock().await;
        let name: Name = NAME.parse()?;
        let took = travel(&app, &permit, &name).await;
        let tidied = tidy(&app, &permit, name).await;
        took.and_then(|took| tidied.map(|()| took))
    });
    match trip.await {
        Ok(took) => ok(
            CHECK,
            format!(
                "A todo went in at /ingress and was answered over MCP in {} ms.",
                took.as_millis()
            ),
        ),
        Err(error) => problem(
            CHECK,
            error.message,
            "Deal with any problem above, and check that no firewall blocks 127.0.0.1.",
        ),
    }
}

async fn travel(app: &App, permit: &Permit, name: &Name) -> Result<Duration> {
    let terms = EndpointTerms { queues: Some(vec![name.clone()]), ..Default::default() };
    let endpoint = Issue::endpoint(name.clone(), terms, false)?;
    let terms = Terms::Sender(SenderGrant {
        channel: Some(name.clone()),
        scopes: vec![Scope::Dispatch, Scope::RunsOwn],
        from_environment: false,
    });
    let sender = Issue { name: name.clone(), terms, lifetime: None, rate: None, succeeds: None };
    let (sender, agent) = app.change(permit, |tx| Ok((tx.lend(sender), tx.lend(endpoint)))).await?;

    let http = reqwest::Client::builder().no_proxy().tls_certs_only([]).timeout(ANSWER_TIME);
    let http = http.build().map_err(|cause| Error::failed(cause.to_string()))?;
    let mcp = app.endpoint_url(agent.grant.endpoint().map_or("", |terms| &terms.slug));
    let tool = async |name: &str, arguments: Value| {
        let params = json!({"name": name, "arguments": arguments});
        let call = json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params});
        let mut answer = send("/mcp", http.post(&mcp).json(&call), &agent).await?;
        let result = answer.pointer_mut("/result/structuredContent").map(Value::take);
        result.ok_or_else(|| Error::failed(format!("The tool {name} failed: {answer}")))
    };

    let began = Instant::now();
    let message = json!({"text": "A test from `switchboard doctor`.", "async": true});
    let posting = http.post(format!("{}/ingress", app.url())).json(&message);
    let id = send("/ingress", posting, &sender).await?["runId"].take();
    let lease_token = tool("claim", json!({"id": id})).await?["lease_token"].take();
    tool("complete", json!({"id": id, "lease_token": lease_token, "reply": REPLY})).await?;
    let reading = http.get(format!("{}/runs/{}", app.url(), id.as_str().unwrap_or_default()));
    if send("/runs", reading, &sender).await?["reply"] != REPLY {
        return Err(Error::failed("The reply did not come back to the sender."));
    }
    Ok(began.elapsed())
}

async fn send(route: &str, request: reqwest::RequestBuilder, caller: &Transient) -> Result<Value> {
    let silent = |cause| Error::failed(format!("{route} did not answer: {cause}."));
    let response = request.bearer_auth(caller.token.expose()).send().await.map_err(silent)?;
    let status = response.status();
    let answer: Value = response.json().await.map_err(silent)?;
    if status.is_success() {
        return Ok(answer);
    }
    let why = answer["message"].as_str().unwrap_or_default();
    Err(Error::failed(format!("{route} answered {status}. {why}")))
}

/// It takes whatever a crash in the middle of an earlier trip left, too.
async fn tidy(app: &App, permit: &Permit, name: Name) -> Result<()> {
    let owner = permit.actor();
    let listed = app.call(owner, ListTodos { queue: Some(name.clone()), ..Default::default() });
    let mut todos = listed.await?.todos;
    todos.retain(|todo| todo.user_id == format!("http:{NAME}"));
    let ids: Vec<_> = todos.iter().map(|todo| todo.id).collect();
    let selection = Selection::Ids(ids.clone());
    app.call(owner, StopTodos { selection, mode: Some(StopMode::Hard) }).await?;
    todo::delete(app, permit, ids, Timestamp(i64::MAX)).await?;
    // It stays if the owner has a use of their own for the name.
    let _ = app.call(owner, RemoveQueue { name }).await;
    Ok(())
}
