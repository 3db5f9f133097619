//! What an administrator sets for the whole site. It is in the database, and each node reads it
//! every second.

use std::sync::Arc;

use parking_lot::RwLock;
use serde::{Deserialize, Serialize};

use super::error::{Error, Result};
use super::store::{Store, execute, select};

/// Its JSON is stored, so a new field needs a default.
#[derive(Clone, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SiteSettings {
    pub name: String,
    pub notice: Option<String>,
    pub access: Access,
    pub has_chat: bool,
    pub analysis: AnalysisAccess,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Access {
    Anyone,
    Members,
    Invited,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum AnalysisAccess {
    Everyone,
    Members,
    Nobody,
}

impl Default for SiteSettings {
    fn default() -> Self {
        let (access, analysis) = (Access::Anyone, AnalysisAccess::Everyone);
        Self { name: "Gridfold".into(), notice: None, access, has_chat: true, analysis }
    }
}

pub struct Settings {
    store: Store,
    current: RwLock<Arc<SiteSettings>>,
    /// Keeps a slow read from putting back what a later change replaced.
    reading: tokio::sync::Mutex<()>,
}

impl Settings {
    pub(super) async fn load(store: Store) -> Result<Self> {
        let settings = Self { store, current: RwLock::default(), reading: Default::default() };
        settings.reload().await.map(|()| settings)
    }

    pub fn get(&self) -> Arc<SiteSettings> {
        self.current.read().clone()
    }

    pub fn access(&self) -> Access {
        self.current.read().access
    }

    pub async fn set(&self, settings: &SiteSettings) -> Result<()> {
        let upsert =
            "INSERT INTO site_settings VALUES (0, $1) ON CONFLICT (id) DO UPDATE SET data = $1";
        let data = serde_json::to_string(settings).expect("settings are plain data");
        execute(&self.store.writes, upsert, [data.into()]).await?;
        self.reload().await
    }

    /// Settings that cannot be read are an error, since the defaults would open a closed site.
    pub(super) async fn reload(&self) -> Result<()> {
        let _guard = self.reading.lock().await;
        let data =
            select::<String>(&self.store.reads, "SELECT data FROM site_settings", []).await?;
        let settings = serde_json::from_str(data.first().map_or("{}", String::as_str));
        *self.current.write() =
            settings.map_err(|_| Error::Unavailable("the site's settings cannot be read"))?;
        Ok(())
    }
}
