//! Compiles the frontend's entries to wasm and generates their JavaScript glue.

use std::{cmp::Reverse, env, path::PathBuf, process::Command};

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::{Build, Mode, assets::compact_script, components};

const TARGET: &str = "wasm32-unknown-unknown";

/// Meant for the server's build, these would break or lint the nested one.
const OUTER_BUILD: [&str; 6] = [
    "CARGO_BUILD_BUILD_DIR",
    "CARGO_BUILD_RUSTFLAGS",
    "CARGO_BUILD_TARGET",
    "CARGO_ENCODED_RUSTFLAGS",
    "CARGO_TARGET_DIR",
    "RUSTC_WORKSPACE_WRAPPER",
];

pub struct Entry {
    pub name: String,
    pub glue: Vec<u8>,
    pub module: Vec<u8>,
    /// The module's static data, which holds every string literal that it uses.
    pub literals: String,
    pub components: components::Slots,
    /// The file that cargo wrote.
    pub artifact: PathBuf,
}

pub fn compile(build: &Build, names: &[&str]) -> Result<Vec<Entry>> {
    let (profile, folder) = match build.mode {
        Mode::Release => ("web", "web"),
        Mode::Dev => ("dev", "debug"),
    };
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo
        .current_dir(&build.workspace)
        .args(["build", "--package", "gridfold-frontend", "--target", TARGET, "--profile", profile])
        .args(names.iter().flat_map(|name| ["--bin", name]))
        .arg("--target-dir")
        .arg(&build.target_dir);
    for variable in OUTER_BUILD {
        cargo.env_remove(variable);
    }
    cargo.env("RUSTFLAGS", components::MANGLING);
    ensure!(
        cargo.status().context("cannot run cargo")?.success(),
        "the web app did not compile. If its target is missing, run: rustup target add {TARGET}"
    );

    let compiled = build.target_dir.join(TARGET).join(folder);
    let bind = |name: &&str| {
        let artifact = compiled.join(format!("{name}.wasm"));
        let mut output = Bindgen::new()
            .input_path(&artifact)
            .web(true)?
            .demangle(false)
            .omit_default_module_path(true)
            .remove_name_section(true)
            .remove_producers_section(true)
            .generate_output()
            .with_context(|| format!("cannot generate the bindings of `{name}`"))?;
        let mut glue = compact_script(output.js());
        let wasm = output.wasm_mut();
        // Each of these names holds a hash, which does not compress and is in both files.
        let imports = wasm.imports.iter_mut().map(|import| &mut import.name);
        let exports = wasm.exports.iter_mut().map(|export| &mut export.name);
        let mut hashed: Vec<_> = imports
            .filter(|name| name.starts_with("__wbg_"))
            .chain(exports.filter(|name| name.starts_with("_R")))
            .enumerate()
            .collect();
        // Longest first, because one name may begin with another.
        hashed.sort_by_key(|(_, name)| Reverse(name.len()));
        for (number, name) in hashed {
            let short = format!("${number}");
            glue = glue.replace(name.as_str(), &short);
            *name = short;
        }
        let components = components::locate(wasm)?;
        let literals = wasm.data.iter().map(|data| String::from_utf8_lossy(&data.value)).collect();
        let module = wasm.emit_wasm();
        Ok(Entry {
            name: (*name).into(),
            glue: glue.into(),
            module,
            literals,
            components,
            artifact,
        })
    };
    names.iter().map(bind).collect()
}
