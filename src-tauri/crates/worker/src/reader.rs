//! Taking the answer, any error and the cost from what a command prints on stdout.

use serde_json::Value;
use switchboard_api::{
    Error, Result, input,
    limits::{MIB, REPLY_BYTES},
};

use crate::{
    preset::{Effect, Rule},
    tail::Tail,
};

/// Room for the longest reply with every character escaped. A longer event is passed over.
const LINE_BYTES: usize = 8 * MIB;

#[derive(Default)]
pub(crate) struct Reader {
    /// Absent for a plain command, whose whole output is the answer.
    rules: Option<&'static [Rule]>,
    line: Vec<u8>,
    answer: Vec<u8>,
    succeeded: bool,
    doomed: bool,
    /// What the command itself reported.
    pub problem: Option<String>,
    pub cost_usd: Option<f64>,
}

impl Reader {
    pub fn new(rules: Option<&'static [Rule]>) -> Self {
        Self { rules, ..Self::default() }
    }

    /// Fails as soon as the answer is too long to be a reply.
    pub fn read(&mut self, bytes: &[u8], shown: &Tail) -> Result<()> {
        if self.rules.is_none() {
            self.answer.extend(bytes);
            shown.push(bytes);
        } else {
            for piece in bytes.split_inclusive(|byte| *byte == b'\n') {
                if self.line.len() < LINE_BYTES {
                    self.line.extend(piece);
                }
                if piece.ends_with(b"\n") {
                    self.end_line(shown);
                }
            }
        }
        if self.answer.len() > REPLY_BYTES {
            return Err(Error::failed("The command's answer is over 1 MiB, the most for a reply."));
        }
        Ok(())
    }

    pub fn end_line(&mut self, shown: &Tail) {
        let line = std::mem::take(&mut self.line);
        let Ok(event) = serde_json::from_slice::<Value>(&line) else { return shown.push(&line) };
        let holds = |(pointer, expected): &(&str, &str)| match event.pointer(pointer) {
            Some(Value::String(text)) => text == expected,
            other => other.map(Value::to_string).as_deref() == Some(expected),
        };
        for (conditions, effects) in self.rules.unwrap_or_default() {
            if conditions.iter().all(holds) {
                for effect in *effects {
                    self.apply(effect, &event, shown);
                }
            }
        }
    }

    fn apply(&mut self, effect: &Effect, event: &Value, shown: &Tail) -> Option<()> {
        let text = |pointer: &str| event.pointer(pointer)?.as_str();
        match *effect {
            Effect::Answer(pointer) => self.answer = text(pointer)?.into(),
            Effect::Append(pointer) => {
                self.answer.extend(text(pointer)?.as_bytes());
                shown.push(text(pointer)?.as_bytes());
            }
            Effect::Discard if self.answer.is_empty() => {}
            Effect::Discard => {
                self.answer.clear();
                shown.push(b"\n");
            }
            Effect::Problem(pointer) => {
                (self.problem, self.succeeded) = (Some(text(pointer)?.to_owned()), false);
            }
            Effect::Fatal(pointer) => {
                self.apply(&Effect::Problem(pointer), event, shown)?;
                self.doomed = true;
            }
            Effect::Succeed if self.doomed => {}
            Effect::Succeed => (self.problem, self.succeeded) = (None, true),
            Effect::Cost(pointer) => self.cost_usd = Some(event.pointer(pointer)?.as_f64()?),
            Effect::Show(label, pointer) => {
                shown.push(format!("{label}{}\n", text(pointer)?).as_bytes());
            }
        }
        Some(())
    }

    /// For a command that has exited with 0.
    pub fn answer(&self) -> Result<String> {
        if self.rules.is_some() && (!self.succeeded || self.answer.trim_ascii().is_empty()) {
            return Err(Error::failed("The command ended without an answer."));
        }
        Ok(input::decode(&self.answer, None, "the command's output")?.into_owned())
    }
}
