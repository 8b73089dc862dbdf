//! Firing schedules. A todo and the time of the next firing are one write, so a crash can neither
//! lose a firing nor repeat it.

use std::time::Duration;

use switchboard_api::{limits::DAY, *};
use tokio::time::timeout;

use super::store::{self, Row};
use crate::{Actor, App, Handle, Permit, db::Tx, dispatch::Draft};

/// Timers stand still while the machine sleeps, so the wall clock is read at least this often.
const LONGEST_NAP: Duration = Duration::from_secs(10);

/// A clock that went back this far was wrong before. Waiting for it would silence a schedule.
fn implausible(now: Timestamp) -> Timestamp {
    now.after_seconds(DAY)
}

pub(crate) async fn start(app: &App) -> Result<()> {
    let running = app.clone();
    app.tasks
        .spawn(async move { running.draining.run_until_cancelled(keep_firing(&running)).await });
    Ok(())
}

async fn keep_firing(app: &App) {
    let mut last_failure = None;
    loop {
        let soonest = async {
            app.fire_schedules().await?;
            store::soonest(&app.store.readers).await
        };
        let soonest = soonest.await;
        let failure = soonest.as_ref().err().cloned();
        if let Some(error) = failure.as_ref().filter(|_| failure != last_failure) {
            tracing::warn!("a schedule is due, and will fire as soon as it can: {error}");
        }
        last_failure = failure;
        let nap = match soonest {
            Ok(None) => Duration::MAX,
            Ok(Some(at)) => at.since(app.now()).min(LONGEST_NAP),
            Err(_) => LONGEST_NAP,
        };
        let _ = timeout(nap, app.schedules.changed.notified()).await;
    }
}

impl App {
    /// Fires each schedule that is due, once, however many firings it has missed. One that cannot
    /// fire stays due. Tests call this after moving their clock.
    pub async fn fire_schedules(&self) -> Result<()> {
        let now = self.now();
        let mut outcome = Ok(());
        for due in store::due(&self.store.readers, now, implausible(now)).await? {
            outcome = outcome.and(fire(self, due).await);
        }
        outcome
    }
}

async fn fire(app: &App, due: Row) -> Result<()> {
    let timetable = due.timetable()?;
    let (permit, draft) = draft(app, &due).await?;
    app.write(&permit, move |tx| {
        Box::pin(async move {
            let row = store::find(tx.sql().await?, &due.name).await?;
            // It may have been fired, paused or removed since it was read.
            let unchanged = |row: &Row| (row.id, row.next_at) == (due.id, due.next_at);
            let Some(mut row) = row.filter(unchanged) else { return Ok(()) };
            let next_at = timetable.next_after(tx.now)?;
            if row.next_at.is_some_and(|at| at <= tx.now) {
                match unfinished(tx, &row).await? {
                    Some(run) => skip(tx, &mut row, run),
                    None => drop(enqueue(tx, &mut row, draft).await?),
                }
            }
            (row.next_at, row.set_at) = (Some(next_at), tx.now);
            store::update(tx, &row).await
        })
    })
    .await
}

impl Handle for RunSchedule {
    async fn handle(self, app: &App, permit: Permit) -> Result<Run> {
        let asked = store::get(&app.store.readers, &self.name).await?;
        let (as_schedule, draft) = draft(app, &asked).await?;
        app.write(&permit, move |tx| {
            Box::pin(async move {
                let mut row = store::get(tx.sql().await?, &self.name).await?;
                if row.id != asked.id {
                    return Err(Error::conflict("The schedule has just been replaced. Try again."));
                }
                if let Some(run) = unfinished(tx, &row).await? {
                    return Err(Error::conflict(format!(
                        "The last run of {}, {run}, is unfinished. Wait for it, or stop it first.",
                        row.name
                    )));
                }
                let owner = tx.permit.clone();
                tx.act_as(as_schedule, tx.span.clone());
                let run = enqueue(tx, &mut row, draft).await?;
                tx.act_as(owner, tx.span.clone());
                tx.record("schedule.run", format!("{}: {}", row.name, run.id));
                store::update(tx, &row).await?;
                Ok(run)
            })
        })
        .await
    }
}

async fn draft(app: &App, row: &Row) -> Result<(Permit, Draft)> {
    let permit = app.permit(&Actor::Schedule(row.name.clone()), Action::Dispatch)?;
    let channel = Some(row.channel.to_string());
    let message = Message { text: row.text.clone(), channel, ..Message::default() };
    let draft = Draft::new(app, &permit, Dispatch { message, ..Dispatch::default() }).await?;
    Ok((permit, draft))
}

async fn unfinished(tx: &mut Tx, row: &Row) -> Result<Option<TodoId>> {
    let Some(id) = row.last_run else { return Ok(None) };
    Ok(tx.find(id).await?.filter(|todo| !todo.status.has_ended()).map(|todo| todo.id))
}

async fn enqueue(tx: &mut Tx, row: &mut Row, draft: Draft) -> Result<Run> {
    let (todo, _) = tx.enqueue(draft).await?;
    (row.last_run, row.skipped) = (Some(todo.id), 0);
    Ok(todo.run())
}

/// Only the first skip is recorded, or a stuck run would fill the audit record.
fn skip(tx: &mut Tx, row: &mut Row, unfinished: TodoId) {
    if row.skipped == 0 {
        tx.record("schedule.skip", format!("{}: {unfinished} is unfinished", row.name));
    }
    row.skipped += 1;
}

impl Row {
    /// The first firing to come that was not already made before the clock went back.
    pub(super) fn next_firing(&self, now: Timestamp) -> Result<Timestamp> {
        let from = if self.set_at > implausible(now) { now } else { now.max(self.set_at) };
        self.timetable()?.next_after(from)
    }
}
