use domain::{Action, Board, Event, OfferKind, Status};
use yew::prelude::*;

use super::{LiveGame, confirm::ConfirmButton};
use crate::{games::line::link, route::Route, t, ui::icon};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub game: LiveGame,
}

/// What the rules let the viewer do besides moving.
#[component]
pub fn Actions(Props { game }: &Props) -> Html {
    let confirmed = game.confirmed();
    let settings = confirmed.settings();
    let (status, is_seated) = (confirmed.status(), game.seat().is_some());
    if !is_seated && status != Status::Finished {
        return Html::default();
    }
    // An offer's button keeps its place, and the focus, while that offer cannot be made.
    let offer = |kind, mark, label: String| {
        let is_allowed = game.allows(Action::Offer(kind));
        html! {
            <button
                type="button"
                class={classes!("button", (kind == OfferKind::Rematch).then_some("button-primary"))}
                aria-disabled={(!is_allowed).then_some("true")}
                onclick={is_allowed.then(|| game.on(Action::Offer(kind)))}
            >
                { icon(mark) }{ label }
            </button>
        }
    };
    let is_contested = status == Status::Playing && settings.rules.has_two_seats();
    let (leave, warning) = match (is_contested, confirmed.move_count()) {
        (true, _) if game.would_abort(Action::Leave) => (t!("call-off"), t!("abort-warning")),
        (true, _) if would_bear_loss(game) => {
            (t!("leave"), format!("{} {}", t!("leave-warning"), t!("leave-loss-warning")))
        }
        (true, _) => (t!("leave"), t!("leave-warning")),
        (false, 0) => (t!("call-off"), t!("call-off-warning")),
        (false, _) => (t!("leave"), t!("call-off-warning")),
    };
    let review = match confirmed.board() {
        Board::Line(board) if board.piece_count() > 0 => Some(link::to_analysis(board)),
        _ => None,
    };
    let another = format!("/?new={}", settings.preset.map_or("", |preset| preset.slug()));
    html! {
        <div class="game-actions room-actions">
            if is_contested {
                { offer(OfferKind::Draw, "equal", t!("offer-draw")) }
                if settings.allow_takebacks {
                    { offer(OfferKind::Takeback, "undo", t!("offer-takeback")) }
                }
                if !game.would_abort(Action::Resign) {
                    <ConfirmButton label={t!("resign")} icon="flag" warning={t!("resign-warning")} on_confirm={game.on(Action::Resign)} />
                }
            }
            if status == Status::Finished {
                if let Some(rematch) = confirmed.rematch() {
                    <a class="button" href={Route::game(rematch).path()}>{ icon("forward") }{ t!("rematch-open") }</a>
                } else if is_seated && confirmed.players().count() == 2 {
                    { offer(OfferKind::Rematch, "restart", t!("offer-rematch")) }
                }
                <a class="button" href={another}>{ icon("plus") }{ t!("new-game") }</a>
                if let Some(review) = review {
                    <a class="button" href={review}>{ icon("chart") }{ t!("review-game") }</a>
                }
            } else if !confirmed.leaving_resigns() {
                <ConfirmButton label={leave} icon="leave" {warning} on_confirm={game.on(Action::Leave)} />
            }
        </div>
    }
}

/// A seat's loss is recorded against the first player who left it after it had moved.
fn would_bear_loss(game: &LiveGame) -> bool {
    let events = game.log().iter().map(|recorded| &recorded.event);
    let is_own = |seat| game.seat() == Some(seat);
    let mut since_first_move = events
        .skip_while(|event| !matches!(event, Event::PiecePlayed(piece) if is_own(piece.seat)));
    since_first_move.next().is_some()
        && !since_first_move
            .any(|event| matches!(*event, Event::PlayerLeft { seat } if is_own(seat)))
}
