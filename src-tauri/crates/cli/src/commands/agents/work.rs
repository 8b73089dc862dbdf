//! `work`.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use rmcp::model::CallToolRequestParams;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use switchboard_api::{limits::*, *};
use switchboard_host::{Home, log, signal};
use switchboard_worker::{Desk, Plan, Quit, Tally, Worker};

use super::{link::Link, options::Options};
use crate::{commands::example, exit::Exit, output::Output};

/// On top of any wait that the call asks for.
const ANSWER_SECONDS: u64 = 10;

/// Start a command for each todo of an endpoint, on this or any other machine
///
/// The endpoint's credential comes from SWITCHBOARD_TOKEN. SWITCHBOARD_FINGERPRINT pins a LAN
/// server's certificate. After three failures in a row it exits with 1.
#[derive(clap::Args)]
#[command(after_help = example("switchboard work --url https://desk.local:7374/mcp/builder-7kq2m9xd --preset codex"))]
pub struct Work {
    /// The endpoint's URL
    #[arg(long)]
    url: String,
    /// Wait for one todo, work on it and exit
    #[arg(long)]
    once: bool,
    #[command(flatten)]
    options: Options,
}

impl Work {
    pub async fn run(self, output: Output) -> Result<Exit> {
        let link = Link::new(&self.url, "switchboard work")?;
        let plan = Plan::new(self.options.resolve()?).await?;
        check_verbs(&link).await?;
        let _log = log::init(None);
        let desk = Remote { link, per_day: plan.per_day, cut_off: false.into() };
        let worker = Worker::new(desk, plan, Home::locate()?, Tally::default());

        let (quit, terminated) = (Quit::default(), signal::terminated());
        let Quit { drain, abort } = quit.clone();
        let watched = worker.clone();
        tokio::spawn(async move {
            let broken = async {
                watched.broken().await;
                drain.cancel();
                std::future::pending().await
            };
            tokio::select! {
                () = terminated => {}
                () = broken => {}
            }
            drain.cancel();
            abort.cancel();
            // A second request to stop does not wait. The guards see to the commands.
            signal::terminated().await;
            std::process::exit(Exit::Interrupted as i32);
        });
        tracing::info!("waiting for work");
        if self.once {
            return output.show(&worker.run_once(quit).await?, |_| "");
        }
        worker.clone().run(quit).await?;
        match worker.pause().filter(|pause| pause.until.is_none()) {
            Some(pause) => Err(Error::failed(format!("The worker has stopped. {}", pause.reason))),
            None => output.show(&Done {}, |_| ""),
        }
    }
}

/// A wrong URL, credential or grant is an error now, and not after a command has been paid for.
async fn check_verbs(link: &Link) -> Result<()> {
    let limit = Duration::from_secs(2 * ANSWER_SECONDS);
    let tools = link.request(limit, async |peer| peer.list_all_tools().await).await?;
    let tools = tools.map_err(|refusal| Error::failed(refusal.message))?;
    let mut missing = vec![
        Verb::ClaimNext,
        Verb::Heartbeat,
        Verb::Complete,
        Verb::Fail,
        Verb::Release,
        Verb::GetTodo,
    ];
    missing.retain(|verb| !tools.iter().any(|tool| tool.name == verb.to_string()));
    if missing.is_empty() {
        return Ok(());
    }
    Err(Error::forbidden(format!(
        "A worker needs {}, which this endpoint lacks. Vend one with the default verbs.",
        listed(missing)
    )))
}

struct Remote {
    link: Link,
    per_day: u32,
    /// The last call did not get through.
    cut_off: AtomicBool,
}

#[derive(Deserialize)]
struct Page {
    content: String,
    next_offset: Option<u64>,
}

