//! Scans the text of a query, for the limits that must hold before it is parsed.

/// Strings and comments are not counted.
#[derive(Default)]
pub struct TextStats {
    /// The most that are open at once.
    pub brackets: usize,
    /// The length of the longest name or number.
    pub word: usize,
}

impl TextStats {
    pub fn of(query: &str) -> Self {
        let (mut most, mut now) = (Self::default(), Self::default());
        let mut rest = query.as_bytes();
        while let [byte, after @ ..] = rest {
            rest = match byte {
                b'#' => {
                    let end = after.iter().position(|byte| b"\r\n".contains(byte));
                    &after[end.unwrap_or(after.len())..]
                }
                b'"' => match after.strip_prefix(b"\"\"") {
                    Some(block) => skip_string(block, b"\"\"\"", &[b"\\\"\"\""]),
                    None => skip_string(after, b"\"", &[b"\\\\", b"\\\""]),
                },
                _ => after,
            };
            match byte {
                b'{' | b'[' | b'(' => now.brackets += 1,
                b'}' | b']' | b')' => now.brackets = now.brackets.saturating_sub(1),
                _ => {}
            }
            now.word = if byte.is_ascii_alphanumeric() || *byte == b'_' { now.word + 1 } else { 0 };
            most =
                Self { brackets: most.brackets.max(now.brackets), word: most.word.max(now.word) };
        }
        most
    }
}

/// Returns what follows the string's `end`. An unterminated string is not skipped.
fn skip_string<'a>(string: &'a [u8], end: &[u8], escapes: &[&[u8]]) -> &'a [u8] {
    let mut rest = string;
    while !rest.is_empty() {
        if let Some(after) = rest.strip_prefix(end) {
            return after;
        }
        rest = escapes.iter().find_map(|escape| rest.strip_prefix(*escape)).unwrap_or(&rest[1..]);
    }
    string
}
