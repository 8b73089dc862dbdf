//! Drives one load shape and checks every answer. It shares the server's cores, so it is one
//! thread on bare sockets. The plan comes as JSON on stdin, and the figures go to stdout.

mod http;
mod redis;

use std::{
    cell::{Cell, RefCell},
    collections::HashSet,
    rc::Rc,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use serde::Deserialize;
use tokio::task::{JoinSet, LocalSet};

#[derive(Deserialize)]
struct Plan {
    address: String,
    /// Absent for Redis.
    http: Option<http::Access>,
    callers: usize,
    /// With none, callers do not wait for a reply.
    agents: usize,
    seconds: f64,
    /// Stops after this many, if that comes first.
    count: Option<u64>,
    queues: Vec<String>,
}

/// One connection to the system under test.
trait Peer: Sized {
    async fn connect(plan: &Plan) -> Result<Self>;
    /// Stores the text and gives its id.
    async fn submit(&mut self, queue: &str, text: &str) -> Result<String>;
    /// Stores the text and gives an agent's reply.
    async fn ask(&mut self, queue: &str, text: &str) -> Result<String>;
    /// Claims and completes, for ever.
    async fn work(&mut self) -> Result<()>;
}

const TEXT_BYTES: usize = 200;
const NUMBER_DIGITS: usize = 12;
const WORDS: [&str; 16] = [
    "review", "this", "diff", "for", "bugs", "and", "explain", "the", "failing", "test", "in",
    "parser", "module", "then", "suggest", "patch",
];

/// Its number, then words in an order that follows from the number.
fn text(number: u64) -> String {
    let mut text = format!("{number:0NUMBER_DIGITS$}");
    let mut state = number;
    while text.len() < TEXT_BYTES {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        text.extend([" ", WORDS[(state >> 60) as usize]]);
    }
    text.truncate(TEXT_BYTES);
    text
}

fn reply_to(text: &str) -> String {
    format!("done {}", &text[..NUMBER_DIGITS])
}

#[derive(Default)]
struct Tally {
    sent: Cell<u64>,
    ids: RefCell<HashSet<String>>,
    latencies: RefCell<Vec<Duration>>,
}

async fn call(mut peer: impl Peer, plan: Rc<Plan>, tally: Rc<Tally>, until: Instant) -> Result<()> {
    while Instant::now() < until && plan.count.is_none_or(|count| tally.sent.get() < count) {
        let number = tally.sent.replace(tally.sent.get() + 1);
        let (queue, text) = (&plan.queues[number as usize % plan.queues.len()], text(number));
        let began = Instant::now();
        if plan.agents == 0 {
            let id = peer.submit(queue, &text).await?;
            ensure!(tally.ids.borrow_mut().insert(id), "an id was given twice");
        } else {
            let reply = peer.ask(queue, &text).await?;
            ensure!(reply == reply_to(&text), "{number} got the reply {reply:?}");
        }
        tally.latencies.borrow_mut().push(began.elapsed());
    }
    Ok(())
}

async fn run<P: Peer + 'static>(plan: Rc<Plan>) -> Result<()> {
    let mut agents = JoinSet::new();
    for _ in 0..plan.agents {
        let mut peer = P::connect(&plan).await?;
        agents.spawn_local(async move { peer.work().await });
    }
    let mut peers = Vec::new();
    for _ in 0..plan.callers {
        peers.push(P::connect(&plan).await?);
    }
    let (tally, began, mut callers) = (Rc::new(Tally::default()), Instant::now(), JoinSet::new());
    for peer in peers {
        callers.spawn_local(call(
            peer,
            plan.clone(),
            tally.clone(),
            began + Duration::from_secs_f64(plan.seconds),
        ));
    }
    while !callers.is_empty() {
        tokio::select! {
            Some(ended) = callers.join_next() => ended??,
            Some(failed) = agents.join_next() => failed??,
        }
    }
    let seconds = began.elapsed().as_secs_f64();
    let mut latencies = tally.latencies.take();
    latencies.sort_unstable();
    let count = latencies.len();
    let [p50, p99, max] =
        [50, 99, 100].map(|percent| latencies[(count - 1) * percent / 100].as_secs_f64() * 1000.0);
    println!(
        "{}",
        serde_json::json!({"count": count, "rate": count as f64 / seconds, "p50": p50, "p99": p99, "max": max})
    );
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let plan: Rc<Plan> = Rc::new(serde_json::from_reader(std::io::stdin())?);
    let local = LocalSet::new();
    match plan.http {
        Some(_) => local.run_until(run::<http::Http>(plan)).await,
        None => local.run_until(run::<redis::Redis>(plan)).await,
    }
}
