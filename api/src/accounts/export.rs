//! Everything that the server holds about one player, for them to download.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use domain::{GameId, PlayerId, Preset, Version};
use serde_json::{Value, json};

use crate::app::App;
use crate::error::Result;
use crate::games::Passage;
use crate::paging::PageRequest;
use crate::quotas::{Activity, Actor};
use crate::store::{GameFilter, Span};

/// The version of the format, which `docs/api.md` describes.
const FORMAT: u32 = 1;

impl App {
    pub async fn export_account(&self, id: PlayerId) -> Result<Value> {
        self.quotas.spend(Activity::Upkeep, Actor::Player(id))?;
        let (account, store) = (self.account(id).await?, &self.store);
        let mut ratings = Vec::new();
        for preset in Preset::ALL {
            ratings.extend(store.rating_history(id, preset, None).await?.into_iter().rev().map(|entry| {
                json!({
                    "preset": entry.preset, "game": GameId::from_bits(entry.game_id), "at": entry.at,
                    "value": entry.value, "deviation": entry.deviation, "volatility": entry.volatility,
                })
            }));
        }
        let messages = store.messages_by(id).await?.into_iter();
        let messages =
            messages.map(|it| json!({ "room": it.room, "text": it.text, "sentAt": it.sent_at }));
        let reports = store.reports_by(id).await?.into_iter().map(|it| {
            json!({ "player": PlayerId::from_bits(it.subject), "note": it.note, "createdAt": it.created_at })
        });
        let tokens = store.tokens_of(id).await?.into_iter().map(|it| {
            json!({ "name": it.name, "createdAt": it.created_at, "lastUsedAt": it.last_used_at })
        });
        Ok(json!({
            "format": FORMAT,
            "player": {
                "id": id, "username": account.name, "isGuest": account.is_guest, "isBot": account.is_bot,
                "createdAt": account.created_at, "lastActiveAt": account.last_active_at,
                "avatarPng": store.avatar(id).await?.map(|png| BASE64_STANDARD.encode(png)),
            },
            "games": self.export_games(id).await?,
            "ratings": ratings,
            "messages": messages.collect::<Vec<_>>(),
            "reports": reports.collect::<Vec<_>>(),
            "apiTokens": tokens.collect::<Vec<_>>(),
            "blocked": store.blocked_by(id).await?,
        }))
    }

    async fn export_games(&self, player: PlayerId) -> Result<Vec<Value>> {
        let filter = GameFilter { player: Some(player), ..GameFilter::default() };
        let mut request = PageRequest { size: 100, after: None };
        let mut games = Vec::new();
        loop {
            let page = self.store.find_games(filter, Some(player), request).await?;
            let spans: Vec<_> =
                page.items.iter().map(|game| Span::after(game.game_id(), Version::NONE)).collect();
            for (span, stream) in spans.iter().zip(self.store.read_spans(&spans).await?) {
                let moments = Passage::stored(span.game, stream?).moments(Some(player));
                let events: Vec<_> = moments.map(|moment| json!(*moment.recorded)).collect();
                games.push(json!({ "id": span.game, "events": events }));
            }
            if !page.has_next {
                return Ok(games);
            }
            request.after = page.end;
        }
    }
}
