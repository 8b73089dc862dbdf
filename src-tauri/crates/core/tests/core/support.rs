use std::{
    ops::Deref,
    sync::{
        Arc,
        atomic::{AtomicI64, Ordering},
    },
};

use serde_json::Value;
use switchboard_api::*;
use switchboard_core::{Actor, App, Clock, Config, Handle, Surface};
use switchboard_host::Home;
use tempfile::TempDir;

pub const WINDOW: Actor = Actor::Owner(Surface::Window);

pub struct TestClock(AtomicI64);

impl Clock for TestClock {
    fn now(&self) -> Timestamp {
        Timestamp(self.0.load(Ordering::SeqCst))
    }
}

impl TestClock {
    pub fn set(&self, now: Timestamp) {
        self.0.store(now.0, Ordering::SeqCst);
    }
}

/// An open core. Nothing runs in the background unless a test calls `start`.
pub struct Rig {
    pub app: App,
    pub clock: Arc<TestClock>,
    pub folder: TempDir,
    approvals: bool,
}

impl Deref for Rig {
    type Target = App;

    fn deref(&self) -> &App {
        &self.app
    }
}

impl Rig {
    pub async fn new() -> Self {
        Self::with_approvals(false).await
    }

    pub async fn with_approvals(approvals: bool) -> Self {
        let start: Timestamp = "2027-01-04T09:00:00Z".parse().unwrap();
        let (clock, folder) = (Arc::new(TestClock(start.0.into())), tempfile::tempdir().unwrap());
        // Keeps secrets in files, away from the keyring of whoever runs the tests.
        std::fs::write(folder.path().join("no-keyring"), "").unwrap();
        Self { app: open(&folder, &clock, approvals).await, clock, folder, approvals }
    }

    /// Actors from before belong to the old core: authenticate again.
    pub async fn restart(&mut self) {
        self.app.close().await;
        self.app = open(&self.folder, &self.clock, self.approvals).await;
    }

    /// Time passes while the machine is awake, with upkeep every second.
    pub async fn pass(&self, seconds: u64) {
        self.tick().await.unwrap();
        for _ in 0..seconds {
            self.jump(1).await;
        }
    }

    /// The machine sleeps, or its clock is set forward or back.
    pub async fn jump(&self, seconds: i64) {
        self.clock.set(Timestamp(self.now().0 + seconds * 1000));
        self.tick().await.unwrap();
    }

    /// An operation that must succeed, from the window.
    pub async fn owner<O: Handle>(&self, operation: O) -> O::Output {
        self.call(&WINDOW, operation).await.unwrap()
    }
}

async fn open(folder: &TempDir, clock: &Arc<TestClock>, approvals: bool) -> App {
    let home = Home::at(folder.path()).unwrap();
    let config = Config {
        home,
        clock: clock.clone(),
        approvals,
        ingress_tokens: None,
        public_base_url: None,
    };
    App::open(config).await.unwrap()
}

/// A request from its JSON, which is shorter than naming every absent field.
pub fn request<O: Operation>(fields: Value) -> O {
    serde_json::from_value(fields).unwrap()
}
