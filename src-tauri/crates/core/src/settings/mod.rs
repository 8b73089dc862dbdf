//! The owner's settings.

mod store;

use switchboard_api::{limits::DAY, *};

use crate::{App, Handle, Permit};

const KEY: &str = "settings";

impl App {
    pub async fn settings(&self) -> Result<Settings> {
        Ok(self.setting(KEY).await?.unwrap_or_default())
    }
}

impl Handle for GetSettings {
    async fn handle(self, app: &App, _: Permit) -> Result<Settings> {
        app.settings().await
    }
}

impl Handle for SetSettings {
    async fn handle(self, app: &App, permit: Permit) -> Result<Settings> {
        let changes = self.propose(app).await?.terms;
        app.write(&permit, move |tx| {
            Box::pin(async move {
                let old: Settings = tx.setting(KEY).await?.unwrap_or_default();
                let new = Settings {
                    port: self.port.unwrap_or(old.port),
                    retention: self.retention.unwrap_or(old.retention),
                    notifications: self.notifications.unwrap_or(old.notifications),
                    onboarded: self.onboarded.unwrap_or(old.onboarded),
                };
                if new != old {
                    tx.put_setting(KEY, &new).await?;
                    tx.record(
                        "settings.set",
                        listed(changes.iter().map(|(label, value)| format!("{label}: {value}"))),
                    );
                    tx.announce(Topic::Settings);
                }
                Ok(new)
            })
        })
        .await
    }

    async fn propose(&self, _: &App) -> Result<Proposal> {
        // A script must be able to fetch its result, and rejoin by its key, before the run goes.
        if self.retention.and_then(Lifetime::seconds).is_some_and(|seconds| seconds < DAY) {
            return Err(Error::invalid("Keep ended todos for at least one day."));
        }
        let retention =
            |kept: Lifetime| kept.seconds().map_or("for ever".to_owned(), format_duration);
        let terms = [
            ("Port", self.port.map(|port| port.to_string())),
            ("Keep ended todos", self.retention.map(retention)),
            ("Notifications", self.notifications.map(|on| on.to_string())),
            ("First run done", self.onboarded.map(|done| done.to_string())),
        ];
        let given = terms.into_iter().filter_map(|(label, value)| Some((label, value?)));
        Ok(given.fold(Proposal::new("Change the settings"), |proposal, (label, value)| {
            proposal.term(label, value)
        }))
    }
}
