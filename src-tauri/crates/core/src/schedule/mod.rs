//! Schedules: adding, listing, pausing and removing them.

mod firing;
mod store;
mod timetable;

pub(crate) use firing::start;
use sqlx::SqliteExecutor;
use switchboard_api::{limits::TEXT_BYTES, *};
use tokio::sync::Notify;

use self::{store::Row, timetable::Timetable};
use crate::{App, Handle, Permit};

#[derive(Default)]
pub(crate) struct State {
    changed: Notify,
}

impl Row {
    fn new(request: AddSchedule, now: Timestamp) -> Result<Self> {
        let AddSchedule { name, cron, tz, channel, text } = request;
        if text.trim().is_empty() {
            return Err(Error::invalid("The text is blank. Say what the agent should do."));
        }
        if text.len() > TEXT_BYTES {
            return Err(Error::invalid("The text is over 1 MiB. Give less, or a path to read."));
        }
        let timetable = Timetable::new(&cron, tz.as_deref())?;
        Ok(Self {
            id: 0,
            name,
            tz: timetable.zone_name().map(str::to_owned),
            next_at: Some(timetable.next_after(now)?),
            cron: timetable.expression,
            channel,
            text,
            set_at: now,
            last_run: None,
            skipped: 0,
        })
    }

    fn timetable(&self) -> Result<Timetable> {
        Timetable::new(&self.cron, self.tz.as_deref())
    }

    fn view(self) -> Schedule {
        // A store can move to a machine that lacks its zone. It must still be listed and removed.
        let firings = self.timetable().map_or_else(
            |error| Firings {
                description: error.message,
                tz: self.tz.unwrap_or_default(),
                upcoming: Vec::new(),
            },
            |timetable| timetable.firings(self.next_at),
        );
        let Self { name, cron, channel, text, next_at, last_run, skipped, .. } = self;
        let paused = next_at.is_none();
        Schedule { name, cron, channel, text, paused, next_at, last_run, skipped, firings }
    }

    fn propose(self, verb: &str) -> Proposal {
        let Schedule { name, cron, channel, text, firings, .. } = self.view();
        Proposal::new(format!("{verb} the schedule {name}"))
            .term("When", format!("{} ({cron})", firings.description.trim_end_matches('.')))
            .term("Time zone", firings.tz)
            .term("Queue", channel)
            .term("Text", text)
    }
}

async fn check_unused(executor: impl SqliteExecutor<'_>, name: &Name) -> Result<()> {
    store::find(executor, name).await?.map_or(Ok(()), |_| {
        Err(Error::conflict(format!(
            "There is already a schedule {name}. Remove it first, or pick another name."
        )))
    })
}

impl Handle for AddSchedule {
    async fn handle(self, app: &App, permit: Permit) -> Result<Schedule> {
        let mut row = Row::new(self, app.now())?;
        let added = app.write(&permit, move |tx| {
            Box::pin(async move {
                check_unused(tx.sql().await?, &row.name).await?;
                tx.name_queues([&row.channel])?;
                row.id = tx.next_id();
                store::insert(tx, &row).await?;
                tx.record("schedule.add", format!("{}: {} to {}", row.name, row.cron, row.channel));
                Ok(row)
            })
        });
        Ok(added.await?.view())
    }

    async fn propose(&self, app: &App) -> Result<Proposal> {
        let row = Row::new(self.clone(), app.now())?;
        check_unused(&app.store.readers, &row.name).await?;
        Ok(row.propose("Add"))
    }
}

impl Handle for ListSchedules {
    async fn handle(self, app: &App, _: Permit) -> Result<Vec<Schedule>> {
        Ok(store::all(&app.store.readers).await?.into_iter().map(Row::view).collect())
    }
}

impl Handle for PreviewSchedule {
    async fn handle(self, app: &App, _: Permit) -> Result<Firings> {
        let timetable = Timetable::new(&self.cron, self.tz.as_deref())?;
        Ok(timetable.firings(Some(timetable.next_after(app.now())?)))
    }
}

impl Handle for PauseSchedule {
    async fn handle(self, app: &App, permit: Permit) -> Result<Schedule> {
        set_paused(app, &permit, self.name, true).await
    }
}

impl Handle for ResumeSchedule {
    async fn handle(self, app: &App, permit: Permit) -> Result<Schedule> {
        set_paused(app, &permit, self.name, false).await
    }

    async fn propose(&self, app: &App) -> Result<Proposal> {
        Ok(store::get(&app.store.readers, &self.name).await?.propose("Resume"))
    }
}

/// Firings that a pause left out are not made up for.
async fn set_paused(app: &App, permit: &Permit, name: Name, paused: bool) -> Result<Schedule> {
    let changed = app.write(permit, move |tx| {
        Box::pin(async move {
            let mut row = store::get(tx.sql().await?, &name).await?;
            if row.next_at.is_none() != paused {
                row.next_at = if paused { None } else { Some(row.next_firing(tx.now)?) };
                store::update(tx, &row).await?;
                tx.record(if paused { "schedule.pause" } else { "schedule.resume" }, name.as_str());
            }
            Ok(row)
        })
    });
    Ok(changed.await?.view())
}

impl Handle for RemoveSchedule {
    async fn handle(self, app: &App, permit: Permit) -> Result<Schedule> {
        let removed = app.write(&permit, move |tx| {
            Box::pin(async move {
                let row = store::get(tx.sql().await?, &self.name).await?;
                store::delete(tx, row.id).await?;
                tx.record("schedule.remove", self.name.as_str());
                Ok(row)
            })
        });
        Ok(removed.await?.view())
    }
}
