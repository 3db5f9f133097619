//! Where the bundle's bytes come from.

use std::{collections::HashMap, path::PathBuf, sync::Arc};

use anyhow::{Context, Result};
use axum::body::Bytes;

use crate::manifest::Manifest;

const MANIFEST: &str = "manifest.json";

static EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

pub enum Store {
    Embedded {
        manifest: Arc<Manifest>,
        files: HashMap<&'static str, &'static [u8]>,
    },
    /// Read on each request, so that a new bundle shows without a restart.
    Folder(PathBuf),
}

impl Store {
    /// `None` when no folder is named and nothing is embedded.
    pub fn open(folder: Option<PathBuf>) -> Result<Option<Self>> {
        if let Some(folder) = folder {
            let check = || {
                anyhow::Ok(serde_json::from_slice::<Manifest>(&std::fs::read(
                    folder.join(MANIFEST),
                )?)?)
            };
            check().with_context(|| {
                format!(
                    "{0} holds no web app. Make one with: cargo run -p gridfold-bundler -- {0}",
                    folder.display()
                )
            })?;
            return Ok(Some(Self::Folder(folder)));
        }
        let files: HashMap<_, _> = EMBEDDED.iter().copied().collect();
        let Some(manifest) = files.get(MANIFEST) else { return Ok(None) };
        Ok(Some(Self::Embedded { manifest: serde_json::from_slice(manifest)?, files }))
    }

    pub async fn manifest(&self) -> Result<Arc<Manifest>> {
        match self {
            Self::Embedded { manifest, .. } => Ok(manifest.clone()),
            Self::Folder(_) => Ok(serde_json::from_slice(&self.read(MANIFEST).await?)?),
        }
    }

    /// `name` comes from the manifest, never from a request.
    pub async fn read(&self, name: &str) -> Result<Bytes> {
        match self {
            Self::Embedded { files, .. } => {
                Ok(Bytes::from_static(files.get(name).context("not embedded")?))
            }
            Self::Folder(folder) => Ok(tokio::fs::read(folder.join(name)).await?.into()),
        }
    }
}
