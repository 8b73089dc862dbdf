//! What can happen. Indexes are taken modulo whatever exists when their step is played.

use proptest::{collection::vec, option::weighted, prelude::*, sample::select};

pub const QUEUES: [&str; 2] = ["a", "b"];
/// The cast: three endpoints, three senders and the owner.
pub const ENDPOINTS: usize = 3;
pub const OWNER: usize = 6;

#[derive(Debug, Clone)]
pub struct Post {
    pub queue: &'static str,
    pub thread: Option<&'static str>,
    pub priority: i32,
    pub expires: Option<i64>,
}

/// The todo of a recent lease, or any.
#[derive(Debug, Clone, Copy)]
pub enum Pick {
    Leased(usize),
    Any(usize),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Verb {
    Heartbeat(Option<i64>),
    Complete,
    Fail { retry: bool },
    Release,
}

#[derive(Debug, Clone)]
pub enum Call {
    Post(usize, Post),
    Claim(usize, Pick, i64),
    /// A recent lease, used by its holder or by the given member of the cast.
    Hold(usize, Option<usize>, Verb),
    Stop {
        who: usize,
        todo: Pick,
        hard: bool,
    },
    Retry(usize, Pick),
    Approve(usize, Pick),
    Pause(usize, &'static str, bool),
}

#[derive(Debug, Clone)]
pub enum Step {
    /// These share one commit, so each meets the others' unwritten changes.
    Together(Vec<Call>),
    ClaimNext {
        who: usize,
        queue: Option<&'static str>,
        times: usize,
        ttl: i64,
    },
    Look(usize, Pick),
    Revoke(usize),
    /// Replaces an endpoint where that can be done, and otherwise issues a new credential.
    Renew(usize),
    Pass(i64),
    Jump(i64),
    Restart,
}

fn post() -> impl Strategy<Value = Post> {
    (select(&QUEUES[..]), weighted(0.25, select(&["t", "u"][..])), -2..3, weighted(0.1, 1..90_i64))
        .prop_map(|(queue, thread, priority, expires)| Post { queue, thread, priority, expires })
}

fn pick() -> impl Strategy<Value = Pick> {
    prop_oneof![(0..8_usize).prop_map(Pick::Leased), (0..9999_usize).prop_map(Pick::Any)]
}

fn call() -> impl Strategy<Value = Call> {
    let anyone = || 0..=OWNER;
    let mostly_owner = || prop_oneof![5 => Just(OWNER), 1 => anyone()];
    let verb = prop_oneof![
        weighted(0.5, 1..99_i64).prop_map(Verb::Heartbeat),
        Just(Verb::Complete),
        prop::bool::weighted(0.8).prop_map(|retry| Verb::Fail { retry }),
        Just(Verb::Release),
    ];
    prop_oneof![
        5 => (anyone(), post()).prop_map(|(who, post)| Call::Post(who, post)),
        3 => (0..=ENDPOINTS, pick(), 1..40_i64).prop_map(|(who, todo, ttl)| Call::Claim(who, todo, ttl)),
        9 => (0..6_usize, weighted(0.1, anyone()), verb).prop_map(|(lease, who, verb)| Call::Hold(lease, who, verb)),
        3 => (anyone(), pick(), any::<bool>()).prop_map(|(who, todo, hard)| Call::Stop { who, todo, hard }),
        2 => (mostly_owner(), pick()).prop_map(|(who, todo)| Call::Retry(who, todo)),
        2 => (mostly_owner(), pick()).prop_map(|(who, todo)| Call::Approve(who, todo)),
        1 => (mostly_owner(), select(&QUEUES[..]), prop::bool::weighted(0.3))
            .prop_map(|(who, queue, paused)| Call::Pause(who, queue, paused)),
    ]
}

fn step() -> impl Strategy<Value = Step> {
    let times = prop_oneof![12 => 1..4_usize, 1 => 60..160_usize];
    prop_oneof![
        20 => vec(call(), 1..6).prop_map(Step::Together),
        10 => (0..ENDPOINTS, weighted(0.3, select(&QUEUES[..])), times, 1..40_i64)
            .prop_map(|(who, queue, times, ttl)| Step::ClaimNext { who, queue, times, ttl }),
        3 => (0..=OWNER, pick()).prop_map(|(who, todo)| Step::Look(who, todo)),
        1 => (0..OWNER).prop_map(Step::Revoke),
        3 => (0..OWNER).prop_map(Step::Renew),
        6 => (1..45_i64).prop_map(Step::Pass),
        1 => select(&[-3600, -10, 10, 8 * 3600][..]).prop_map(Step::Jump),
        1 => Just(Step::Restart),
    ]
}

/// Half begin with a backlog that is larger than the part of a queue that the writer keeps in memory.
pub fn history() -> impl Strategy<Value = Vec<Step>> {
    let queued = || (select(&[3, OWNER][..]), post()).prop_map(|(who, post)| Call::Post(who, post));
    let backlog = prop_oneof![vec(queued(), 1..4), vec(queued(), 400..500)];
    (backlog, vec(step(), 1..100))
        .prop_map(|(backlog, steps)| [vec![Step::Together(backlog)], steps].concat())
}
