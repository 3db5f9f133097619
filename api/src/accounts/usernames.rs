//! Names in any script, unique whatever their letter case or Unicode form.

use caseless::Caseless;
use domain::{Refusal, reasons, text};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const LENGTHS: std::ops::RangeInclusive<usize> = 1..=32;

pub struct Username {
    /// As it is shown.
    pub name: String,
    pub key: String,
}

impl Username {
    pub fn new(typed: &str) -> Result<Self, Refusal> {
        Self::check(typed).map_err(|refusal| refusal.within("username"))
    }

    fn check(typed: &str) -> Result<Self, Refusal> {
        let name: String = typed.nfc().collect();
        reasons::USERNAME_LENGTH.unless_in(name.chars().count(), LENGTHS)?;
        if let Some(character) = name.chars().find(|&c| is_invisible(c)) {
            return Err(reasons::USERNAME_CHARACTER.with("character", text::code_point(character)));
        }
        let key = key(&name);
        reasons::USERNAME_SPACES.when(key.split(' ').any(str::is_empty))?;
        let is_letter = |c: char| c.is_alphanumeric() && !is_combining_mark(c);
        reasons::USERNAME_NEEDS_LETTER.when(!name.chars().any(is_letter))?;
        Ok(Self { name, key })
    }
}

/// Equal for two names exactly when they count as one: Unicode's compatibility caseless match,
/// without the characters that only steer how their neighbours are drawn.
pub fn key(name: &str) -> String {
    let letters = name.chars().filter(|&c| !steers_shaping(c));
    letters.nfd().default_case_fold().nfkd().default_case_fold().nfkc().collect()
}

/// Joiners and variation selectors, which Persian, Indic scripts and emoji need.
const fn steers_shaping(c: char) -> bool {
    matches!(c, '\u{200c}' | '\u{200d}' | '\u{180b}'..='\u{180f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
}

/// Controls, blanks, and Unicode's other default-ignorable code points.
fn is_invisible(c: char) -> bool {
    let is_ignorable = matches!(c,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{200b}'
        | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{2800}' | '\u{3164}'
        | '\u{feff}' | '\u{ffa0}' | '\u{fff0}'..='\u{fffb}' | '\u{1bca0}'..='\u{1bca3}'
        | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e00ff}' | '\u{e01f0}'..='\u{e0fff}'
    );
    is_ignorable || c.is_control() || (c.is_whitespace() && !matches!(c, ' ' | '\u{3000}'))
}
