//! The few texts that reach a player outside the app: e-mail and push notifications.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

/// The first is the default.
const SOURCES: [(&str, &str); 3] = [
    ("en-US", include_str!("../../locales/en-US.ftl")),
    ("fr-FR", include_str!("../../locales/fr-FR.ftl")),
    ("ar-SA", include_str!("../../locales/ar-SA.ftl")),
];

static BUNDLES: LazyLock<[FluentBundle<FluentResource>; SOURCES.len()]> = LazyLock::new(|| {
    SOURCES.map(|(tag, source)| {
        let mut bundle = FluentBundle::new_concurrent(tag.parse().into_iter().collect());
        // Mail programs would take the isolation marks for part of a link.
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(
            FluentResource::try_new(source.into()).unwrap_or_else(|it| it.0),
        );
        bundle
    })
});

fn index(language: &str) -> usize {
    let is_same = |(tag, _): &(&str, _)| tag.split('-').next() == language.split('-').next();
    SOURCES.iter().position(is_same).unwrap_or_default()
}

/// The tag of the nearest language that has texts.
pub fn nearest(language: &str) -> &'static str {
    SOURCES[index(language)].0
}

pub fn text(language: &str, key: &str, values: &[(&str, &str)]) -> String {
    let (bundle, values) =
        (&BUNDLES[index(language)], FluentArgs::from_iter(values.iter().copied()));
    let Some(pattern) = bundle.get_message(key).and_then(|it| it.value()) else {
        return key.into();
    };
    bundle.format_pattern(pattern, Some(&values), &mut Vec::new()).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_of_the_app_has_every_text() {
        let keys: Vec<_> =
            SOURCES[0].1.lines().filter_map(|line| Some(line.split_once(" =")?.0)).collect();
        let values = [("name", "Ann"), ("site", "Club"), ("link", "https://example.org")];
        for folder in std::fs::read_dir("../frontend/locales").expect("the app has languages") {
            let language = folder.expect("a folder").file_name().display().to_string();
            assert_eq!(nearest(&language), language);
            for key in &keys {
                let text = text(&language, key, &values);
                assert!(text != *key && !text.contains('{'), "{language}: {text}");
            }
        }
    }
}
