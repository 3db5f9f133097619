//! Words, numbers and dates in the page's language.
//!
//! A page keeps one language for its whole life, so these are plain functions. They need a
//! browser: reducers return values, and components put those into words.

use domain::Refusal;
use js_sys::Array;
use wasm_bindgen::JsValue;

use crate::host;

/// The message under a key of `locales/`: `t!("loading")`. Variables follow it as `name = value`.
///
/// The bundler fails when the key is missing from any language.
#[macro_export]
macro_rules! t {
    ($key:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::i18n::message($key, &[$((stringify!($name), $crate::i18n::Value::to_js(&$value))),*])
    };
}

/// What a message's variable may hold. Numbers are written in the language's own way.
pub trait Value {
    fn to_js(&self) -> JsValue;
}

macro_rules! values {
    ($($kind:ty),* => |$value:ident| $js:expr) => {
        $(impl Value for $kind {
            fn to_js(&self) -> JsValue {
                let $value = self;
                $js
            }
        })*
    };
}

values!(u8, u16, u32, u64, usize, i32, i64 => |number| JsValue::from_f64(*number as f64));
values!(f64 => |number| JsValue::from_f64(*number));
values!(str, String, std::rc::Rc<str>, yew::AttrValue => |text| JsValue::from_str(text));

impl<T: Value + ?Sized> Value for &T {
    fn to_js(&self) -> JsValue {
        (**self).to_js()
    }
}

#[doc(hidden)]
pub fn message(key: &str, values: &[(&str, JsValue)]) -> String {
    lookup(key, values).unwrap_or_else(|| key.into())
}

fn lookup(key: &str, values: &[(&str, JsValue)]) -> Option<String> {
    let pairs = Array::new();
    for (name, value) in values {
        pairs.push(&JsValue::from_str(name));
        pairs.push(value);
    }
    host::translate(key, &pairs)
}

/// The message `refusal-<reason>`, or `fallback` for a reason newer than this release.
///
/// Arguments are shown as they are, since most are labels of the board. One that reads as a number
/// still selects a plural.
pub fn refusal<'a>(
    reason: &str,
    arguments: impl IntoIterator<Item = (&'a str, &'a str)>,
    fallback: &str,
) -> String {
    let values: Vec<_> = arguments.into_iter().map(|(name, value)| (name, value.to_js())).collect();
    let minutes = values.first().and_then(|(_, value)| value.as_string()?.parse::<u32>().ok());
    if let Some(minutes) = minutes.filter(|&it| reason == domain::reasons::MUTED.name && it > 90) {
        let (hours, days) = (minutes.div_ceil(60), minutes.div_ceil(24 * 60));
        return if hours < 48 {
            t!("muted-hours", count = hours)
        } else {
            t!("muted-days", count = days)
        };
    }
    lookup(&format!("refusal-{reason}"), &values).unwrap_or_else(|| fallback.into())
}

/// A refusal by the rules, in this browser.
pub fn refused(refused: &Refusal) -> String {
    let arguments = refused.arguments.iter().map(|(name, value)| (*name, value.as_str()));
    refusal(refused.reason.name, arguments, &refused.to_string())
}

pub fn number(value: impl Value) -> String {
    host::number(value.to_js().as_f64().unwrap_or(f64::NAN))
}

/// The day of an RFC 3339 instant.
pub fn date(instant: &str) -> String {
    host::date(instant, false)
}

pub fn date_time(instant: &str) -> String {
    host::date(instant, true)
}

/// Such as "5 minutes ago".
pub fn ago(instant: &str) -> String {
    host::ago(instant)
}

/// The page's language tag, such as `fr-FR`.
pub fn language() -> String {
    root_attribute("lang")
}

pub fn is_right_to_left() -> bool {
    root_attribute("dir") == "rtl"
}

fn root_attribute(name: &str) -> String {
    host::document()
        .document_element()
        .and_then(|root| root.get_attribute(name))
        .unwrap_or_default()
}
