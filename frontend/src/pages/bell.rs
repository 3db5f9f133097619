//! The header's inbox, and a moderator's count of open reports.

use domain::{GameId, PlayerId, TournamentId};
use serde::Deserialize;
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;
use yew_router::hooks::use_route;

use crate::{
    api::{self, operation, session::use_session, use_subscription, wire::*},
    i18n,
    route::Route,
    t,
    ui::{self, Player, icon, moderation::use_is_moderator},
};

operation!(Inbox, "queries/notifications.graphql" => Reply);
operation!(OpenReportCount, "queries/notifications.graphql");
operation!(MarkRead, "queries/notifications.graphql");

#[derive(Deserialize)]
pub struct Reply {
    notifications: Notifications,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Notifications {
    unread_count: u32,
    nodes: Vec<Notification>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Notification {
    id: String,
    kind: NotificationKind,
    created_at: DateTime,
    is_read: bool,
    game: Option<Game>,
    tournament: Option<Tournament>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Game {
    id: GameId,
    name: String,
    first_player: Option<Player>,
    second_player: Option<Player>,
}

#[derive(Deserialize)]
struct Tournament {
    id: TournamentId,
    name: String,
}

impl Notification {
    /// Where it leads, and the name of that. `None` once the viewer may no longer see it.
    fn subject(&self) -> Option<(Route, &str)> {
        let game = self.game.as_ref().map(|it| (Route::game(it.id), &*it.name));
        game.or(self.tournament.as_ref().map(|it| (Route::tournament(it.id), &*it.name)))
    }

    fn text(&self, viewer: PlayerId) -> String {
        let mut players =
            self.game.iter().flat_map(|it| [&it.first_player, &it.second_player]).flatten();
        let name =
            players.find(|it| it.id != viewer).map_or_else(|| t!("player-deleted"), Player::name);
        match self.kind {
            NotificationKind::Invitation => t!("inbox-invitation", name = name),
            NotificationKind::YourTurn => t!("inbox-your-turn", name = name),
            NotificationKind::TimeRunningOut => t!("inbox-time", name = name),
            NotificationKind::GameOver => t!("inbox-game-over", name = name),
            NotificationKind::TournamentStarting => t!("inbox-tournament"),
        }
    }
}

/// If it fails, the entry stays unread, which does no harm.
fn mark_read(id: Option<String>) {
    spawn_local(async { _ = api::mutate::<MarkRead>(mark_read::Variables { id }).await });
}

#[component]
pub fn Bell() -> Html {
    let (viewer, route) = (use_session().viewer_id(), use_route::<Route>());
    let (inbox, (is_open, onclick, close)) =
        (use_state(|| (None, Notifications::default())), ui::use_dialog());
    use_subscription::<Inbox, _>(viewer.map(|_| inbox::Variables), {
        let inbox = inbox.setter();
        move |message| {
            message.into_iter().for_each(|reply| inbox.set((viewer, reply.notifications)))
        }
    });
    // What the last player was told is not for the next.
    let empty = Notifications::default();
    let Notifications { unread_count, nodes } = if inbox.0 == viewer { &inbox.1 } else { &empty };
    let on_screen = nodes.iter().find(|it| !it.is_read && it.subject().map(|it| it.0) == route);
    use_effect_with(on_screen.map(|it| it.id.clone()), |id| {
        id.iter().for_each(|id| mark_read(Some(id.clone())))
    });
    let Some(viewer) = viewer else { return Html::default() };

    let has_unread = *unread_count > 0;
    let on_close = close.reform(move |()| {
        if has_unread {
            mark_read(None);
        }
    });
    let row = |it: &Notification| {
        let (route, name) = it.subject()?;
        Some(html! {
            <li>
                <a href={route.path()} onclick={close.reform(drop)}>
                    <strong>{ it.text(viewer) }</strong>
                    <span class="small muted"><bdi>{ name.to_owned() }</bdi><time datetime={it.created_at.clone()}>{ i18n::ago(&it.created_at) }</time></span>
                </a>
                if !it.is_read {
                    <span class="badge badge-turn">{ t!("inbox-new") }</span>
                }
            </li>
        })
    };
    let label =
        if has_unread { t!("inbox-unread", count = unread_count) } else { t!("inbox-title") };
    html! {
        <>
            <button type="button" class="button button-quiet button-icon bell" aria-haspopup="dialog" aria-label={label} {onclick}>
                { icon("bell") }{ count(*unread_count) }
            </button>
            if is_open {
                <ui::Dialog title={t!("inbox-title")} {on_close}>
                    if nodes.is_empty() {
                        <ui::Empty title={t!("inbox-empty")} icon="bell"><p>{ t!("inbox-empty-text") }</p></ui::Empty>
                    } else {
                        <ul class="rows inbox">{ for nodes.iter().filter_map(row) }</ul>
                    }
                    <a class="small" href={Route::Settings.path()} onclick={close.reform(drop)}>{ t!("inbox-to-settings") }</a>
                </ui::Dialog>
            }
        </>
    }
}

#[component]
pub fn ReportsBadge() -> Html {
    let (is_moderator, open) = (use_is_moderator(), use_state_eq(|| 0));
    use_subscription::<OpenReportCount, _>(is_moderator.then_some(open_report_count::Variables), {
        let open = open.setter();
        move |message| open.set(message.map_or(0, |it| it.open_report_count as u32))
    });
    html! {
        if is_moderator && *open > 0 {
            <a class="button button-quiet button-icon bell reports-badge" href={Route::Moderation.path()} aria-label={t!("reports-open", count = *open)}>
                { icon("flag") }{ count(*open) }
            </a>
        }
    }
}

fn count(number: u32) -> Html {
    html! { if number > 0 { <span class="bell-count" aria-hidden="true">{ i18n::number(number.min(99)) }</span> } }
}
