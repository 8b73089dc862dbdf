//! Writing a whole batch in one trip to SQLite's thread, since a trip costs more than a row does.
//!
//! sqlx caches prepared statements by the text of the whole script. To keep the texts few, each
//! list of rows is padded with NULLs to a power of two, and a LIMIT leaves the padding out.
//! `LIMIT +?` here and in other hot queries keeps SQLite from planning again for each value.
//! `OR ROLLBACK` spares it a journal to undo one statement, where a failure ends the batch anyway.

use sqlx::{
    Arguments, AssertSqlSafe, Encode, Sqlite, SqliteConnection, Type, sqlite::SqliteArguments,
};

const MOST_ROWS: usize = 64;

pub(crate) struct Script<'c> {
    connection: &'c mut SqliteConnection,
    sql: String,
    values: Values,
}

/// The values of a script, in order.
#[derive(Default)]
pub(crate) struct Values(SqliteArguments);

impl Values {
    pub fn add<'t>(&mut self, value: impl Encode<'t, Sqlite> + Type<Sqlite>) -> &mut Self {
        self.0.add(value).expect("numbers and text always encode");
        self
    }
}

impl<'c> Script<'c> {
    pub(super) fn new(connection: &'c mut SqliteConnection) -> Self {
        Self { connection, sql: String::new(), values: Values::default() }
    }

    pub(super) fn statement(&mut self, sql: &'static str) {
        self.sql.extend([sql, ";"]);
    }

    /// Runs `head`, then all of `rows`, then `tail`. `bind` adds one row's values.
    pub async fn insert<R: Sync>(
        &mut self,
        (head, tail): (&'static str, &'static str),
        rows: &[R],
        bind: fn(&mut Values, &R),
    ) -> sqlx::Result<()> {
        for (index, chunk) in rows.chunks(MOST_ROWS).enumerate() {
            if index > 0 {
                self.send().await?;
            }
            let before = self.values.0.len();
            chunk.iter().for_each(|row| bind(&mut self.values, row));
            let (width, padded) =
                ((self.values.0.len() - before) / chunk.len(), chunk.len().next_power_of_two());
            for _ in width * chunk.len()..width * padded {
                self.values.add(None::<i64>);
            }
            self.values.add(chunk.len() as i64);
            let row = format!("({}?)", "?,".repeat(width - 1));
            let others = format!(",{row}").repeat(padded - 1);
            self.sql.extend([head, " SELECT * FROM (VALUES ", &row, &others, ") LIMIT +?"]);
            self.statement(tail);
        }
        Ok(())
    }

    pub(super) async fn send(&mut self) -> sqlx::Result<()> {
        // The text is made of constants and placeholders alone.
        let (sql, values) =
            (AssertSqlSafe(std::mem::take(&mut self.sql)), std::mem::take(&mut self.values));
        sqlx::query_with(sql, values.0).execute(&mut *self.connection).await.map(drop)
    }
}