impl Remote {
    async fn call<T: DeserializeOwned>(
        &self,
        verb: Verb,
        arguments: impl Serialize,
        wait: u64,
    ) -> Result<T> {
        let mut call = CallToolRequestParams::new(verb.to_string());
        call.arguments = serde_json::from_value(json!(arguments)).ok();
        let limit = Duration::from_secs(wait + ANSWER_SECONDS);
        let answer = self.link.request(limit, async |peer| peer.call_tool(call).await).await;
        let outage = answer.as_ref().err().filter(|error| error.is_passing());
        match (self.cut_off.swap(outage.is_some(), Ordering::Relaxed), outage) {
            (false, Some(error)) => tracing::warn!("{error} Trying again until it answers."),
            (true, None) => tracing::info!("the server answers again"),
            _ => {}
        }
        let result = answer?.map_err(|refusal| Error::unavailable(refusal.message))?;
        match result.structured_content {
            Some(content) => serde_json::from_value(content).map_err(unreadable),
            None => {
                let text = result.content.first().and_then(|block| block.as_text());
                let (code, message) =
                    text.and_then(|text| text.text.split_once(": ")).unwrap_or_default();
                Err(Error::new(serde_json::from_value(code.into()).map_err(unreadable)?, message))
            }
        }
    }

    async fn whole_field(&self, id: TodoId, field: &str) -> Result<String> {
        let (mut whole, mut next) = (String::new(), Some(0));
        while let Some(offset) = next {
            let arguments = json!({"id": id, "field": field, "offset": offset});
            let page: Page = self.call(Verb::GetTodo, arguments, 0).await?;
            whole += &page.content;
            next = page.next_offset;
        }
        Ok(whole)
    }
}

fn unreadable(cause: serde_json::Error) -> Error {
    Error::failed(format!(
        "The server's answer cannot be read ({cause}). Use the same version on both machines."
    ))
}

impl Desk for Remote {
    fn now(&self) -> Timestamp {
        jiff::Timestamp::now().into()
    }

    async fn claim(&self, claim: ClaimNext) -> Result<Claimed> {
        let wait = agent_wait(claim.wait_seconds, DEFAULT_CLAIM_WAIT_SECONDS)?;
        self.call(Verb::ClaimNext, claim, wait.as_secs()).await
    }

    async fn restore(&self, todo: &mut Todo) -> Result<()> {
        let Some(cut) = &todo.truncated else { return Ok(()) };
        let mut whole = json!(todo);
        for field in cut {
            let content = self.whole_field(todo.id, field).await?;
            whole[field] = match whole[field] {
                Value::String(_) => content.into(),
                _ => serde_json::from_str(&content).map_err(unreadable)?,
            };
        }
        *todo = serde_json::from_value(whole).map_err(unreadable)?;
        Ok(())
    }

    async fn watch(&self, id: TodoId) -> Result<()> {
        // Naming a short field keeps the answer small.
        let arguments = json!({"id": id, "field": "status", "wait_seconds": MAX_MCP_WAIT_SECONDS});
        self.call::<Page>(Verb::GetTodo, arguments, MAX_MCP_WAIT_SECONDS).await.map(drop)
    }

    async fn heartbeat(&self, heartbeat: Heartbeat) -> Result<Renewed> {
        self.call(Verb::Heartbeat, heartbeat, 0).await
    }

    async fn complete(&self, complete: Complete) -> Result<Run> {
        let upload = if complete.reply.len() > 64 * KIB { BODY_SECONDS } else { 0 };
        self.call(Verb::Complete, complete, upload).await
    }

    async fn fail(&self, fail: Fail) -> Result<Run> {
        self.call(Verb::Fail, fail, 0).await
    }

    async fn release(&self, release: Release) -> Result<()> {
        self.call::<Run>(Verb::Release, release, 0).await.map(drop)
    }

    fn changed(&self, before: &Tally, after: &Tally) {
        let pause = |tally: &Tally| tally.pause(self.per_day, self.now());
        if let (None, Some(pause)) = (pause(before), pause(after)) {
            tracing::warn!(why = ?pause.reason, "claiming no more");
        }
    }
}
