//! The server's modules import in one direction, in the order that `lib.rs` lists them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

/// Each module with the number of its paragraph.
fn layers(root: &str) -> HashMap<&str, usize> {
    let paragraphs = root.split("\n\n").enumerate();
    let lines = paragraphs.flat_map(|(layer, text)| text.lines().map(move |line| (line, layer)));
    let modules = lines.filter_map(|(line, layer)| {
        Some((line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';')?, layer))
    });
    modules.collect()
}

/// What is wrong with the file at `path`, which is relative to `src`.
fn faults(path: &str, text: &str, layers: &HashMap<&str, usize>) -> Vec<String> {
    let own = path.split(['/', '.']).next().unwrap();
    let depth = path.trim_end_matches("/mod.rs").split('/').count();
    // The tests at the end of a file are one module deeper.
    let code = text.split("#[cfg(test)]\nmod ").next().unwrap();
    let is_in_name = |c: char| c.is_alphanumeric() || "_*".contains(c);
    let from_root = text.split("crate::").skip(1);
    let up_to_root = "super::".repeat(depth);
    let names = from_root.chain(code.split(&up_to_root).skip(1)).flat_map(|rest| {
        // rustfmt groups whole modules, as in `crate::{accounts, lobby}`.
        let end =
            if rest.starts_with('{') { rest.find('}') } else { rest.find(|c| !is_in_name(c)) };
        rest[..end.unwrap_or(rest.len())].split(|c| !is_in_name(c)).filter(|name| !name.is_empty())
    });
    // Anything but a module's name, such as a re-export, could hide an import.
    let is_allowed = |name: &&str| *name == own || layers.get(name) > layers.get(own);
    let imports = names.filter(|name| !is_allowed(name));
    let mut faults: Vec<_> =
        imports.map(|name| format!("{path} imports `crate::{name}`")).collect();
    if own != "app" && text.contains("impl App ") {
        faults.push(format!("{path} has an `impl App`"));
    }
    faults
}

#[test]
fn no_import_runs_back_up_and_the_app_is_only_wiring() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = std::fs::read_to_string(src.join("lib.rs")).unwrap();
    let layers = layers(&root);

    let mut found = Vec::new();
    for file in sources(&src) {
        let path = file.strip_prefix(&src).unwrap().to_str().unwrap();
        if !["lib.rs", "main.rs"].contains(&path) {
            found.extend(faults(path, &std::fs::read_to_string(&file).unwrap(), &layers));
        }
    }

    assert_eq!(found, Vec::<String>::new());
}

#[test]
fn the_check_notices_each_way_up() {
    let layers = layers("mod top;\n\nmod left;\npub mod right;\n\nmod bottom;\n");
    let count = |path, text| faults(path, text, &layers).len();

    assert_eq!(count("left/a.rs", "use crate::bottom::A; use crate::left::B; use super::C;"), 0);
    for text in [
        "use crate::top::A;",
        "crate::right::call()",
        "use crate::{bottom, top};",
        "use crate::Server;",
        "use super::super::top::A;",
        "impl App {}",
    ] {
        assert_eq!(count("left/a.rs", text), 1, "{text}");
    }
    assert_eq!(count("left/mod.rs", "use super::top::A;"), 1);
}
