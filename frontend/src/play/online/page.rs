//! The page of an online game, around its board.

use domain::{Action, GameId, Outcome, Seat, Status, Visibility};
use yew::prelude::*;

use super::{
    Countdown, GameState, LiveGame,
    actions::Actions,
    announcements::use_announcements,
    audience::use_audience,
    notices::{AbsenceNotice, Offers, UnsentNotice, Waiting},
    outbox,
    players::{seats, use_players},
    tournament::TournamentBanner,
    use_game, words,
};
use crate::{
    api::{server_time, use_connection},
    games::{self, Shared, ViewProps, duel::fleet_draft::FleetDraft},
    play::usage::{Progress, use_usage_counts},
    route::Route,
    t,
    ui::{self, Downloads, chat::GameChat, icon},
};

#[derive(PartialEq, Properties)]
pub struct ScreenProps {
    /// Give it as the `key` too: nothing of one game's screen carries over to another's.
    pub id: GameId,
}

#[component]
pub fn GameScreen(props: &ScreenProps) -> Html {
    let (state, on_retry) = use_game(props.id);
    use_effect_with(matches!(state, GameState::Loading), |&is_loading| {
        crate::host::element("preview").filter(|_| !is_loading).inspect(|it| it.remove());
    });
    let heading = html! { <h1 class="visually-hidden">{ t!("game-page") }</h1> };
    match state {
        GameState::Loading => html! { <>{ heading }<ui::Loading /></> },
        GameState::Missing => missing(),
        GameState::Failed(failure) => html! {
            <>
                { heading }
                if failure.is_passing() && !outbox::of_game(props.id).is_empty() {
                    <UnsentNotice />
                }
                <ui::Failed message={failure.to_text()} {on_retry} />
            </>
        },
        GameState::Ready(game) => html! { <GamePage {game} /> },
    }
}

/// For a game that does not exist, and alike for a private one.
pub fn missing() -> Html {
    let home = html! { <a class="button button-primary" href="/">{ t!("go-home") }</a> };
    ui::blocked_page(t!("game-missing"), t!("game-missing-text"), home)
}

#[derive(PartialEq, Properties)]
struct Props {
    game: LiveGame,
}

/// Everything around the board of a game that has loaded.
#[component]
fn GamePage(Props { game }: &Props) -> Html {
    let (shown, confirmed) = (game.shown(), game.confirmed());
    let is_down = use_connection().is_down();
    let unsent = words::unsent(game, is_down);
    let is_waiting_to_send = is_down && unsent.is_some();
    let (players, audience) = (use_players(game), use_audience(game.id()));
    let (is_playing, is_my_turn) =
        (shown.status() == Status::Playing, words::is_viewers_turn(game));
    let name = shown.settings().name.clone();
    ui::use_title(if is_my_turn { t!("title-your-turn", game = name) } else { name });
    ui::use_playing(is_playing);
    server_time::use_synchronised(is_playing && shown.clock().is_some());
    use_announcements(game, players.clone());
    super::rematch::use_remembered_offer(game);
    // Only the first seat counts a game, so that it counts once.
    let progress = Progress::new(confirmed.move_count() > 0, confirmed.outcome());
    use_usage_counts(progress, game.seat() == Some(Seat::First));

    let is_celebrated =
        |outcome: &Outcome| outcome.winner.is_some_and(|it| game.seat() != Some(it.other()));
    let status = classes!(
        "game-status",
        "room-status",
        shown.outcome().map(|it| if is_celebrated(it) {
            "game-status-over"
        } else {
            "game-status-ended"
        }),
        (is_my_turn && unsent.is_none()).then_some("game-status-yours")
    );
    let is_opening = is_playing && shown.settings().is_live() && !confirmed.board().is_under_way();
    let absences =
        audience.absences.iter().filter(|absence| is_playing && Some(absence.seat) != game.seat());
    let head = html! {
        <>
            { heading(game, audience.spectators) }
            if let Some(tournament) = shown.settings().tournament {
                <TournamentBanner game={game.clone()} {tournament} />
            }
            { seats(game, &players) }
            <p class={status}>
                { unsent.unwrap_or_else(|| words::status(game, &players)) }
                if let Some(until) = confirmed.deadline().filter(|_| is_opening) {
                    <span class="game-deadline">{ if games::ui(confirmed.board()).is_setting_up() { t!("fleets-within") } else { t!("first-move-within") } }{ " " }<Countdown {until} /></span>
                }
            </p>
            if shown.outcome().is_some_and(|outcome| outcome.charged_to.is_some()) {
                <p class="field-hint room-remark">{ t!("result-charged") }</p>
            }
            if shown.status() == Status::Waiting {
                <Waiting game={game.clone()} players={players.clone()} />
            }
            <div class="calls">
                if is_waiting_to_send {
                    <UnsentNotice />
                }
                for &absence in absences {
                    <AbsenceNotice game={game.clone()} name={players.name(shown, absence.seat)} {absence} />
                }
                <Offers game={game.clone()} players={players.clone()} />
            </div>
        </>
    };
    let side = html! { <Actions game={game.clone()} names={players.names(shown)} /> };
    let foot = html! {
        <>
            if shown.status() == Status::Finished {
                <Downloads label={t!("export-game")} path={format!("games/{}", game.id())} />
            }
            <GameChat game={game.clone()} />
        </>
    };
    let sender = game.clone();
    let view = games::ui(shown.board()).view(ViewProps {
        seat: game.seat(),
        names: players.names(shown),
        status: shown.status(),
        confirmed: Shared::new((confirmed.clone(), game.log().clone())),
        pending: game.pending().last().cloned(),
        locked: words::lock(game).map(AttrValue::from),
        on_action: Callback::from(move |action: Action| sender.send(action)),
        link: Route::game(game.id()).path().into(),
        head,
        side,
        foot,
    });
    let draft = game.viewer().map(|viewer| FleetDraft::new(viewer, game.id()));
    html! { <ContextProvider<Option<FleetDraft>> context={draft}>{ view }</ContextProvider<Option<FleetDraft>>> }
}

fn heading(game: &LiveGame, spectators: i64) -> Html {
    let (settings, link) = (game.shown().settings(), Route::game(game.id()).path());
    html! {
        <div class="game-heading">
            <h1><bdi>{ settings.name.clone() }</bdi></h1>
            <p class="small muted">
                <span>{ ui::words::terms(games::name(&settings.rules), settings.time_control, settings.rated) }</span>
                { match settings.visibility {
                    Visibility::Public => Html::default(),
                    Visibility::Unlisted => html! { <span>{ icon("link") }{ t!("visibility-unlisted") }</span> },
                    Visibility::Private => html! { <span>{ icon("lock") }{ t!("visibility-private") }</span> },
                } }
                if spectators > 0 {
                    <span>{ icon("eye") }{ t!("spectators", count = spectators) }</span>
                }
            </p>
            <button
                type="button"
                class="button button-quiet button-icon"
                aria-label={t!("copy-game-link")}
                title={t!("copy-game-link")}
                onclick={move |_| ui::copy_link(&link)}
            >
                { icon("share") }
            </button>
        </div>
    }
}
