//! Writing many rows in few trips to SQLite's thread, since each trip costs more than a row.

use sqlx::{QueryBuilder, Sqlite, SqliteConnection, query_builder::Separated};

/// Bounds how many texts each statement can have, and so the statement cache.
const ROWS_PER_STATEMENT: usize = 64;
/// A statement this small shares its trip with the next, so a lone request commits in one.
const RIDES_ALONG: usize = 2;

pub(crate) struct Script<'c> {
    connection: &'c mut SqliteConnection,
    unsent: QueryBuilder<Sqlite>,
    is_empty: bool,
}

impl<'c> Script<'c> {
    pub(super) fn new(connection: &'c mut SqliteConnection) -> Self {
        Self { connection, unsent: QueryBuilder::new(""), is_empty: true }
    }

    pub(super) fn statement(&mut self, sql: &'static str) {
        self.unsent.push(sql).push(';');
        self.is_empty = false;
    }

    /// Runs `head VALUES (…), (…) tail` for all of `rows`.
    pub async fn insert<R: Sync>(
        &mut self,
        (head, tail): (&'static str, &'static str),
        rows: &[R],
        bind: fn(&mut Separated<'_, Sqlite, &'static str>, &R),
    ) -> sqlx::Result<()> {
        for chunk in rows.chunks(ROWS_PER_STATEMENT) {
            self.unsent
                .push(head)
                .push(' ')
                .push_values(chunk, |mut values, row| bind(&mut values, row));
            self.statement(tail);
            if chunk.len() > RIDES_ALONG {
                self.send().await?;
            }
        }
        Ok(())
    }

    pub(super) async fn send(&mut self) -> sqlx::Result<()> {
        if !self.is_empty {
            self.unsent.build().execute(&mut *self.connection).await?;
            self.unsent.reset();
            self.is_empty = true;
        }
        Ok(())
    }
}
