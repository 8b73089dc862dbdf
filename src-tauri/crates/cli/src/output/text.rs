//! Making values fit to read on a terminal.

use switchboard_api::{Timestamp, limits::*};

/// Control characters move the cursor or set the clipboard, and direction overrides reorder text.
fn is_harmful(c: char) -> bool {
    (c.is_control() && !matches!(c, '\n' | '\t'))
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Spells out what a terminal would obey.
pub fn harmless(text: &str) -> String {
    spell_out(&text.replace("\r\n", "\n"), |c| c.escape_default().to_string())
}

/// JSON's own escaping leaves some of them raw. The value stays the same.
pub(super) fn escape_in_json(json: &str) -> String {
    spell_out(json, |c| format!("\\u{:04x}", u32::from(c)))
}

fn spell_out(text: &str, spelling: impl Fn(char) -> String) -> String {
    text.chars().fold(String::with_capacity(text.len()), |mut safe, c| {
        if is_harmful(c) {
            safe.push_str(&spelling(c))
        } else {
            safe.push(c)
        }
        safe
    })
}

/// "5m ago", "in 89d", or "never".
pub fn when(at: impl Into<Option<Timestamp>>) -> String {
    let Some(at) = at.into() else { return "never".to_owned() };
    let now = Timestamp::from(jiff::Timestamp::now());
    let seconds = now.since(at).max(at.since(now)).as_secs();
    let units = [(DAY, 'd'), (HOUR, 'h'), (MINUTE, 'm')];
    let (size, unit) = units.into_iter().find(|(size, _)| seconds >= 2 * size).unwrap_or((1, 's'));
    let length = format!("{}{unit}", (seconds + size / 2) / size);
    if at <= now { format!("{length} ago") } else { format!("in {length}") }
}
