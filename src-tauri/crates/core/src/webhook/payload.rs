//! Reading a few fields of a payload that may be large, oddly shaped, or not JSON at all.

use std::collections::HashMap;

use serde_json::value::RawValue;
use switchboard_api::shorten;

const LINE_CHARS: usize = 200;

/// One level of a JSON object. What is below it is parsed only if it is asked for.
#[derive(Default)]
pub(super) struct Fields<'a>(HashMap<String, &'a RawValue>);

impl<'a> Fields<'a> {
    /// Anything but an object has no fields.
    pub fn of(json: &'a str) -> Self {
        Self(serde_json::from_str(json).unwrap_or_default())
    }

    pub fn object(&self, name: &str) -> Self {
        self.0.get(name).map(|value| Self::of(value.get())).unwrap_or_default()
    }

    pub fn list(&self, name: &str) -> Vec<&'a RawValue> {
        self.0
            .get(name)
            .and_then(|value| serde_json::from_str(value.get()).ok())
            .unwrap_or_default()
    }

    pub fn is_true(&self, name: &str) -> bool {
        self.0.get(name).is_some_and(|value| value.get() == "true")
    }

    /// A string that is not blank, or a whole number.
    pub fn text(&self, name: &str) -> Option<String> {
        let json = self.0.get(name)?.get();
        let number = || json.parse::<u64>().ok().map(|number| number.to_string());
        serde_json::from_str(json).ok().or_else(number).filter(|text| !text.trim().is_empty())
    }

    pub fn line(&self, name: &str) -> Option<String> {
        self.text(name).map(|text| one_line(&text))
    }
}

/// Short and on one line, so that it cannot pass for a line of the summary's own.
pub(super) fn one_line(text: &str) -> String {
    let text = shorten(text.trim(), LINE_CHARS);
    text.replace(|c: char| c.is_control() || c.is_whitespace(), " ")
}
