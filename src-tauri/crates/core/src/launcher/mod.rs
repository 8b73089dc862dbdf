//! Launchers: workers inside the server. Each lasts exactly as long as its endpoint, so whatever
//! revokes that removes the launcher and stops its commands.

mod desk;
mod ops;
mod store;

use std::{collections::BTreeMap, sync::Arc};

use parking_lot::Mutex;
use switchboard_api::*;
use switchboard_worker::{Plan, Quit, Tally};

use self::desk::Local;
use crate::{App, Grant};

pub(crate) type Worker = switchboard_worker::Worker<Local>;

/// By the id of their grants.
#[derive(Default)]
pub(crate) struct State(Mutex<BTreeMap<i64, Arc<Worker>>>);

pub(crate) async fn start(app: &App) -> Result<()> {
    for (id, plan, tally) in store::live(&app.store.readers).await? {
        if let Some(grant) = app.grants.get(id) {
            spawn(app, grant, plan.0, tally.0);
        }
    }
    Ok(())
}

fn spawn(app: &App, grant: Arc<Grant>, plan: Plan, tally: Tally) {
    let desk = Local { app: app.clone(), grant: grant.clone(), per_day: plan.per_day };
    let worker = Worker::new(desk, plan, app.home().clone(), tally);
    app.launchers.0.lock().insert(grant.id, worker.clone());
    app.announce(Topic::Launchers);
    let (tasks, app) = (&app.tasks, app.clone());
    tasks.spawn(async move {
        // What it holds now, it held when the server crashed, and those commands are dead.
        let _ = worker.desk.give_back(None).await;
        let quit = Quit { drain: app.draining.child_token(), abort: app.closing.child_token() };
        let mut running = std::pin::pin!(worker.run(quit.clone()));
        tokio::select! {
            _ = &mut running => {}
            _ = grant.ended() => {
                app.announce(Topic::Launchers);
                quit.drain.cancel();
                quit.abort.cancel();
                let _ = running.await;
            }
        }
        app.launchers.0.lock().remove(&grant.id);
        app.announce(Topic::Launchers);
    });
}

/// Oldest first.
pub(crate) fn all(app: &App) -> Vec<Arc<Worker>> {
    let mut workers: Vec<_> = app.launchers.0.lock().values().cloned().collect();
    workers.retain(|worker| worker.desk.grant.is_active(app.now()));
    workers
}

pub(crate) fn view(worker: &Worker) -> Launcher {
    let (Local { app, grant, .. }, plan, pause) = (&worker.desk, &worker.plan, worker.pause());
    let terms = grant.endpoint();
    Launcher {
        agent: grant.name.clone(),
        slug: terms.map(|terms| terms.slug.clone()).unwrap_or_default(),
        state: if pause.is_some() { LauncherState::Paused } else { LauncherState::Active },
        paused_until: pause.as_ref().and_then(|pause| pause.until),
        paused_reason: pause.map(|pause| pause.reason),
        queues: terms.map(|terms| terms.queues.clone()).unwrap_or_default(),
        preset: plan.preset.clone().filter(|_| !plan.is_custom()),
        command: plan.command(app.home()),
        dir: plan.dir.display().to_string(),
        edit: plan.edit,
        concurrency: plan.concurrency,
        timeout_seconds: plan.timeout_seconds,
        per_day: plan.per_day,
        launched_today: worker.launched_today(),
        running: worker.running(),
    }
}

pub(crate) fn attention(app: &App) -> Vec<Attention> {
    let notice = |worker: &Arc<Worker>| {
        let (pause, agent) = (worker.pause()?, worker.desk.grant.name.clone());
        let message = format!("The launcher {agent} is paused. {}", pause.reason);
        Some(Attention {
            message,
            cause: Cause::LauncherPaused { agent, capped: pause.until.is_some() },
        })
    };
    all(app).iter().filter_map(notice).collect()
}

impl App {
    /// Whether anything can claim from the queue: an endpoint, or a launcher that is not paused.
    pub(crate) fn is_served(&self, queue: &Name) -> bool {
        self.grants.serves(queue) || of_queue(self, queue).any(|worker| worker.pause().is_none())
    }

    /// The agent of one of the queue's launchers that is paused.
    pub(crate) fn paused_launcher(&self, queue: &Name) -> Option<Name> {
        of_queue(self, queue)
            .find(|worker| worker.pause().is_some())
            .map(|worker| worker.desk.grant.name.clone())
    }
}

fn of_queue(app: &App, queue: &Name) -> impl Iterator<Item = Arc<Worker>> {
    all(app).into_iter().filter(|worker| worker.desk.grant.terms.queues().contains(&&*queue))
}
