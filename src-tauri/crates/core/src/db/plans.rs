//! No hot query may scan a table or sort its rows.

use sqlx::{AssertSqlSafe, Connection, Row, SqliteConnection};

use super::open::MIGRATOR;
use crate::{grant::BY_DIGEST, todo::store::*};

#[tokio::test]
async fn hot_queries_go_straight_to_their_rows() {
    let mut connection = SqliteConnection::connect("sqlite::memory:").await.unwrap();
    MIGRATOR.run(&mut connection).await.unwrap();
    let hot = [
        READY,
        DUE,
        NEXT_DUE,
        FIRST_IN_LINE,
        LAST_POSITION,
        EARLIER,
        FAMILY,
        BY_KEY,
        ATTEMPTS,
        ATTEMPT_BY_LEASE,
        CLAIMED,
        NEWEST,
        NEWEST_OF,
        LISTED,
        IN_THREAD,
        IDS_WITH_STATUS,
        PENDING_FROM,
        MATCHING,
        BY_DIGEST,
    ];
    for sql in hot {
        let explain = sqlx::query(AssertSqlSafe(format!("EXPLAIN QUERY PLAN {sql}")));
        for row in explain.fetch_all(&mut connection).await.unwrap() {
            let step: String = row.get("detail");
            // Queues are capped, virtual tables are a parameter or the text index, the first entry
            // of an index is one read, and NEWEST_OF sorts at most a page from each pair.
            let bounded =
                step == "SCAN queues" || step.contains("VIRTUAL TABLE") || sql == NEXT_DUE;
            assert!(!step.starts_with("SCAN") || bounded, "{step} in {sql}");
            assert!(!step.contains("TEMP B-TREE") || sql == NEWEST_OF, "{step} in {sql}");
        }
    }
}
