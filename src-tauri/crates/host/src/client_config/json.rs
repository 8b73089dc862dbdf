//! JSON configuration, with comments and trailing commas.

use jsonc_parser::{
    ParseOptions,
    cst::{CstInputValue, CstObject, CstObjectProp, CstRootNode},
};
use serde_json::Value;
use switchboard_api::ClientKind;

use super::{Format, NAME};

const SYNTAX: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

struct Json {
    root: CstRootNode,
    servers: CstObject,
}

pub(super) fn parse(text: &str, client: ClientKind) -> Result<Box<dyn Format>, String> {
    let root = CstRootNode::parse(text, &SYNTAX).map_err(|cause| cause.to_string())?;
    let top = root.object_value_or_create().ok_or("it is not a JSON object")?;
    let servers = match client {
        ClientKind::Vscode => section(&top, "servers")?,
        // OpenCode 2 nests its servers one deeper than OpenCode 1 did, and still reads the old form.
        ClientKind::Opencode => {
            let mcp = section(&top, "mcp")?;
            mcp.object_value("servers").unwrap_or(mcp)
        }
        _ => section(&top, "mcpServers")?,
    };
    Ok(Box::new(Json { root, servers }))
}

/// Of a repeated key, it is the last that clients read.
fn property(object: &CstObject, name: &str) -> Option<CstObjectProp> {
    object.properties().into_iter().rfind(|it| it.decoded_name().as_deref() == Some(name))
}

fn section(object: &CstObject, name: &str) -> Result<CstObject, String> {
    match property(object, name) {
        None => Ok(object.object_value_or_set(name)),
        Some(found) if found.value().is_some_and(|it| it.as_null_keyword().is_some()) => {
            Ok(found.object_value_or_set())
        }
        Some(found) => found.object_value().ok_or_else(|| format!("`{name}` is not an object")),
    }
}

impl Format for Json {
    fn strings(&self) -> Option<Vec<String>> {
        Some(strings(property(&self.servers, NAME)?.value()?.to_serde_value()?))
    }

    fn with(self: Box<Self>, entry: Option<&Value>) -> Result<String, String> {
        match (property(&self.servers, NAME), entry.map(node)) {
            (Some(old), Some(entry)) => old.set_value(entry),
            (None, Some(entry)) => drop(self.servers.append(NAME, entry)),
            (Some(old), None) => old.remove(),
            (None, None) => {}
        }
        Ok(self.root.to_string())
    }
}

fn strings(value: Value) -> Vec<String> {
    match value {
        Value::String(text) => vec![text],
        Value::Array(items) => items.into_iter().flat_map(strings).collect(),
        Value::Object(fields) => fields.into_values().flat_map(strings).collect(),
        _ => Vec::new(),
    }
}

fn node(value: &Value) -> CstInputValue {
    match value {
        Value::Null => CstInputValue::Null,
        Value::Bool(value) => CstInputValue::Bool(*value),
        Value::Number(number) => CstInputValue::Number(number.to_string()),
        Value::String(text) => text.into(),
        Value::Array(items) => CstInputValue::Array(items.iter().map(node).collect()),
        Value::Object(fields) => CstInputValue::Object(
            fields.iter().map(|(name, value)| (name.clone(), node(value))).collect(),
        ),
    }
}
