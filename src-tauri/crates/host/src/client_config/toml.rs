//! Codex's TOML configuration.

use serde_json::Value;
use toml_edit::{DocumentMut, InlineTable, Item, Table};

use super::{Format, NAME};

const SERVERS: &str = "mcp_servers";

struct Toml {
    document: DocumentMut,
    crlf: bool,
}

pub(super) fn parse(text: &str) -> Result<Box<dyn Format>, String> {
    let document = text.replace("\r\n", "\n").parse().map_err(|cause: toml_edit::TomlError| {
        let before = cause.span().map_or(0, |span| span.start);
        let read = text.bytes().filter(|byte| *byte != b'\r').take(before);
        format!("{} on line {}", cause.message(), read.filter(|byte| *byte == b'\n').count() + 1)
    })?;
    Ok(Box::new(Toml { document, crlf: text.contains("\r\n") }))
}

impl Format for Toml {
    fn strings(&self) -> Option<Vec<String>> {
        Some(strings(self.document.get(SERVERS)?.get(NAME)?))
    }

    fn with(mut self: Box<Self>, entry: Option<&Value>) -> Result<String, String> {
        // A comment at the very end belongs to what was there, so the entry goes after it.
        let is_new = self.strings().is_none();
        let is_table = self.document.get(SERVERS).is_none_or(Item::is_table);
        let mut heading = String::new();
        if is_new && is_table && entry.is_some() && !self.document.to_string().is_empty() {
            heading = format!("{}\n", self.document.trailing().as_str().unwrap_or_default());
            self.document.set_trailing("");
        }
        let servers = self.document.entry(SERVERS).or_insert_with(|| {
            let mut servers = Table::new();
            servers.set_implicit(true);
            servers.into()
        });
        let servers =
            servers.as_table_like_mut().ok_or_else(|| format!("`{SERVERS}` is not a table"))?;
        let old = servers.get(NAME).and_then(Item::as_table);
        let comments = old.and_then(|old| old.decor().prefix()?.as_str()).map(str::to_owned);
        let position = old.map_or(Some(isize::MAX), Table::position);
        match entry.map(value) {
            Some(toml_edit::Value::InlineTable(fields)) if is_table => {
                let mut table = fields.into_table();
                table.decor_mut().set_prefix(comments.unwrap_or(heading));
                table.set_position(position);
                servers.insert(NAME, table.into());
            }
            Some(inline) => drop(servers.insert(NAME, inline.into())),
            None => {
                servers.remove(NAME);
                let comments = comments.unwrap_or_default();
                let end = self.document.trailing().as_str().unwrap_or_default();
                let end = format!("{}{end}", comments.strip_suffix("\n").unwrap_or(&comments));
                self.document.set_trailing(end);
            }
        }
        let text = self.document.to_string();
        Ok(if self.crlf { text.replace('\n', "\r\n") } else { text })
    }
}

fn strings(item: &Item) -> Vec<String> {
    match item.as_table_like() {
        Some(table) => table.iter().flat_map(|(_, item)| strings(item)).collect(),
        None => item.as_str().map(str::to_owned).into_iter().collect(),
    }
}

/// Codex's entry holds only strings and tables.
fn value(json: &Value) -> toml_edit::Value {
    match json.as_object() {
        Some(fields) => {
            fields.iter().map(|(name, json)| (name, value(json))).collect::<InlineTable>().into()
        }
        None => json.as_str().unwrap_or_default().into(),
    }
}
