//! Names in any script, unique whatever their letter case or Unicode form.

use caseless::Caseless;
use domain::text::{is_invisible, steers_shaping};
use domain::{Refusal, reasons, text};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const LENGTHS: std::ops::RangeInclusive<usize> = 1..=32;

/// What the API, and the app in each language, show for a deleted player.
const DELETED: [&str; 4] = ["[deleted]", "Deleted player", "Joueur supprimé", "لاعب محذوف"];

pub struct Username {
    /// As it is shown.
    pub name: String,
    pub key: String,
    pub skeleton: String,
}

impl Username {
    pub fn new(typed: &str) -> Result<Self, Refusal> {
        Self::check(typed).map_err(|refusal| refusal.within("username"))
    }

    /// Whether it would pass for a guest's name, or for what stands in for a deleted player's.
    pub fn is_reserved(&self) -> bool {
        let is_guests = |(word, number): (&str, &str)| {
            skeleton(word) == skeleton("guest") && number.chars().all(char::is_numeric)
        };
        self.key.split_once(' ').is_some_and(is_guests)
            || DELETED.iter().any(|it| skeleton(it) == self.skeleton)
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
        Ok(Self { skeleton: skeleton(&name), name, key })
    }
}

/// Equal for two names exactly when they count as one: Unicode's compatibility caseless match,
/// without the characters that only steer how their neighbours are drawn.
pub fn key(name: &str) -> String {
    let letters = name.chars().filter(|&c| !steers_shaping(c));
    letters.nfd().default_case_fold().nfkd().default_case_fold().nfkc().collect()
}

/// Equal for two names that look alike, by Unicode's table of confusables. The table goes first
/// because `I` looks like `l` and `i` does not, and again for the letters that lose their case.
pub fn skeleton(name: &str) -> String {
    let shown: String = name.chars().filter(|&c| !steers_shaping(c)).nfkc().collect();
    let shapes: String = unicode_security::skeleton(&shown).collect();
    unicode_security::skeleton(&key(&shapes)).collect()
}
