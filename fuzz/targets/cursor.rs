//! A cursor has one spelling.

#![no_main]

#[path = "../../api/src/platform/paging/cursor.rs"]
mod cursor;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(cursor) = cursor::Cursor::decode(text) {
        assert_eq!(cursor.encode(), text);
    }
});
