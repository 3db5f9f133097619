//! Builds the web app into a folder for `gridfold serve --web-dir`.

use std::{env, path::PathBuf};

use anyhow::{Context, Result, bail};
use gridfold_bundler::{Build, Mode};

const USAGE: &str = "usage: gridfold-bundler OUT [--dev] [--only ENTRY]";

fn main() -> Result<()> {
    let here = env::current_dir()?;
    let workspace = here
        .ancestors()
        .find(|folder| folder.join("frontend/pages.json").is_file())
        .context("run this inside Gridfold's repository: no frontend/pages.json was found")?;
    let target =
        env::var_os("CARGO_TARGET_DIR").map_or(workspace.join("target"), |dir| here.join(dir));
    let mut build = Build {
        workspace: workspace.into(),
        target_dir: target.join("web"),
        mode: Mode::Release,
        only: None,
    };

    let mut out = None;
    let mut arguments = env::args().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--dev" => build.mode = Mode::Dev,
            "--only" => build.only = Some(arguments.next().context(USAGE)?),
            "--help" | "-h" => {
                println!("{USAGE}");
                return Ok(());
            }
            path if out.is_none() && !path.starts_with('-') => out = Some(PathBuf::from(path)),
            other => bail!("unexpected argument `{other}`\n{USAGE}"),
        }
    }

    let out = out.context(USAGE)?;
    build.write_to(&out)?;
    println!("Serve it with: gridfold serve --web-dir {}", out.display());
    Ok(())
}
