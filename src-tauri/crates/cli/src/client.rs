//! Reaching the server: as the owner over the socket, or as a sender over HTTP.

use std::time::Duration;

use reqwest::{Method, RequestBuilder};
use serde::de::DeserializeOwned;
use switchboard_api::*;
use switchboard_host::{Home, control, variable};
use url::Url;

use crate::{output, remote};

/// On top of any wait that the request asks for.
const ANSWER_TIME: Duration = Duration::from_secs(30);
/// A command that is answered sooner than this was not waiting for anyone.
const APPROVAL_HINT_AFTER: Duration = Duration::from_secs(1);

/// Calls an operation as the owner.
pub async fn call<O: Operation>(operation: O) -> Result<O::Output> {
    let home = Home::locate()?;
    let hint = async {
        tokio::time::sleep(APPROVAL_HINT_AFTER).await;
        if O::ACTION.needs_approval()
            && control::call(&home, &GetStatus {}).await.is_ok_and(|status| status.approvals)
        {
            output::remark("Waiting for your approval in the Switchboard window…");
        }
        std::future::pending().await
    };
    tokio::select! {
        answer = control::call(&home, &operation) => answer,
        never = hint => never,
    }
}

/// Whom `send` and `runs` act as.
pub enum Caller {
    Owner,
    Sender(Http),
}

pub struct Http {
    client: reqwest::Client,
    base: Url,
    token: Secret,
}

impl Caller {
    pub async fn from_environment() -> Result<Self> {
        const TOKEN: &str = "SWITCHBOARD_SENDER_TOKEN";
        let url = variable("SWITCHBOARD_URL");
        let Some(token) = variable(TOKEN) else {
            // An empty token is a script's secret that went missing, not a wish to be the owner.
            if url.is_none() && std::env::var_os(TOKEN).is_none() {
                return Ok(Self::Owner);
            }
            return Err(Error::invalid(format!(
                "Set {TOKEN} to a sender's token, or unset it and SWITCHBOARD_URL to act as the owner."
            )));
        };
        let base = remote::parse_url(&match url {
            // As `sender add` prints it, too.
            Some(url) => url.trim_end_matches("/ingress").to_owned(),
            None => call(GetStatus {}).await?.url,
        })?;
        Ok(Self::Sender(Http { client: remote::client(&base)?, base, token: token.into() }))
    }

    pub async fn dispatch(&self, dispatch: Dispatch) -> Result<Answer> {
        let Self::Sender(http) = self else { return Ok(call(dispatch).await?.answer) };
        let mut request =
            http.request(Method::POST, &["ingress"], dispatch.message.wait.map_or(0, u64::from));
        if let Some(key) = &dispatch.key {
            request = request.header("Idempotency-Key", key.as_bytes());
        }
        http.answer(request.json(&dispatch.message)).await
    }

    pub async fn get(&self, id: &str, wait: u64) -> Result<Todo> {
        match self {
            Self::Owner => {
                call(GetTodo { id: id.to_owned(), wait: Some(input::Whole::clamped(wait)) }).await
            }
            Self::Sender(http) => {
                http.answer(http.request(Method::GET, &["runs", id], wait).query(&[("wait", wait)]))
                    .await
            }
        }
    }

    pub async fn list(&self, list: ListTodos) -> Result<TodoPage> {
        match self {
            Self::Owner => call(list).await,
            Self::Sender(http) => {
                http.answer(http.request(Method::GET, &["runs"], 0).query(&list)).await
            }
        }
    }

    pub async fn stop(&self, id: &str, mode: StopMode) -> Result<Run> {
        match self {
            Self::Owner => call(StopTodo { id: id.to_owned(), mode: Some(mode) }).await,
            Self::Sender(http) => {
                http.answer(
                    http.request(Method::POST, &["runs", id, "stop"], 0).query(&[("mode", mode)]),
                )
                .await
            }
        }
    }

    /// The owner may give just the start of an id.
    pub async fn resolve(&self, typed: String) -> Result<String> {
        match self {
            Self::Owner if typed.parse::<TodoId>().is_err() => {
                Ok(call(ResolveTodo { prefix: typed }).await?.to_string())
            }
            _ => Ok(typed),
        }
    }

    /// A sender's token must never turn into the owner's authority unasked.
    pub fn require_owner(&self) -> Result<()> {
        match self {
            Self::Owner => Ok(()),
            Self::Sender(_) => Err(Error::forbidden(
                "Only the owner can do that. Unset SWITCHBOARD_SENDER_TOKEN to act as the owner.",
            )),
        }
    }
}

impl Http {
    fn request(&self, method: Method, path: &[&str], wait: u64) -> RequestBuilder {
        let mut url = self.base.clone();
        if let Ok(mut segments) = url.path_segments_mut() {
            segments.pop_if_empty().extend(path);
        }
        self.client
            .request(method, url)
            .bearer_auth(self.token.expose())
            .timeout(Duration::from_secs(wait) + ANSWER_TIME)
    }

    async fn answer<T: DeserializeOwned>(&self, request: RequestBuilder) -> Result<T> {
        let unreachable = |cause| remote::explain(&self.base, &cause);
        let response = request.send().await.map_err(unreachable)?;
        let status = response.status();
        let body = response.bytes().await.map_err(unreachable)?;
        let answer = if status.is_success() {
            serde_json::from_slice(&body).map(Ok)
        } else {
            serde_json::from_slice(&body).map(Err)
        };
        answer.unwrap_or_else(|_| {
            // A proxy answers like this while the server behind it restarts.
            let code =
                if status.is_server_error() { ErrorCode::Unavailable } else { ErrorCode::Failed };
            Err(Error::new(
                code,
                format!(
                    "{} answered {status}, and not as Switchboard does. Check SWITCHBOARD_URL.",
                    self.base
                ),
            ))
        })
    }
}
