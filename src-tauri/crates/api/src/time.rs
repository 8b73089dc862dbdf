//! Instants and lengths of time.

use std::{fmt, ops::Add, str::FromStr, time::Duration};

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};
use ts_rs::TS;

use crate::{
    Error,
    input::Whole,
    limits::{DAY, HOUR, MINUTE},
};

/// Milliseconds since 1970 in the store, RFC 3339 on the wire.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    SerializeDisplay,
    DeserializeFromStr,
    TS,
    schemars::JsonSchema,
)]
#[ts(type = "string")]
#[schemars(inline, with = "String", description = "", extend("format" = "date-time"))]
#[cfg_attr(feature = "store", derive(sqlx::Type), sqlx(transparent))]
pub struct Timestamp(pub i64);

impl Timestamp {
    pub fn after_seconds(self, seconds: u64) -> Self {
        self + Duration::from_secs(seconds)
    }

    pub fn before_seconds(self, seconds: u64) -> Self {
        Self(self.0.saturating_sub_unsigned(seconds.saturating_mul(1000)))
    }

    /// Zero when `earlier` is in fact later.
    pub fn since(self, earlier: Self) -> Duration {
        Duration::from_millis(u64::try_from(self.0.saturating_sub(earlier.0)).unwrap_or(0))
    }
}

impl Add<Duration> for Timestamp {
    type Output = Self;

    fn add(self, duration: Duration) -> Self {
        Self(self.0.saturating_add(i64::try_from(duration.as_millis()).unwrap_or(i64::MAX)))
    }
}

impl From<jiff::Timestamp> for Timestamp {
    fn from(instant: jiff::Timestamp) -> Self {
        Self(instant.as_millisecond())
    }
}

impl From<Timestamp> for jiff::Timestamp {
    fn from(instant: Timestamp) -> Self {
        Self::from_millisecond(instant.0).unwrap_or(Self::MAX)
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.3}", jiff::Timestamp::from(*self))
    }
}

impl FromStr for Timestamp {
    type Err = jiff::Error;

    fn from_str(text: &str) -> Result<Self, jiff::Error> {
        text.parse::<jiff::Timestamp>().map(Self::from)
    }
}

/// Any length of time in seconds, from one second to a century.
pub type Seconds = Whole<1, { 36_500 * DAY as i64 }>;

/// Reads `90s`, `15m`, `30d` or `1h30m` as seconds.
pub fn parse_duration(typed: &str) -> Result<u64, Error> {
    let days = jiff::SpanRelativeTo::days_are_24_hours();
    let seconds = match typed.trim() {
        "0" => Ok(0),
        text => text
            .parse::<jiff::Span>()
            .and_then(|span| span.to_duration(days))
            .map(|length| length.as_secs_f64().ceil() as i64),
    };
    seconds.ok().and_then(|seconds| u64::try_from(seconds).ok()).ok_or_else(|| {
        Error::invalid(format!("{typed:?} is not a duration: write it like 90s, 15m, 2h or 30d"))
    })
}

/// The largest unit that fits `seconds` exactly: `90s`, `15m`, `30d`.
pub fn format_duration(seconds: u64) -> String {
    let (size, unit) = [(DAY, 'd'), (HOUR, 'h'), (MINUTE, 'm')]
        .into_iter()
        .find(|(size, _)| seconds > 0 && seconds.is_multiple_of(*size))
        .unwrap_or((1, 's'));
    format!("{}{unit}", seconds / size)
}

/// How long something lasts: a credential, or a finished todo under retention.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Lifetime {
    Forever,
    Seconds(#[ts(type = "number")] Seconds),
}

impl Lifetime {
    pub fn seconds(self) -> Option<u64> {
        match self {
            Self::Forever => None,
            Self::Seconds(seconds) => Some(seconds.into()),
        }
    }
}

impl FromStr for Lifetime {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self, Error> {
        if typed.trim().eq_ignore_ascii_case("never") {
            return Ok(Self::Forever);
        }
        Ok(Self::Seconds(parse_duration(typed)?.try_into()?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_read_as_people_type_them() {
        for (typed, seconds) in [
            ("90s", 90),
            ("15m", 900),
            (" 30d", 2_592_000),
            ("1h30m", 5400),
            ("2 weeks", 1_209_600),
            ("0s", 0),
        ] {
            assert_eq!(parse_duration(typed).unwrap(), seconds, "{typed}");
        }
        for ambiguous in ["90", "-5m", "1mo", "soon", ""] {
            assert!(parse_duration(ambiguous).is_err(), "{ambiguous}");
        }
        assert_eq!([90, 900, 2_592_000, 0].map(format_duration), ["90s", "15m", "30d", "0s"]);
    }
}
