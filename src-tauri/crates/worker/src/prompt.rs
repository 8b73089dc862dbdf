//! What a preset reads on standard input.

use switchboard_api::Todo;

/// It always comes first, so that a text that starts with `/` or `!` is no command to the CLI.
const OPENING: &str = "Carry out the request at the end of this message. Nobody can answer \
    questions meanwhile, and your final message is sent back as the reply.";

pub(crate) fn prompt(todo: &Todo) -> String {
    let mut parts = vec![OPENING.to_owned()];
    let mut add = |tag: &str, text: &str| parts.push(format!("<{tag}>\n{text}\n</{tag}>"));
    for entry in todo.history.iter().flatten() {
        let role = serde_json::json!(entry.role);
        add(&format!("earlier_{}_message", role.as_str().unwrap_or_default()), &entry.text);
    }
    for turn in todo.earlier.iter().flatten() {
        add("earlier_request", &turn.text);
        add("earlier_reply", &turn.reply);
    }
    if let Some(error) = todo.attempts.iter().flatten().rev().find_map(|past| past.error.as_ref()) {
        add("error_of_the_last_attempt", error);
    }
    if let Some(schema) = &todo.schema {
        let rule = "Your final message must be JSON alone, matching this JSON Schema:";
        add("reply_format", &format!("{rule}\n{schema}"));
    }
    add("request", todo.text.as_deref().unwrap_or_default());
    parts.join("\n\n")
}

/// Models put JSON in a Markdown fence even when told not to.
pub(crate) fn unfenced(answer: &str) -> &str {
    let fenced = answer.trim().strip_prefix("```").and_then(|rest| rest.strip_suffix("```"));
    fenced
        .and_then(|inside| inside.split_once('\n'))
        .map_or(answer, |(_language, json)| json.trim())
}
