//! Full-text search over texts and replies.

use switchboard_api::{Result, TodoId, limits::KIB};

use super::{
    prune::within_budget,
    store::{self, Filter, Listed, Page},
};
use crate::{App, audit::Feed, db::Tx};

const ENTRIES_PER_STEP: i64 = 512;
const BYTES_PER_STEP: i64 = 128 * KIB as i64;
const MOST_WORDS: usize = 32;

pub(crate) const FEED: Feed =
    Feed { mark: "search.indexed", take_in: |tx, after, goal| Box::pin(index(tx, after, goal)) };

async fn index(tx: &mut Tx, after: i64, goal: i64) -> Result<i64> {
    let mut until = goal.min(after + ENTRIES_PER_STEP);
    let connection = tx.sql().await?;
    let changed = store::texts_changed(connection, after, until).await?;
    let taken = within_budget(changed.iter().map(|&(_, id, bytes)| (id, bytes)), BYTES_PER_STEP);
    if let Some((left_out, ..)) = changed.get(taken.len()) {
        until = left_out - 1;
    }
    let texts = store::texts(connection, &taken).await?;
    store::index(
        connection,
        texts.iter().map(|(id, text, reply)| (id.0, spaced(text), spaced(reply))).collect(),
    )
    .await?;
    Ok(until)
}

/// Whole words, in any form. If nothing has them all, the last may be half typed.
pub(super) async fn find(
    app: &App,
    typed: &str,
    filter: Filter,
    page: Page,
) -> Result<Vec<Listed>> {
    FEED.catch_up(app).await?;
    // Quoted, so that nothing typed is read as the index's own syntax.
    let phrases = typed
        .split_whitespace()
        .take(MOST_WORDS)
        .map(|word| format!("\"{}\"", spaced(word).replace('"', " ")));
    let mut query = phrases.collect::<Vec<_>>().join(" ");
    let newest = Page { before: TodoId(i64::MAX), limit: 1 };
    if store::matching(&app.store.readers, &query, &filter, newest).await?.is_empty() {
        query.push('*');
    }
    store::matching(&app.store.readers, &query, &filter, page).await
}

/// Thai, Chinese and Japanese put no spaces between words, so each character is indexed as one.
fn spaced(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\u{e00}'..='\u{eff}' | '\u{3040}'..='\u{9fff}' => spaced.extend([' ', c, ' ']),
            '\0' => spaced.push(' '),
            _ => spaced.push(c),
        }
    }
    spaced
}
