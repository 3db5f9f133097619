//! Everything that the server holds about one player, for them to download.

use std::net::IpAddr;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use domain::{GameId, PlayerId, Preset, Version};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use crate::app::App;
use crate::error::Result;
use crate::games::Passage;
use crate::paging::PageRequest;
use crate::quotas::{Activity, Actor};
use crate::store::{GameFilter, Span};

/// The version of the format, which `docs/api.md` describes.
const FORMAT: u32 = 1;

#[derive(Serialize)]
struct Export {
    #[serde(flatten)]
    about: Value,
    games: Vec<Box<RawValue>>,
}

#[derive(Serialize)]
struct Game {
    id: GameId,
    events: Vec<Box<RawValue>>,
}

impl App {
    /// As JSON.
    pub async fn export_account(&self, id: PlayerId, from: IpAddr) -> Result<String> {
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
        let about = json!({
            "format": FORMAT,
            "player": {
                "id": id, "username": account.name, "isGuest": account.is_guest, "isBot": account.is_bot,
                "createdAt": account.created_at, "lastActiveAt": account.last_active_at,
                "avatarPng": store.avatar(id).await?.map(|png| BASE64_STANDARD.encode(png)),
            },
            "ratings": ratings,
            "messages": messages.collect::<Vec<_>>(),
            "reports": reports.collect::<Vec<_>>(),
            "apiTokens": tokens.collect::<Vec<_>>(),
            "blocked": store.blocked_by(id).await?,
        });
        let (mut lease, mut bytes) = (None, 0);
        let make_room = |more| {
            bytes += more;
            self.intake.export(&mut lease, from, bytes)
        };
        let export = Export { about, games: self.export_games(id, make_room).await? };
        Ok(serde_json::to_string(&export).expect("an export is plain data"))
    }

    /// Each as text, which takes a tenth of the room of a `Value`.
    async fn export_games(
        &self,
        player: PlayerId,
        mut make_room: impl FnMut(usize) -> Result<()>,
    ) -> Result<Vec<Box<RawValue>>> {
        let filter = GameFilter { player: Some(player), ..GameFilter::default() };
        let mut request = PageRequest { size: 100, after: None };
        let mut games = Vec::new();
        loop {
            let page = self.store.find_games(filter, Some(player), request).await?;
            for id in page.items.iter().map(|game| game.game_id()) {
                // Opening it closes any hole in its log.
                self.game(id, Some(player)).await?;
                let mut events = Vec::new();
                let write = |page| {
                    Passage::stored(id, page).moments(Some(player)).try_for_each(|moment| {
                        make_room(events.push_mut(text_of(&*moment.recorded)).get().len())
                    })
                };
                self.store.read_pages(Span::after(id, Version::NONE), write).await?;
                games.push(text_of(&Game { id, events }));
            }
            if !page.has_next {
                return Ok(games);
            }
            request.after = page.end;
        }
    }
}

fn text_of(value: &impl Serialize) -> Box<RawValue> {
    to_raw_value(value).expect("an export is plain data")
}
