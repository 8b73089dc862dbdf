//! The operations on launchers.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use switchboard_api::*;
use switchboard_host::private;
use switchboard_worker::{Plan, Tally, preset::PRESETS, programs};

use super::{Worker, all, spawn, store, view};
use crate::{
    App, Handle, Permit,
    grant::{Issue, revoke},
};

fn find(app: &App, agent: &Name) -> Result<Arc<Worker>> {
    all(app).into_iter().find(|worker| worker.desk.grant.name == *agent).ok_or_else(|| {
        Error::not_found(format!(
            "{agent} has no launcher. `switchboard launcher list` shows them."
        ))
    })
}

fn check_vacant(app: &App, agent: &Name) -> Result<()> {
    match find(app, agent) {
        Ok(_) => Err(Error::conflict(format!(
            "{agent} already has a launcher. Remove it first, or choose another name."
        ))),
        Err(_) => Ok(()),
    }
}

/// Not the owner's home, whose every file a sender could then ask for.
fn default_folder(app: &App) -> PathBuf {
    app.home().path().join("work")
}

async fn prepare(app: &App, request: AddLauncher) -> Result<(Issue, Plan)> {
    check_vacant(app, &request.agent)?;
    let terms = EndpointTerms {
        queues: Some(request.queues),
        expires: Some(Lifetime::Forever),
        ..Default::default()
    };
    let issue = Issue::endpoint(request.agent, terms, true)?;
    let mut options = request.options;
    if options.dir.as_ref().is_none_or(|dir| dir.trim().is_empty()) {
        let empty = default_folder(app);
        private::create_folder(&empty).map_err(|cause| {
            Error::failed(format!("{} cannot be made: {cause}.", empty.display()))
        })?;
        options.dir = Some(empty.display().to_string());
    }
    let plan = Plan::new(options).await?;
    plan.check()?;
    Ok((issue, plan))
}

fn describe(proposal: Proposal, plan: &Plan, app: &App) -> Proposal {
    let files = match (plan.is_custom(), plan.edit) {
        (true, _) => "whatever the command does, as you",
        (false, true) => "can change them",
        (false, false) => "read-only",
    };
    proposal
        .term("Command", command_line(&plan.command(app.home())))
        .term("Folder", plan.dir.display())
        .term("Files", files)
        .term("At a time", plan.concurrency)
        .term("Time limit", format_duration(plan.timeout_seconds))
        .term("Launches a day", plan.per_day)
}

impl Handle for AddLauncher {
    async fn handle(self, app: &App, permit: Permit) -> Result<AddedLauncher> {
        let agent = self.agent.clone();
        let (issue, plan) = prepare(app, self).await?;
        let added = app.write(&permit, move |tx| {
            Box::pin(async move {
                check_vacant(&tx.app, &issue.name)?;
                let vended = tx.vend(issue).await?;
                store::add(tx, vended.grant.id, &plan).await?;
                tx.record("launcher.add", format!("{}: {}", vended.grant.title(), plan.program));
                tx.after_commit(|app| spawn(app, vended.grant, plan, Tally::default()));
                Ok(vended.agent_created)
            })
        });
        let agent_created = added.await?;
        Ok(AddedLauncher { launcher: view(&*find(app, &agent)?), agent_created })
    }

    async fn propose(&self, app: &App) -> Result<Proposal> {
        let (issue, plan) = prepare(app, self.clone()).await?;
        let proposal = Proposal::new(format!("Start a command for each todo, as {}", self.agent))
            .term("Queues", listed(issue.terms.queues()));
        // It decides which programs the command itself finds.
        Ok(describe(proposal, &plan, app).term("PATH", &plan.search_path))
    }
}

impl Handle for ListLaunchers {
    async fn handle(self, app: &App, _: Permit) -> Result<Vec<Launcher>> {
        Ok(all(app).iter().map(|worker| view(worker)).collect())
    }
}

fn resumable(app: &App, agent: &Name) -> Result<Arc<Worker>> {
    let worker = find(app, agent)?;
    if worker.pause().is_some_and(|pause| pause.until.is_some()) {
        return Err(Error::conflict(format!(
            "{agent} has used its {} launches for today, and resumes by itself at midnight. For more, remove it and add it with a higher cap.",
            worker.plan.per_day
        )));
    }
    Ok(worker)
}

impl Handle for ResumeLauncher {
    async fn handle(self, app: &App, permit: Permit) -> Result<Launcher> {
        let worker = resumable(app, &self.agent)?;
        let resumed = worker.clone();
        let recorded = app.change(&permit, move |tx| {
            tx.record("launcher.resume", resumed.desk.grant.title());
            tx.after_commit(move |_| resumed.resume());
            Ok(())
        });
        recorded.await?;
        // Resuming has queued the write of its tally.
        app.pass_through_writer().await?;
        Ok(view(&worker))
    }

    async fn propose(&self, app: &App) -> Result<Proposal> {
        let worker = resumable(app, &self.agent)?;
        let reason = worker.pause().map_or("It is not paused.".to_owned(), |pause| pause.reason);
        let proposal = Proposal::new(format!("Resume the launcher {}", self.agent));
        Ok(describe(proposal.term("Paused because", reason), &worker.plan, app))
    }
}

impl Handle for RemoveLauncher {
    async fn handle(self, app: &App, permit: Permit) -> Result<Launcher> {
        let worker = find(app, &self.agent)?;
        revoke(app, &permit, vec![worker.desk.grant.clone()]).await?;
        app.note(&permit, "launcher.remove", worker.desk.grant.title()).await?;
        Ok(view(&worker))
    }
}

impl Handle for ListPresets {
    async fn handle(self, app: &App, _: Permit) -> Result<Vec<Preset>> {
        let search_path = programs::search_path(self.search_path).await;
        let presets = PRESETS.iter().map(|preset| {
            let program = programs::find(preset.name, &search_path, Path::new("."));
            let named = program.as_deref().unwrap_or(preset.name);
            let command = |edit| preset.command(named, edit, &default_folder(app), app.home());
            Preset {
                name: preset.name.to_owned(),
                title: preset.title.to_owned(),
                command: command(false),
                edit_command: command(true),
                program,
            }
        });
        Ok(presets.collect())
    }
}

impl Handle for GetLiveOutput {
    async fn handle(self, app: &App, _: Permit) -> Result<LiveOutput> {
        Ok(LiveOutput { output: all(app).iter().find_map(|worker| worker.output(self.id)) })
    }
}
