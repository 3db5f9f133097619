//! Compiles the frontend's entries to wasm and generates their JavaScript glue.

use std::{env, process::Command};

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::{Build, Mode, assets::compact_script};

const TARGET: &str = "wasm32-unknown-unknown";

/// Meant for the server's build, these would break or lint the nested one.
const OUTER_BUILD: [&str; 7] = [
    "CARGO_BUILD_BUILD_DIR",
    "CARGO_BUILD_RUSTFLAGS",
    "CARGO_BUILD_TARGET",
    "CARGO_ENCODED_RUSTFLAGS",
    "CARGO_TARGET_DIR",
    "RUSTC_WORKSPACE_WRAPPER",
    "RUSTFLAGS",
];

pub struct Entry {
    pub name: String,
    pub glue: Vec<u8>,
    pub module: Vec<u8>,
    /// The module's static data, which holds every string literal that it uses.
    pub literals: String,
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
    ensure!(
        cargo.status().context("cannot run cargo")?.success(),
        "the web app did not compile. If its target is missing, run: rustup target add {TARGET}"
    );

    let compiled = build.target_dir.join(TARGET).join(folder);
    let bind = |name: &&str| {
        let mut output = Bindgen::new()
            .input_path(compiled.join(format!("{name}.wasm")))
            .web(true)?
            .demangle(false)
            .omit_default_module_path(true)
            .remove_name_section(true)
            .remove_producers_section(true)
            .generate_output()
            .with_context(|| format!("cannot generate the bindings of `{name}`"))?;
        let mut glue = compact_script(output.js());
        let wasm = output.wasm_mut();
        // Each of these names ends in a hash, which does not compress and is in both files.
        let imports = wasm.imports.iter_mut().filter(|import| import.name.starts_with("__wbg_"));
        for (number, import) in imports.enumerate() {
            let short = format!("${number}");
            glue = glue.replace(&import.name, &short);
            import.name = short;
        }
        let literals = wasm.data.iter().map(|data| String::from_utf8_lossy(&data.value)).collect();
        Ok(Entry { name: (*name).into(), glue: glue.into(), module: wasm.emit_wasm(), literals })
    };
    names.iter().map(bind).collect()
}
