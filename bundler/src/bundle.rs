//! The finished files by address, and how they are written out.

use std::{collections::BTreeMap, fs, io::Write, path::Path};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::{Mode, pages::Routes};

const MANIFEST: &str = "manifest.json";
const HASHED: &str = "/assets/";

#[derive(Default)]
pub struct Bundle {
    files: BTreeMap<String, Vec<u8>>,
}

impl Bundle {
    /// Adds a file under an address that changes with its content, and returns the address.
    pub fn add_hashed(&mut self, name: &str, content: Vec<u8>) -> String {
        let name = name.rsplit('/').next().unwrap_or(name);
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, "txt"));
        let address = format!("{HASHED}{stem}.{}.{extension}", fingerprint(&content));
        self.files.insert(address.clone(), content);
        address
    }

    /// Adds a file that browsers must find at the same address in every release.
    pub fn add_fixed(&mut self, address: &str, content: Vec<u8>) {
        self.files.insert(address.into(), content);
    }

    pub fn write(&self, out: &Path, routes: &Routes, mode: Mode) -> Result<()> {
        clear(out)?;
        let mut listed = BTreeMap::new();
        for (address, content) in &self.files {
            let write = |suffix: &str, bytes: &[u8]| {
                let path = out.join(format!("{}{suffix}", &address[1..]));
                fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))
            };
            let content_type = content_type(address);
            let compressed =
                mode == Mode::Release && !matches!(content_type, "font/woff2" | "image/png");
            write("", content)?;
            if compressed {
                write(".br", &brotli(content)?)?;
                write(".gz", &gzip(content)?)?;
            }
            let file = json!({
                "contentType": content_type,
                "fingerprint": fingerprint(content),
                "immutable": address.starts_with(HASHED),
                "compressed": compressed,
            });
            listed.insert(address, file);
        }
        let manifest = json!({ "routes": routes, "files": listed });
        Ok(fs::write(out.join(MANIFEST), serde_json::to_vec_pretty(&manifest)?)?)
    }
}

/// Removes the hashed files of an earlier bundle, and nothing that a person put there.
fn clear(out: &Path) -> Result<()> {
    let assets = out.join(&HASHED[1..]);
    if assets.exists() {
        ensure!(
            out.join(MANIFEST).is_file(),
            "{} holds files that are not a bundle. Name an empty folder.",
            out.display()
        );
        fs::remove_dir_all(&assets)?;
    }
    fs::create_dir_all(&assets).with_context(|| format!("cannot create {}", assets.display()))?;
    // Marks the folder as a bundle even if this build is interrupted.
    Ok(fs::write(out.join(MANIFEST), "")?)
}

pub fn fingerprint(content: &[u8]) -> String {
    Sha256::digest(content).iter().take(6).map(|byte| format!("{byte:02x}")).collect()
}

fn content_type(address: &str) -> &'static str {
    match address.rsplit('.').next() {
        Some("book") => "application/octet-stream",
        Some("css") => "text/css; charset=utf-8",
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("json") => "application/json",
        Some("png") => "image/png",
        Some("svg") => "image/svg+xml",
        Some("wasm") => "application/wasm",
        Some("webmanifest") => "application/manifest+json",
        Some("woff2") => "font/woff2",
        _ => "text/plain; charset=utf-8",
    }
}

fn brotli(content: &[u8]) -> Result<Vec<u8>> {
    let mut writer = brotli::CompressorWriter::new(Vec::new(), 1 << 16, 11, 22);
    writer.write_all(content)?;
    Ok(writer.into_inner())
}

fn gzip(content: &[u8]) -> Result<Vec<u8>> {
    let mut writer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    writer.write_all(content)?;
    Ok(writer.finish()?)
}
