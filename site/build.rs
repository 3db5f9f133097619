//! Builds the web app and lists its files for `src/store.rs` to embed.

use std::{env, fs, path::Path};

use anyhow::{Context, Result, bail};
use bundler::{Build, Mode};

fn main() -> Result<()> {
    let out = env::var("OUT_DIR")?;
    let out = Path::new(&out);
    println!("cargo::rerun-if-env-changed=GRIDFOLD_WEB");
    let files = match env::var("GRIDFOLD_WEB").unwrap_or_default().as_str() {
        "" => embed(out, Mode::Release)?,
        "dev" => embed(out, Mode::Dev)?,
        "skip" => String::new(),
        other => bail!("GRIDFOLD_WEB is `{other}`. Set it to `skip` or `dev`, or leave it unset."),
    };
    Ok(fs::write(out.join("embedded.rs"), format!("&[{files}]"))?)
}

fn embed(out: &Path, mode: Mode) -> Result<String> {
    let site = env::var("CARGO_MANIFEST_DIR")?;
    let workspace =
        Path::new(&site).parent().context("the site package is outside its workspace")?;
    for input in [
        "frontend",
        "domain/src",
        "domain/Cargo.toml",
        "engine/src",
        "engine/data",
        "engine/Cargo.toml",
        "schema.graphql",
        "Cargo.toml",
        "Cargo.lock",
    ] {
        println!("cargo::rerun-if-changed={}", workspace.join(input).display());
    }

    // OUT_DIR is TARGET/PROFILE/build/PACKAGE/out. Building in TARGET/web lets the server's debug
    // and release builds share one build of the app.
    let target_dir = out.ancestors().nth(4).unwrap_or(out).join("web");
    let bundle = out.join("bundle");
    Build { workspace: workspace.into(), target_dir, mode, only: None }.write_to(&bundle)?;

    let mut files = String::new();
    for folder in ["", "assets/"] {
        for entry in fs::read_dir(bundle.join(folder))? {
            let entry = entry?;
            if entry.file_type()?.is_file() {
                let name = format!("{folder}{}", entry.file_name().display());
                files += &format!("({name:?}, include_bytes!({:?})),\n", entry.path());
            }
        }
    }
    Ok(files)
}
