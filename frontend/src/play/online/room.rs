use domain::{BySeat, Seat, Status};
use yew::prelude::*;

use super::{
    LiveGame,
    absence::AbsenceNotice,
    actions::Actions,
    audience::use_audience,
    cast::use_cast,
    countdown::Countdown,
    heading::Heading,
    news::use_news,
    offers::Offers,
    plate::Plate,
    table::Table,
    unsent::{self, UnsentNotice},
    waiting::Waiting,
    words,
};
use crate::{
    api::{server_time, use_connection},
    route::Route,
    t,
    ui::{self, Downloads, chat::GameChat},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub game: LiveGame,
}

/// Everything around the board of a game that has loaded.
#[component]
pub fn Room(Props { game }: &Props) -> Html {
    let (shown, confirmed) = (game.shown(), game.confirmed());
    let is_down = use_connection().is_down();
    let unsent = unsent::status(game, is_down);
    let is_held_up = is_down && unsent.is_some();
    let (cast, audience) = (use_cast(game), use_audience(game.id()));
    let (is_playing, is_my_turn) =
        (shown.status() == Status::Playing, words::is_viewers_turn(game));
    let name = shown.settings().name.clone();
    ui::use_title(if is_my_turn { t!("title-your-turn", game = name) } else { name });
    ui::use_playing(is_playing);
    server_time::use_synchronised(is_playing && shown.clock().is_some());
    use_news(game, cast.clone());

    let plate = |&seat: &Seat| html! { <Plate game={game.clone()} cast={cast.clone()} {seat} /> };
    let status = classes!(
        "game-status",
        "room-status",
        shown.outcome().map(|_| "game-status-over"),
        (is_my_turn && unsent.is_none()).then_some("game-status-yours")
    );
    let is_opening = is_playing && shown.settings().is_live() && !confirmed.board().is_under_way();
    let absences =
        audience.absences.iter().filter(|absence| is_playing && Some(absence.seat) != game.seat());
    let head = html! {
        <>
            <Heading game={game.clone()} spectators={audience.spectators} />
            <div class="players seats">{ for shown.settings().rules.seats().iter().map(plate) }</div>
            <p class={status}>
                { unsent.unwrap_or_else(|| words::status(game, &cast)) }
                if let Some(until) = confirmed.deadline().filter(|_| is_opening) {
                    <span class="game-deadline">{ t!("first-move-within") }{ " " }<Countdown {until} /></span>
                }
            </p>
            if shown.outcome().is_some_and(|outcome| outcome.charged_to.is_some()) {
                <p class="field-hint">{ t!("result-charged") }</p>
            }
            if shown.status() == Status::Waiting {
                <Waiting game={game.clone()} cast={cast.clone()} />
            }
            <div class="calls">
                if is_held_up {
                    <UnsentNotice />
                }
                for &absence in absences {
                    <AbsenceNotice game={game.clone()} name={cast.name(shown, absence.seat)} {absence} />
                }
                <Offers game={game.clone()} cast={cast.clone()} />
            </div>
        </>
    };
    let names = BySeat(Seat::BOTH.map(|seat| cast.name(shown, seat).into()));
    html! {
        <Table game={game.clone()} {names} locked={words::lock(game).map(AttrValue::from)} link={Route::game(game.id()).path()} {head}>
            <Actions game={game.clone()} />
            if shown.status() == Status::Finished {
                <Downloads label={t!("export-game")} path={format!("games/{}", game.id())} />
            }
            <GameChat game={game.clone()} />
        </Table>
    }
}
