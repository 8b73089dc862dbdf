//! A message that has been checked and is ready to store. This is done before the writer is
//! involved, so a slow or bad message holds up nobody else.

use std::sync::Arc;

use serde::Serialize;
use switchboard_api::{limits::*, *};

use crate::{
    App, Permit,
    credential::Fingerprint,
    todo::{Body, reply_schema},
};

const DEFAULT: &str = "default";
const TITLE_CHARS: usize = 80;

pub(crate) struct Draft {
    pub(super) queue: Name,
    pub(super) thread: Option<Arc<str>>,
    pub(super) priority: i32,
    pub(super) expires: Option<Seconds>,
    pub(super) parent_id: Option<String>,
    pub(super) body: Arc<Body>,
    /// It waits for the owner's approval.
    pub held: bool,
    /// The core answers it at once, so it takes no place in a line.
    pub(super) is_ping: bool,
}

impl Draft {
    pub async fn new(app: &App, permit: &Permit, dispatch: Dispatch) -> Result<Self> {
        app.check_accepting()?;
        let Dispatch { message, key, parent_id } = dispatch;
        let Some(title) = message.text.lines().map(str::trim).find(|line| !line.is_empty()) else {
            return Err(Error::invalid("`text` is blank. Say what the agent should do."));
        };
        let queue = match permit.actor().grant().and_then(|grant| grant.terms.pinned_channel()) {
            Some(pinned) => pinned.clone(),
            None => filled(message.channel.as_deref())
                .unwrap_or(DEFAULT)
                .parse()
                .map_err(|cause| Error::invalid(format!("`channel` is not usable: {cause}.")))?,
        };
        permit.check_queue(&queue)?;
        let thread = filled(message.thread.as_deref()).filter(|thread| *thread != DEFAULT);
        let key = filled(key.as_deref());
        let context = message.context.as_ref().map(json);
        let history = message.history.as_ref().filter(|history| !history.is_empty()).map(json);
        for (field, text, limit) in [
            ("`thread`", thread, THREAD_BYTES),
            ("The idempotency key", key, KEY_BYTES),
            ("`context`", context.as_deref(), CONTEXT_BYTES),
        ] {
            if text.is_some_and(|text| text.len() > limit) {
                return Err(Error::invalid(format!("{field} is over {limit} bytes. Shorten it.")));
            }
        }
        if let Some(schema) = &message.schema {
            reply_schema::check_usable(schema.clone()).await?;
        }
        let priority = message.priority.map_or(0, |priority| priority.get() as i32);
        let fingerprint = key.map(|_| {
            let mut schema = message.schema.clone().unwrap_or_default();
            schema.sort_all_objects();
            let literal = message.literal == Some(true);
            Fingerprint::of(
                json(&(
                    &message.text,
                    &queue,
                    thread,
                    &history,
                    priority,
                    message.expires,
                    schema,
                    literal,
                    &parent_id,
                ))
                .as_bytes(),
            )
        });
        let body = Body {
            key: key.map(|key| format!("{} {key}", permit.actor().label()).into()),
            fingerprint,
            title: shorten(title, TITLE_CHARS).into(),
            context,
            schema: message.schema.as_ref().map(json),
            history,
            text: message.text.as_str().into(),
        };
        Ok(Self {
            queue,
            thread: thread.map(Arc::from),
            priority,
            expires: message.expires,
            parent_id,
            body: body.into(),
            held: false,
            is_ping: false,
        })
    }

    pub(super) fn pinging(self, is_ping: bool) -> Self {
        Self { is_ping, ..self }
    }
}

fn filled(text: Option<&str>) -> Option<&str> {
    text.filter(|text| !text.trim().is_empty())
}

fn json(value: &impl Serialize) -> Arc<str> {
    serde_json::to_string(value).unwrap_or_default().into()
}
