//! Tables that are derived from the audit record, off the path of any request.

use futures_util::future::BoxFuture;
use switchboard_api::Result;

use super::store::latest_seq;
use crate::{App, Permit, db::Tx};

#[derive(Clone, Copy)]
pub(crate) struct Feed {
    /// The setting that holds the last entry taken in.
    pub mark: &'static str,
    /// Takes in a few milliseconds' worth of the entries after the first number, up to the
    /// second, and says how far it got.
    pub take_in: for<'a> fn(&'a mut Tx, i64, i64) -> BoxFuture<'a, Result<i64>>,
}

impl Feed {
    /// Takes in everything recorded so far, a step at a time so that other writes go between.
    pub async fn catch_up(self, app: &App) -> Result<()> {
        if let Some(goal) = self.backlog(app).await? {
            while !self.step(app, goal).await? {}
        }
        Ok(())
    }

    /// The latest entry, if this feed has not reached it.
    pub async fn backlog(self, app: &App) -> Result<Option<i64>> {
        let latest = latest_seq(&app.store.readers).await?;
        Ok((app.setting::<i64>(self.mark).await?.unwrap_or(0) < latest).then_some(latest))
    }

    /// True once `goal` is reached.
    pub async fn step(self, app: &App, goal: i64) -> Result<bool> {
        app.write(&Permit::system(), move |tx| {
            Box::pin(async move {
                let mut reached = tx.setting::<i64>(self.mark).await?.unwrap_or(0);
                if reached < goal {
                    reached = (self.take_in)(tx, reached, goal).await?;
                    tx.put_setting(self.mark, &reached).await?;
                }
                Ok(reached >= goal)
            })
        })
        .await
    }
}
