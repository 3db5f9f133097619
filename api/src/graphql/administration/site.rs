//! The site's settings.

use async_graphql::{Enum, InputObject, SimpleObject};

use super::inputs::tidy;
use crate::app::App;
use crate::platform::settings::{self, SiteSettings};

/// Who may come in. On a closed site a stranger can read nothing but `site`.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "settings::Access")]
pub enum SiteAccess {
    /// Anyone can watch, play as a guest and sign up.
    Anyone,
    /// Only those who have signed up already.
    Members,
    /// Those too, and whoever comes with an invitation link.
    Invited,
}

/// Who may use the engine's analysis and the explorer.
#[derive(Enum, Clone, Copy, PartialEq, Eq)]
#[graphql(remote = "settings::AnalysisAccess")]
pub enum AnalysisAccess {
    /// Whoever may come in.
    Everyone,
    /// Players who have signed up.
    Members,
    /// It is turned off.
    Nobody,
}

/// What the site's administrators and its operator have chosen.
#[derive(SimpleObject)]
pub struct Site {
    /// "Gridfold" until it is changed.
    name: String,
    /// Shown to everyone, on every online page.
    notice: Option<String>,
    /// Who may come in.
    access: SiteAccess,
    /// Without it, every room is closed.
    has_chat: bool,
    /// Who may use analysis.
    analysis: AnalysisAccess,
    /// Whether a password can be reset by e-mail. Otherwise an administrator makes the link.
    has_email: bool,
}

impl Site {
    pub fn of(app: &App) -> Self {
        let SiteSettings { name, notice, access, has_chat, analysis } =
            SiteSettings::clone(&app.platform.settings.get());
        Self {
            name,
            notice,
            access: access.into(),
            has_chat,
            analysis: analysis.into(),
            has_email: app.email.is_on(),
        }
    }
}

/// All of the site's settings.
#[derive(InputObject)]
pub struct SiteSettingsInput {
    /// At most 40 characters.
    name: String,
    /// One line of at most 300 characters.
    notice: Option<String>,
    /// Who may come in.
    access: SiteAccess,
    /// Whether there is chat.
    has_chat: bool,
    /// Who may use analysis.
    analysis: AnalysisAccess,
}

impl From<SiteSettingsInput> for SiteSettings {
    fn from(
        SiteSettingsInput { name, notice, access, has_chat, analysis }: SiteSettingsInput,
    ) -> Self {
        let name = tidy(Some(name)).unwrap_or_default();
        Self {
            name,
            notice: tidy(notice),
            access: access.into(),
            has_chat,
            analysis: analysis.into(),
        }
    }
}
