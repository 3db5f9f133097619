//! Compiles Fluent messages to the JSON that `static/scripts/messages.js` formats.
//!
//! Parsing here spares every visitor the download of a Fluent parser.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, anyhow, bail};
use fluent_syntax::ast::{self, Entry, Expression, InlineExpression, PatternElement, VariantKey};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Pattern {
    Text(String),
    Sequence(Vec<Pattern>),
    Variable { variable: String },
    Select { variable: String, variants: BTreeMap<String, Pattern>, default: String },
}

impl Pattern {
    /// The variables that a caller must give.
    pub fn variables(&self) -> BTreeSet<&str> {
        match self {
            Self::Text(_) => BTreeSet::new(),
            Self::Sequence(parts) => parts.iter().flat_map(Self::variables).collect(),
            Self::Variable { variable } => [variable.as_str()].into(),
            Self::Select { variable, variants, .. } => {
                variants.values().flat_map(Self::variables).chain([variable.as_str()]).collect()
            }
        }
    }
}

/// The messages of one `.ftl` file, by key.
pub fn compile(source: &str) -> Result<Vec<(String, Pattern)>> {
    let resource = fluent_syntax::parser::parse(source).map_err(|(_, errors)| {
        let line =
            source.bytes().take(errors[0].pos.start).filter(|&byte| byte == b'\n').count() + 1;
        anyhow!("line {line}: {}", errors[0].kind)
    })?;
    let mut messages = Vec::new();
    for entry in resource.body {
        match entry {
            Entry::Message(ast::Message { id, value: Some(value), attributes, .. })
                if attributes.is_empty() =>
            {
                messages.push((
                    id.name.into(),
                    pattern(&value).with_context(|| format!("in `{}`", id.name))?,
                ));
            }
            Entry::Message(ast::Message { id, .. }) | Entry::Term(ast::Term { id, .. }) => {
                bail!("`{}`: terms and attributes are not supported. Use a plain message.", id.name)
            }
            _ => {}
        }
    }
    Ok(messages)
}

fn pattern(source: &ast::Pattern<&str>) -> Result<Pattern> {
    let part = |element: &PatternElement<&str>| match element {
        PatternElement::TextElement { value } => Ok(Pattern::Text((*value).into())),
        PatternElement::Placeable { expression } => placeable(expression),
    };
    let mut parts = source.elements.iter().map(part).collect::<Result<Vec<_>>>()?;
    Ok(if parts.len() == 1 { parts.remove(0) } else { Pattern::Sequence(parts) })
}

fn placeable(expression: &Expression<&str>) -> Result<Pattern> {
    match expression {
        Expression::Inline(InlineExpression::StringLiteral { value }) => {
            Ok(Pattern::Text(fluent_syntax::unicode::unescape_unicode_to_string(value).into()))
        }
        Expression::Inline(InlineExpression::VariableReference { id }) => {
            Ok(Pattern::Variable { variable: id.name.into() })
        }
        Expression::Select {
            selector: InlineExpression::VariableReference { id },
            variants: source,
        } => {
            let (mut variants, mut default) = (BTreeMap::new(), String::new());
            for variant in source {
                let (VariantKey::Identifier { name: key }
                | VariantKey::NumberLiteral { value: key }) = variant.key;
                variants.insert(key.to_owned(), pattern(&variant.value)?);
                if variant.default {
                    default = key.into();
                }
            }
            Ok(Pattern::Select { variable: id.name.into(), variants, default })
        }
        _ => bail!("only variables, string literals and selections on a variable are supported"),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_plural_becomes_a_selection() {
        let messages =
            compile("moves = { $n ->\n  [one] One move\n *[other] { $n } moves\n}\n").unwrap();

        let variants = json!({ "one": "One move", "other": [{ "variable": "n" }, " moves"] });
        assert_eq!(
            json!(messages),
            json!([["moves", { "variable": "n", "variants": variants, "default": "other" }]])
        );
    }

    #[test]
    fn a_syntax_error_names_its_line() {
        let error = compile("fine = Fine\nbroken = { $\n").unwrap_err();

        assert!(error.to_string().starts_with("line 2:"), "{error}");
    }

    #[test]
    fn what_the_browser_cannot_format_is_refused() {
        for source in ["-term = A", "a = A\n  .title = B", "a = { b }", "a = { NUMBER($n) }"] {
            assert!(compile(source).is_err(), "{source}");
        }
    }
}
