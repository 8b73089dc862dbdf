//! What the owner decided for a webhook: which events make todos, and which of those are held.

use serde::{Deserialize, Serialize};
use switchboard_api::*;

const ENTRY_CHARS: usize = 100;
const INSTRUCTION_CHARS: usize = 8_000;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Rules {
    pub kind: WebhookKind,
    pub allow: Vec<String>,
    pub auto: bool,
    pub events: Vec<String>,
    pub instruction: Option<String>,
}

impl Rules {
    pub fn new(request: &AddWebhook) -> Result<Self> {
        let kind = request.kind;
        let allow = entries(&request.allow, "GitHub login", |login| {
            let login = login.trim_start_matches('@');
            let allowed = |c: char| c.is_ascii_alphanumeric() || "-_[]".contains(c);
            login.chars().all(allowed).then(|| login.to_owned())
        })?;
        if kind != WebhookKind::Github && !allow.is_empty() {
            return Err(Error::invalid(
                "Only GitHub says who caused an event, so this kind has no logins to allow. Hold every delivery, or none.",
            ));
        }
        let events = entries(&request.events, "event", |event| {
            let event = event.trim_end_matches(".*");
            let event =
                if kind == WebhookKind::Github { event.replace('-', "_") } else { event.into() };
            (!event.contains(|c: char| c.is_control() || c == '*')).then_some(event)
        })?;
        if kind == WebhookKind::Github {
            events.iter().try_for_each(|event| super::github::check_event_name(event))?;
        }
        let instruction = request.instruction.clone().filter(|text| !text.trim().is_empty());
        if instruction.as_ref().is_some_and(|text| text.chars().count() > INSTRUCTION_CHARS) {
            return Err(Error::invalid(format!(
                "The instruction is over {INSTRUCTION_CHARS} characters. Give less, or a path to read."
            )));
        }
        Ok(Self { kind, allow, auto: request.auto == Some(true), events, instruction })
    }

    /// `issues` takes `issues.opened`, but not `issues_closed`.
    pub fn takes(&self, event: &str) -> bool {
        let event = event.to_lowercase();
        let names = |wanted: &String| {
            event.strip_prefix(wanted).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        self.events.is_empty() || self.events.iter().any(names)
    }

    /// A signature proves who sent a delivery, not who wrote what is in it.
    pub fn holds(&self, actor: Option<&str>) -> bool {
        let is_allowed =
            |actor: &str| self.allow.iter().any(|login| login.eq_ignore_ascii_case(actor));
        !self.auto && !actor.is_some_and(is_allowed)
    }

    /// What runs without the owner's approval.
    pub fn unheld(&self) -> String {
        match &self.allow[..] {
            _ if self.auto => "every delivery, whoever wrote it".to_owned(),
            [] => "nothing".to_owned(),
            logins => format!("events from {}", listed(logins)),
        }
    }

    pub fn describe(&self, proposal: Proposal) -> Proposal {
        let events = if self.events.is_empty() { "all".to_owned() } else { listed(&self.events) };
        proposal
            .term("Kind", self.kind)
            .term("Events", events)
            .term("Instruction", self.instruction.as_deref().unwrap_or("none"))
            .term("Runs without approval", self.unheld())
    }
}

/// A list as people type it: in any case, and with commas or spaces in place of repeats.
fn entries(
    typed: &Option<Vec<String>>,
    noun: &str,
    clean: impl Fn(&str) -> Option<String>,
) -> Result<Vec<String>> {
    let words =
        typed.iter().flatten().flat_map(|entry| entry.split(',')).flat_map(str::split_whitespace);
    let entry = |word: &str| {
        let usable = |entry: &String| (1..=ENTRY_CHARS).contains(&entry.len());
        clean(&word.to_lowercase()).filter(usable).ok_or_else(|| {
            let word = shorten(word, ENTRY_CHARS);
            Error::invalid(format!("{word:?} is not a usable {noun}. Name each one in full."))
        })
    };
    let mut entries = words.map(entry).collect::<Result<Vec<_>>>()?;
    entries.sort();
    entries.dedup();
    Ok(entries)
}
