//! Keeping a result within what an agent's context can take.

use serde_json::{Value, json};
use switchboard_api::{limits::MCP_RESULT_CHARS, shorten};

/// Leaves room for the short fields around a todo, and for the spaces a client may add.
pub const ROOM: usize = MCP_RESULT_CHARS - 1_000;
/// The fields that can be long, and how the room is shared between those that are.
pub const LONG: [(&str, usize); 8] = [
    ("text", 6),
    ("reply", 6),
    ("schema", 3),
    ("history", 2),
    ("earlier", 2),
    ("context", 2),
    ("attempts", 1),
    ("error", 1),
];

/// Its length as JSON, in the UTF-16 units that JavaScript clients count. Counting stops past `ROOM`.
fn size(value: &Value) -> usize {
    fn total(mut sizes: impl Iterator<Item = usize>) -> usize {
        sizes
            .try_fold(2, |total, size| Some(total + size + 1).filter(|total| *total <= ROOM))
            .unwrap_or(ROOM + 1)
    }
    match value {
        Value::String(text) => text.chars().take(ROOM).map(width).sum::<usize>() + 2,
        Value::Array(items) => total(items.iter().map(size)),
        Value::Object(fields) => total(
            fields
                .iter()
                .map(|(name, value)| name.chars().map(width).sum::<usize>() + 3 + size(value)),
        ),
        scalar => scalar.to_string().len(),
    }
}

fn width(c: char) -> usize {
    match c {
        '"' | '\\' | '\n' | '\r' | '\t' | '\u{8}' | '\u{c}' => 2,
        '\0'..'\u{20}' => 6,
        _ => c.len_utf16(),
    }
}

/// The longest start of `text` that takes at most `room` as JSON.
pub fn start_of(text: &str, mut room: usize) -> &str {
    let past = text
        .char_indices()
        .find(|(_, c)| room.checked_sub(width(*c)).map(|left| room = left).is_none());
    past.map_or(text, |(end, _)| &text[..end])
}

/// Fits the `todo` of a result.
pub fn with_todo(mut result: Value) -> Value {
    if let Some(todo) = result.get_mut("todo") {
        *todo = whole(todo.take());
    }
    result
}

/// Cuts an object's long fields until it fits, and names them in `truncated`.
pub fn whole(mut object: Value) -> Value {
    if size(&object) <= ROOM {
        return object;
    }
    let mut long: Vec<_> = LONG
        .iter()
        .filter_map(|&(name, weight)| Some((name, weight, object.get_mut(name)?.take())))
        .collect();
    let mut room = ROOM.saturating_sub(size(&object));
    let mut weights: usize = long.iter().map(|(_, weight, _)| weight).sum();
    // The least needy first, so that what they leave goes to the others.
    long.sort_by_cached_key(|(_, weight, value)| size(value) / weight);
    let mut truncated = Vec::new();
    for (name, weight, mut value) in long {
        let share = room * weight / weights;
        if size(&value) > share {
            value = cut(value, share);
            truncated.push(name);
        }
        (room, weights) = (room.saturating_sub(size(&value)), weights - weight);
        object[name] = value;
    }
    object["truncated"] = json!(truncated);
    object
}

/// Text keeps its start and a list its latest entries. Half an object would mislead, so it goes.
fn cut(value: Value, mut room: usize) -> Value {
    match value {
        Value::String(text) => start_of(&text, room.saturating_sub(2)).into(),
        Value::Array(mut items) => {
            let too_old = items.iter().rposition(|item| {
                room.checked_sub(size(item) + 1).map(|left| room = left).is_none()
            });
            items.split_off(too_old.map_or(0, |index| index + 1)).into()
        }
        _ => Value::Null,
    }
}

/// Ends a list early if it must, with a cursor that carries on from there.
pub fn page(mut page: Value) -> Value {
    let Value::Array(mut todos) = page["todos"].take() else { return page };
    let mut room = ROOM;
    let errors = todos.iter_mut().filter_map(|todo| todo.get_mut("error"));
    errors.for_each(|error| *error = shorten(error.as_str().unwrap_or_default(), 200).into());
    if let Some(end) = todos
        .iter()
        .position(|todo| room.checked_sub(size(todo) + 1).map(|left| room = left).is_none())
    {
        todos.truncate(end);
        page["next_cursor"] = todos.last().map(|last| last["id"].clone()).unwrap_or_default();
    }
    let cursor = Some(page["next_cursor"].take()).filter(|cursor| !cursor.is_null());
    [("todos", todos.into())]
        .into_iter()
        .chain(cursor.map(|cursor| ("next_cursor", cursor)))
        .collect()
}
