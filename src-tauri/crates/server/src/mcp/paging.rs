//! Paging through one field of a todo. A reader's place is kept for a moment, so that reading a
//! long text takes one read of the store and not one for each page.

use std::{
    collections::VecDeque,
    sync::{Arc, Weak},
    time::Duration,
};

use parking_lot::Mutex;
use serde_json::{Value, json};
use switchboard_api::{Error, Result};
use switchboard_core::{Actor, Grant};

use super::fit::{LONG, ROOM, start_of};

const MOST_BOOKMARKS: usize = 8;
const KEPT: Duration = Duration::from_secs(10);

/// Each with the field's content and the byte that the place is at.
static BOOKMARKS: Mutex<VecDeque<(Place, String, usize)>> = Mutex::new(VecDeque::new());

#[derive(Clone)]
pub struct Place {
    /// A grant never changes, so one that could read the first page can read the next.
    reader: Weak<Grant>,
    id: String,
    field: String,
    /// In characters.
    offset: usize,
}

impl Place {
    pub fn new(reader: &Actor, id: String, field: String, offset: usize) -> Self {
        Self { reader: reader.grant().map(Arc::downgrade).unwrap_or_default(), id, field, offset }
    }

    fn take_bookmark(&self) -> Option<(String, usize)> {
        let mut bookmarks = BOOKMARKS.lock();
        let is_here = |other: &Self| {
            other.reader.ptr_eq(&self.reader)
                && (&other.id, &other.field, other.offset) == (&self.id, &self.field, self.offset)
        };
        let index = bookmarks.iter().position(|(place, ..)| is_here(place))?;
        bookmarks.remove(index).map(|(_, content, start)| (content, start))
    }

    fn leave_bookmark(self, content: String, start: usize) {
        let mut bookmarks = BOOKMARKS.lock();
        bookmarks.truncate(MOST_BOOKMARKS - 1);
        bookmarks.push_front((self.clone(), content, start));
        tokio::spawn(async move {
            tokio::time::sleep(KEPT).await;
            self.take_bookmark();
        });
    }
}

/// The page at this place. `todo` is only awaited when no bookmark is there.
pub async fn page(place: Place, todo: impl Future<Output = Result<Value>>) -> Result<Value> {
    let (content, start) = match place.take_bookmark() {
        Some(bookmark) => bookmark,
        None => {
            let content = content(todo.await?, &place.field)?;
            let start =
                content.char_indices().nth(place.offset).map_or(content.len(), |(start, _)| start);
            (content, start)
        }
    };
    let page = start_of(&content[start..], ROOM);
    let (mut result, end) = (json!({"content": page}), start + page.len());
    if end < content.len() {
        let offset = place.offset + page.chars().count();
        result["next_offset"] = offset.into();
        Place { offset, ..place }.leave_bookmark(content, end);
    }
    Ok(result)
}

/// Text as it is, and anything else as JSON text.
fn content(mut todo: Value, field: &str) -> Result<String> {
    let names = LONG.map(|(name, _)| name);
    match todo.get_mut(field).map(Value::take) {
        Some(Value::String(text)) => Ok(text),
        Some(value) => Ok(value.to_string()),
        None if names.contains(&field) => Ok(String::new()),
        None => Err(Error::invalid(format!(
            "`field` is not usable: it is one of {}.",
            names.join(", ")
        ))),
    }
}
