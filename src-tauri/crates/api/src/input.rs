//! Reading what callers send: bytes into text, text into a request, with errors that name the field.

use std::{borrow::Cow, fmt, marker::PhantomData, str::FromStr};

use encoding_rs::{Encoding, UTF_8};
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, DeserializeOwned, value::MapAccessDeserializer},
};

use crate::{Error, Result, shorten};

/// Decodes by byte-order mark, else the declared charset, else UTF-8. Bad bytes are never replaced.
pub fn decode<'a>(bytes: &'a [u8], charset: Option<&str>, what: &str) -> Result<Cow<'a, str>> {
    // The web reads ASCII as Windows-1252, which would garble UTF-8 that was labelled so.
    let charset = charset.filter(|label| !label.to_ascii_lowercase().ends_with("ascii"));
    let declared = charset.map_or(Ok(UTF_8), |label| {
        Encoding::for_label(label.as_bytes()).ok_or_else(|| {
            Error::invalid(format!("The charset {label:?} is not known. Send {what} as UTF-8."))
        })
    })?;
    match declared.decode(bytes) {
        (text, _, false) => Ok(text),
        (_, encoding, true) => Err(Error::invalid(format!(
            "Some bytes of {what} are not valid {} text. Save or send it as UTF-8.",
            encoding.name()
        ))),
    }
}

/// Reads one JSON object, and nothing after it.
pub fn from_json<T: DeserializeOwned>(text: &str) -> Result<T> {
    // Tracking the path costs time, so only a failure is read again to find its field.
    serde_json::from_str::<Object<T>>(text).map(|object| object.0).map_err(|error| {
        if error.to_string().starts_with("recursion limit") {
            return Error::invalid("The JSON is nested too deep: keep it under 128 levels.");
        }
        if error.is_data()
            && let Err(placed) = from_fields::<T, _>(&mut serde_json::Deserializer::from_str(text))
        {
            return placed;
        }
        Error::invalid(format!(
            "That is not valid JSON: {error}. Check its quoting, or build it with a JSON tool such as jq."
        ))
    })
}

/// Reads the fields of a request from any format that serde knows.
pub fn from_fields<'de, T: Deserialize<'de>, D: Deserializer<'de>>(fields: D) -> Result<T> {
    serde_path_to_error::deserialize::<_, Object<T>>(fields).map(|object| object.0).map_err(
        |error| {
            let cause = shorten(&error.inner().to_string(), 400);
            Error::invalid(match shorten(&error.path().to_string(), 100).as_str() {
                "." | "?" => format!("The request is not usable: {cause}."),
                field => format!("`{field}` is not usable: {cause}."),
            })
        },
    )
}

/// A derived struct also accepts an array of its fields. This accepts an object only.
pub struct Object<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Fields<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Fields<T> {
            type Value = T;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a JSON object")
            }

            fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
                T::deserialize(MapAccessDeserializer::new(map))
            }
        }

        deserializer.deserialize_map(Fields(PhantomData)).map(Self)
    }
}

/// A whole number from `MIN` to `MAX`. `30.0` counts, since many scripts have only floats.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Whole<const MIN: i64, const MAX: i64>(i64);

impl<const MIN: i64, const MAX: i64> Whole<MIN, MAX> {
    pub fn new(value: i64) -> Result<Self> {
        if (MIN..=MAX).contains(&value) { Ok(Self(value)) } else { Err(Self::refusal(value)) }
    }

    pub fn clamped(value: u64) -> Self {
        Self(i64::try_from(value).unwrap_or(MAX).clamp(MIN, MAX))
    }

    pub fn get(self) -> i64 {
        self.0
    }

    fn refusal(value: impl fmt::Display) -> Error {
        Error::invalid(format!("{value} is not a whole number from {MIN} to {MAX}"))
    }
}

impl<const MIN: i64, const MAX: i64> TryFrom<u64> for Whole<MIN, MAX> {
    type Error = Error;

    fn try_from(value: u64) -> Result<Self> {
        Self::new(i64::try_from(value).map_err(|_| Self::refusal(value))?)
    }
}

impl<const MIN: i64, const MAX: i64> From<Whole<MIN, MAX>> for u64 {
    fn from(whole: Whole<MIN, MAX>) -> Self {
        const { assert!(MIN >= 0) };
        whole.0 as Self
    }
}

impl<const MIN: i64, const MAX: i64> From<Whole<MIN, MAX>> for u32 {
    fn from(whole: Whole<MIN, MAX>) -> Self {
        const { assert!(MIN >= 0 && MAX <= Self::MAX as i64) };
        whole.0 as Self
    }
}

impl<const MIN: i64, const MAX: i64> FromStr for Whole<MIN, MAX> {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        Self::new(typed.trim().parse().map_err(|_| Self::refusal(format!("{typed:?}")))?)
    }
}

impl<'de, const MIN: i64, const MAX: i64> Deserialize<'de> for Whole<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(deserializer)
            .map_err(|cause| de::Error::custom(cause.to_string().replace("f64", "a number")))?;
        let whole = if number.fract() == 0.0 {
            Self::new(number as i64)
        } else {
            Err(Self::refusal(number))
        };
        whole.map_err(de::Error::custom)
    }
}

impl<const MIN: i64, const MAX: i64> schemars::JsonSchema for Whole<MIN, MAX> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("Whole{MIN}To{MAX}").into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"type": "integer", "minimum": MIN, "maximum": MAX})
    }
}

impl<const MIN: i64, const MAX: i64> ts_rs::TS for Whole<MIN, MAX> {
    type WithoutGenerics = Self;
    type OptionInnerType = Self;

    fn name(_: &ts_rs::Config) -> String {
        "number".to_owned()
    }

    fn inline(config: &ts_rs::Config) -> String {
        Self::name(config)
    }
}
