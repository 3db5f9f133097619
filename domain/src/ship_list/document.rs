//! JSON as it was written. `serde_json::Value` would sort ships by name, and drop one whose name
//! repeats.

use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Json {
    Text(String),
    Number(f64),
    List(Vec<Json>),
    Object(#[serde(deserialize_with = "entries")] Vec<(String, Json)>),
    Other(IgnoredAny),
}

impl Json {
    /// The field with this name in any letter case.
    pub fn field(&self, name: &str) -> Option<&Self> {
        let Self::Object(fields) = self else { return None };
        fields.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// `3`, and also `3.0` or `"3"`, as some exporters write it.
    pub fn integer(&self) -> Option<i32> {
        match self {
            &Self::Number(number) => {
                Some(number as i32).filter(|&whole| f64::from(whole) == number)
            }
            Self::Text(digits) => digits.parse().ok(),
            _ => None,
        }
    }
}

fn entries<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<(String, Json)>, D::Error> {
    struct Entries;

    impl<'de> Visitor<'de> for Entries {
        type Value = Vec<(String, Json)>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| map.next_entry().transpose()).collect()
        }
    }

    deserializer.deserialize_map(Entries)
}
