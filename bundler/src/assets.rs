//! Publishes `static/` and `styles/` under hashed addresses.
//!
//! In our own scripts, styles and web manifest, a double-quoted string that starts with `./` or
//! `../` names another static file, and is replaced by that file's address.

use std::{collections::BTreeMap, path::Path};

use anyhow::{Context, Result, ensure};

use crate::{bundle::Bundle, sources};

/// The address of each asset, by its path in `frontend/`.
#[derive(Default)]
pub struct Assets {
    pub addresses: BTreeMap<String, String>,
}

impl Assets {
    pub fn publish(frontend: &Path, bundle: &mut Bundle) -> Result<Self> {
        let mut linker = Linker { frontend, bundle, assets: Assets::default(), trail: Vec::new() };
        for file in sources::list(&frontend.join("static"))? {
            linker.address_of(&format!("static/{file}"))?;
        }

        // The design system comes first, so that a feature's rules win over it.
        let mut sheets = sources::list(&frontend.join("styles"))?;
        sheets.sort_by_key(|sheet| !sheet.starts_with("base/"));
        let (mut styles, mut for_device) = (String::new(), String::new());
        for sheet in sheets {
            let rules = compact(&linker.linked(&format!("styles/{sheet}"))?);
            styles += &rules;
            if sheet.starts_with("base/") || sheet.starts_with("device/") {
                for_device += &rules;
            }
        }
        linker.assets.add(linker.bundle, "styles.css", styles.into());
        linker.assets.add(linker.bundle, "game.css", for_device.into());
        Ok(linker.assets)
    }

    pub fn add(&mut self, bundle: &mut Bundle, name: &str, content: Vec<u8>) -> String {
        let address = bundle.add_hashed(name, content);
        self.addresses.insert(name.into(), address.clone());
        address
    }
}

struct Linker<'a> {
    frontend: &'a Path,
    bundle: &'a mut Bundle,
    assets: Assets,
    /// The files being linked, each waiting for the address of the next.
    trail: Vec<String>,
}

impl Linker<'_> {
    fn address_of(&mut self, name: &str) -> Result<String> {
        if let Some(address) = self.assets.addresses.get(name) {
            return Ok(address.clone());
        }
        let links = [".css", ".js", ".webmanifest"].iter().any(|end| name.ends_with(end));
        let content = if !links || name.contains("/vendor/") {
            sources::read(&self.frontend.join(name))?
        } else if name.starts_with("static/scripts/") {
            compact_script(&self.linked(name)?).into()
        } else {
            self.linked(name)?.into()
        };
        Ok(self.assets.add(self.bundle, name, content))
    }

    fn linked(&mut self, name: &str) -> Result<String> {
        ensure!(!self.trail.iter().any(|waiting| waiting == name), "{name} imports itself");
        self.trail.push(name.into());
        let mut pieces = Vec::new();
        for piece in sources::read_text(&self.frontend.join(name))?.split('"') {
            pieces.push(if piece.starts_with("./") || piece.starts_with("../") {
                self.address_of(&resolve(name, piece)).with_context(|| format!("in {name}"))?
            } else {
                piece.into()
            });
        }
        self.trail.pop();
        Ok(pieces.join("\""))
    }
}

fn resolve(from: &str, relative: &str) -> String {
    let mut path: Vec<_> = from.split('/').collect();
    path.pop();
    for step in relative.split('/') {
        match step {
            "." => {}
            ".." => drop(path.pop()),
            name => path.push(name),
        }
    }
    path.join("/")
}

/// Drops a style sheet's indentation and the comments that start a line.
fn compact(sheet: &str) -> String {
    let spaced =
        |line: &str| [line, if line.ends_with(['{', '}', ';']) { "" } else { " " }].concat();
    code_lines(sheet).map(spaced).collect()
}

/// The same for a script, which must have no string that spans lines. Line breaks stay, since they
/// can end a statement.
pub fn compact_script(script: &str) -> String {
    code_lines(script)
        .filter(|line| !line.starts_with("//"))
        .flat_map(|line| [line, "\n"])
        .collect()
}

fn code_lines(source: &str) -> impl Iterator<Item = &str> {
    let mut in_comment = false;
    source.lines().map(str::trim).filter_map(move |mut line| {
        if in_comment || line.starts_with("/*") {
            let rest = line.split_once("*/").map(|(_, rest)| rest);
            in_comment = rest.is_none();
            line = rest.unwrap_or_default();
        }
        Some(line).filter(|line| !line.is_empty())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reference_is_relative_to_its_file() {
        assert_eq!(resolve("styles/base/type.css", "../../static/a.woff2"), "static/a.woff2");
        assert_eq!(resolve("static/scripts/start.js", "./crash.js"), "static/scripts/crash.js");
    }

    #[test]
    fn a_compacted_script_keeps_its_code_and_its_line_breaks() {
        let script = "// Why.\n/**\n * @param a\n */\nf(a)\n\n  /** @type {B} */ (g(\"//\"));\n";

        assert_eq!(compact_script(script), "f(a)\n (g(\"//\"));\n");
    }

    #[test]
    fn compacting_keeps_values_that_span_lines_apart() {
        let sheet = "/* Two\n   lines. */\n.a {\n  margin: 0\n    auto;\n  /* why */ top: 0;\n}\n";

        assert_eq!(compact(sheet), ".a {margin: 0 auto; top: 0;}");
    }
}
