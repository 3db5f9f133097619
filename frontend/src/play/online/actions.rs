use domain::{Action, BySeat, Event, OfferKind, Status, Visibility};
use yew::prelude::*;

use super::LiveGame;
use crate::{
    games::{grid::link, grid_board},
    play::origin::Origin,
    route::Route,
    t,
    ui::{self, icon},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub game: LiveGame,
    pub names: BySeat<AttrValue>,
}

/// What the rules let the viewer do besides moving.
#[component]
pub fn Actions(Props { game, names }: &Props) -> Html {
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
        (true, _) if settings.visibility == Visibility::Private => {
            (t!("leave"), t!("leave-private-warning"))
        }
        (true, _) if would_be_charged_loss(game) => {
            (t!("leave"), format!("{} {}", t!("leave-warning"), t!("leave-loss-warning")))
        }
        (true, _) => (t!("leave"), t!("leave-warning")),
        (false, 0) => (t!("call-off"), t!("call-off-warning")),
        (false, _) => (t!("leave"), t!("call-off-warning")),
    };
    let played = confirmed.board().position().filter(|position| !position.history().is_empty());
    let review = played.map(|position| {
        link::to_analysis(&grid_board(position)) + &Origin::query(names, confirmed.outcome())
    });
    let (another, another_label) = match settings.rules.has_two_seats() {
        true => (
            format!("/?new={}", settings.preset.map_or("", |preset| preset.slug())),
            t!("new-game"),
        ),
        false => ("/marking".into(), t!("marking-another")),
    };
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
                if let Some(tournament) = settings.tournament {
                    <a class="button button-primary" href={Route::tournament(tournament).path()}>{ icon("trophy") }{ t!("tournament-back") }</a>
                } else if let Some(rematch) = confirmed.rematch() {
                    <a class="button" href={Route::game(rematch).path()}>{ icon("forward") }{ t!("rematch-open") }</a>
                } else if is_seated && confirmed.players().count() == 2 {
                    { offer(OfferKind::Rematch, "restart", t!("offer-rematch")) }
                }
                <a class="button" href={another}>{ icon("plus") }{ another_label }</a>
                if let Some(review) = review {
                    <a class="button" href={review.clone()}>{ icon("chart") }{ t!("review-game") }</a>
                    if let Some(loser) = game.seat().filter(|seat| confirmed.outcome().is_some_and(|it| it.winner == Some(seat.other()))) {
                        <a class="button" href={format!("{review}&practice={}", loser.symbol())}>{ icon("puzzle") }{ t!("practice-title") }</a>
                    }
                }
            } else if !confirmed.leaving_resigns() {
                <ConfirmButton label={leave} icon="leave" {warning} on_confirm={game.on(Action::Leave)} />
            }
        </div>
    }
}

/// A seat's loss is recorded against the first player who left it after it had moved.
fn would_be_charged_loss(game: &LiveGame) -> bool {
    let events = game.log().iter().map(|recorded| &recorded.event);
    let is_own = |seat| game.seat() == Some(seat);
    let mut since_first_move = events
        .skip_while(|event| !matches!(event, Event::PiecePlayed(piece) if is_own(piece.seat)));
    since_first_move.next().is_some()
        && !since_first_move
            .any(|event| matches!(*event, Event::PlayerLeft { seat } if is_own(seat)))
}

#[derive(PartialEq, Properties)]
struct ConfirmProps {
    label: String,
    icon: &'static str,
    /// What will happen.
    warning: AttrValue,
    on_confirm: Callback<()>,
}

/// A button for something that cannot be undone, which asks first.
#[component]
fn ConfirmButton(props: &ConfirmProps) -> Html {
    let (is_asking, ask) = ui::use_value(|| false);
    html! {
        <>
            { ui::button(props.icon, props.label.clone(), ask.reform(|()| true)) }
            if is_asking {
                <ui::FormDialog title={props.label.clone()} action={props.label.clone()} class="button-danger" cancel={t!("stay")} on_submit={props.on_confirm.clone()} on_close={ask.reform(|()| false)}>
                    <p>{ &props.warning }</p>
                </ui::FormDialog>
            }
        </>
    }
}
