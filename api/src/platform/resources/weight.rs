//! What a request will cost in memory, told from its text before it is parsed.
//!
//! Parsed, `[0,0,0]` takes dozens of times the room of its text, so a limit on bytes is not enough.

use crate::platform::error::{Error, Result};
use crate::platform::limits::{
    BODY_BYTES, JSON_CONTAINERS, JSON_VALUES, LARGE_PER_NODE, QUERY_BYTES,
};

// Bytes of memory for each part, over all the copies that running a request makes.
pub const BYTE: usize = 4;
const QUERY_BYTE: usize = 40;
const VALUE: usize = 250;
const CONTAINER: usize = 700;
pub const REPLY_ITEM: usize = 400;
/// The largest request that has few values, such as one with a file in it.
pub const UPLOAD: usize = weight(BODY_BYTES, 1_000, 1_000);

const _: () = assert!(weight(BODY_BYTES, JSON_VALUES, JSON_CONTAINERS) <= LARGE_PER_NODE);

const fn weight(bytes: usize, values: usize, containers: usize) -> usize {
    let query_bytes = if bytes < QUERY_BYTES { bytes } else { QUERY_BYTES };
    bytes * BYTE + query_bytes * QUERY_BYTE + values * VALUE + containers * CONTAINER
}

pub fn weigh(json: &[u8]) -> Result<usize> {
    let (mut commas, mut containers) = (0, 0);
    let (mut is_in_string, mut is_escaped) = (false, false);
    for &byte in json {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'"' => is_in_string = !is_in_string,
            _ if is_in_string => is_escaped = byte == b'\\',
            b',' => commas += 1,
            b'{' | b'[' => containers += 1,
            _ => {}
        }
    }
    // Each value is the first in its container, or follows a comma.
    let values = commas + containers;
    let excess = |limit, what| Error::TooComplex(format!("The JSON has more than {limit} {what}."));
    if containers > JSON_CONTAINERS {
        Err(excess(JSON_CONTAINERS, "objects and lists"))
    } else if values > JSON_VALUES {
        Err(excess(JSON_VALUES, "values"))
    } else {
        Ok(weight(json.len(), values, containers))
    }
}
