//! A running core: what it holds, how it opens and how it quits.

use std::{
    ops::Deref,
    sync::{Arc, OnceLock},
    time::Duration,
};

use switchboard_api::{Result, Secret, Timestamp, Topic, limits::DRAIN_SECONDS};
use switchboard_host::{Home, HomeLock, secrets::Secrets};
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use tracing::Instrument;

use crate::{
    Clock, approval::Approvals, db::Store, events::Events, grant, lan, launcher, maintenance,
    queue, refusal::Refusals, schedule, session, webhook, work,
};

pub struct Config {
    pub home: Home,
    pub clock: Arc<dyn Clock>,
    /// There is a window, so the CLI needs its approval to grant power.
    pub approvals: bool,
    /// The value of `SWITCHBOARD_INGRESS_TOKENS`.
    pub ingress_tokens: Option<Secret>,
    /// What a receipt's `runUrl` begins with.
    pub public_base_url: Option<String>,
}

#[derive(Clone)]
pub struct App(Arc<Shared>);

pub struct Shared {
    pub(crate) config: Config,
    pub(crate) store: Store,
    pub(crate) secrets: Secrets,
    pub(crate) queues: queue::Published,
    pub(crate) grants: grant::Directory,
    /// Read-locked by each revocation that is under way.
    pub(crate) revoking: tokio::sync::RwLock<()>,
    pub(crate) events: Events,
    pub(crate) bells: work::Bells,
    pub(crate) approvals: Approvals,
    pub(crate) refusals: Refusals,
    pub(crate) session: session::State,
    pub(crate) launchers: launcher::State,
    pub(crate) schedules: schedule::State,
    pub(crate) webhooks: webhook::State,
    pub(crate) lan: lan::State,
    /// Quitting has begun: no new work comes in or goes out.
    pub(crate) draining: CancellationToken,
    /// Holders have had their time: every wait is answered and every background task ends.
    pub(crate) closing: CancellationToken,
    /// Background tasks. Each ends at `closing`, and the store stays open until all have.
    pub(crate) tasks: TaskTracker,
    url: OnceLock<String>,
    lock: parking_lot::Mutex<Option<HomeLock>>,
}

impl Deref for App {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        &self.0
    }
}

impl App {
    /// Takes the data folder and opens its store. Nothing runs by itself until [`App::start`].
    pub async fn open(config: Config) -> Result<Self> {
        let lock = config.home.lock()?;
        let (store, writer) = Store::open(&config.home).await?;
        let app = Self(Arc::new(Shared {
            secrets: Secrets::new(&config.home),
            config,
            store,
            queues: Default::default(),
            grants: Default::default(),
            revoking: Default::default(),
            events: Default::default(),
            bells: Default::default(),
            approvals: Default::default(),
            refusals: Default::default(),
            session: Default::default(),
            launchers: Default::default(),
            schedules: Default::default(),
            webhooks: Default::default(),
            lan: Default::default(),
            draining: CancellationToken::new(),
            closing: CancellationToken::new(),
            tasks: TaskTracker::new(),
            url: OnceLock::new(),
            lock: Some(lock).into(),
        }));
        session::load(&app).await?;
        grant::load(&app).await?;
        writer.start(&app).await?;
        grant::adopt_environment(&app).await?;
        Ok(app)
    }

    /// Starts upkeep, launchers and schedules, once the server is listening at `url`.
    pub async fn start(&self, url: String) -> Result<()> {
        self.url.get_or_init(|| url);
        self.tasks.spawn(maintenance::run(self.clone()));
        launcher::start(self).await?;
        schedule::start(self).await
    }

    /// Refuses new work, gives holders a little time to finish, then answers every wait.
    pub async fn drain(&self) {
        self.draining.cancel();
        self.announce(Topic::Queues);
        let mut changes = self.changes();
        let finished = async {
            // A claim that was being written as the drain began counts too.
            let _ = self.pass_through_writer().await;
            while self.queues.all().iter().any(|queue| queue.claimed > 0) {
                changes.next().await;
            }
        };
        let _ = tokio::time::timeout(Duration::from_secs(DRAIN_SECONDS), finished).await;
        self.closing.cancel();
    }

    /// Ends background work, closes the store and frees the data folder.
    pub async fn close(&self) {
        self.draining.cancel();
        self.closing.cancel();
        self.tasks.close();
        self.tasks.wait().await;
        // A last chance for a revocation that could not be saved.
        let _ = grant::settle_overdue(self).await;
        let _ = grant::save_usage(self).await;
        self.store.close().await;
        self.lock.lock().take();
    }

    /// Runs a change of several steps to its end, even if its caller hangs up.
    pub(crate) async fn see_through<T: Send + 'static>(
        &self,
        change: impl Future<Output = Result<T>> + Send + 'static,
    ) -> Result<T> {
        self.tasks
            .spawn(change.in_current_span())
            .await
            .unwrap_or_else(|_| Err(crate::db::quitting()))
    }

    /// Ends once the drain is over.
    pub async fn closing(&self) {
        self.closing.cancelled().await;
    }

    pub fn now(&self) -> Timestamp {
        self.config.clock.now()
    }

    pub fn home(&self) -> &Home {
        &self.config.home
    }

    /// The loopback listener's base URL.
    pub fn url(&self) -> &str {
        self.url.get().map_or("", String::as_str)
    }
}
