//! Loads the translations, and refuses any that is incomplete.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Context, Result, ensure};

use crate::{
    fluent::{self, Pattern},
    sources,
};

/// The language that the others are translated from, and that visitors get by default.
pub const SOURCE: &str = "en-US";

pub type Catalogue = BTreeMap<String, Pattern>;

#[derive(Default)]
pub struct Locales {
    catalogues: BTreeMap<String, Catalogue>,
}

impl Locales {
    /// Reads `<language>/<feature>.ftl` under `folder`.
    pub fn load(folder: &Path) -> Result<Self> {
        let mut locales = Self::default();
        for file in sources::list(folder)? {
            if let Some((tag, _)) = file.split_once('/').filter(|_| file.ends_with(".ftl")) {
                let source = sources::read_text(&folder.join(&file))?;
                locales.add(tag, &source).with_context(|| format!("in locales/{file}"))?;
            }
        }
        let gaps = locales.gaps();
        ensure!(gaps.is_empty(), "the translations are incomplete:\n{}", gaps.join("\n"));
        Ok(locales)
    }

    pub fn catalogues(&self) -> &BTreeMap<String, Catalogue> {
        &self.catalogues
    }

    /// Checks that each key given to `t!` in the Rust sources under `folder` exists.
    pub fn check_usage(&self, folder: &Path) -> Result<()> {
        let known =
            self.catalogues.get(SOURCE).with_context(|| format!("locales/{SOURCE} is missing"))?;
        let mut missing = Vec::new();
        for file in sources::list(folder)?.iter().filter(|file| file.ends_with(".rs")) {
            let source = sources::read_text(&folder.join(file))?;
            let unknown = used_keys(&source).filter(|key| !known.contains_key(*key));
            missing.extend(unknown.map(|key| format!("src/{file} uses `{key}`")));
        }
        ensure!(
            missing.is_empty(),
            "some keys are in no translation file:\n{}",
            missing.join("\n")
        );
        Ok(())
    }

    fn add(&mut self, tag: &str, source: &str) -> Result<()> {
        let catalogue = self.catalogues.entry(tag.into()).or_default();
        for (key, pattern) in fluent::compile(source)? {
            ensure!(!catalogue.contains_key(&key), "`{key}` is defined twice in {tag}");
            catalogue.insert(key, pattern);
        }
        Ok(())
    }

    fn gaps(&self) -> Vec<String> {
        let empty = Catalogue::new();
        let source = self.catalogues.get(SOURCE).unwrap_or(&empty);
        let mut gaps = Vec::new();
        for (tag, catalogue) in &self.catalogues {
            let lacking = source.keys().filter(|key| !catalogue.contains_key(*key));
            gaps.extend(lacking.map(|key| format!("{tag} lacks `{key}`")));
            for (key, pattern) in catalogue {
                let Some(original) = source.get(key) else {
                    gaps.push(format!("{SOURCE} lacks `{key}`, which {tag} has"));
                    continue;
                };
                for name in pattern.variables().difference(&original.variables()) {
                    gaps.push(format!("`{key}` uses ${name} in {tag} but not in {SOURCE}"));
                }
            }
        }
        gaps
    }
}

/// The messages that an entry with these string literals can ask for.
///
/// The key of a refusal is put together at run time, from a reason that is among the literals, or
/// from any reason at all if the entry calls the API.
pub fn used_by<'a>(
    catalogue: &'a Catalogue,
    literals: &str,
    calls_the_api: bool,
) -> BTreeMap<&'a String, &'a Pattern> {
    let is_used = |key: &str| match key.strip_prefix("refusal-") {
        Some(reason) => calls_the_api || literals.contains(reason),
        None => literals.contains(key),
    };
    catalogue.iter().filter(|(key, _)| is_used(key)).collect()
}

fn used_keys(source: &str) -> impl Iterator<Item = &str> {
    source.match_indices("t!(").filter_map(|(at, call)| {
        let ends_another_name = source[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
        let literal = source[at + call.len()..].trim_start().strip_prefix('"')?;
        literal.split('"').next().filter(|_| !ends_another_name)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn missing_keys_and_unknown_variables_are_gaps() {
        let mut locales = Locales::default();
        locales.add("en-US", "hello = Hello { $name }\nbye = Bye").unwrap();
        locales.add("fr-FR", "hello = Bonjour { $nom }\nextra = En plus").unwrap();

        assert_eq!(
            locales.gaps(),
            [
                "fr-FR lacks `bye`",
                "en-US lacks `extra`, which fr-FR has",
                "`hello` uses $nom in fr-FR but not in en-US"
            ]
        );
    }

    #[test]
    fn an_entry_gets_the_messages_that_it_names_and_with_the_api_every_refusal() {
        let mut locales = Locales::default();
        let source = "hello = Hello\nbye = Bye\nrefusal-late = Too late\nrefusal-shut = Shut";
        locales.add(SOURCE, source).unwrap();
        let used = |literals, calls_the_api| {
            used_by(&locales.catalogues()[SOURCE], literals, calls_the_api)
                .into_keys()
                .collect::<Vec<_>>()
        };

        assert_eq!(used("buttonhellodivlate", false), ["hello", "refusal-late"]);
        assert_eq!(used("div", true), ["refusal-late", "refusal-shut"]);
    }

    #[test]
    fn a_key_defined_twice_is_refused() {
        let mut locales = Locales::default();
        locales.add("en-US", "hello = Hello").unwrap();

        assert!(locales.add("en-US", "hello = Hi").is_err());
    }

    #[test]
    fn keys_are_found_in_calls_of_t_alone() {
        let source = "t!(\"a\"); format!(\"b\"); crate::t!(\n  \"c\", n = 1)";

        assert_eq!(used_keys(source).collect::<Vec<_>>(), ["a", "c"]);
    }
}
