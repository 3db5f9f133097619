//! The score of a series, and the dialogs before and after a game.

use domain::{Computer, Preset, Seat};
use gloo_timers::callback::Timeout;
use yew::prelude::*;

use super::{state::Series, unused_id};
use crate::{
    games::{grid::link, preset_name},
    i18n,
    play::opponent_field::OpponentField,
    t,
    ui::{Dialog, FormDialog, button, icon, use_value},
};

/// Long enough to see the last piece land and the line drawn.
const PAUSE_MS: u32 = 800;

pub fn scoreboard(Series { game, score, .. }: &Series, highlighted: Option<Seat>) -> Html {
    let count = |winner| i18n::number(score.of(winner, game.computer));
    let side = |seat: Seat| {
        let name = game.computer.map(|computer| match computer.seat == seat {
            true => t!("score-level", level = computer.level()),
            false => t!("seat-you"),
        });
        html! {
            <div class={classes!("player", (highlighted == Some(seat)).then_some("player-active"))}>
                <dt>
                    { game.board.piece(seat) }
                    <span class="visually-hidden">{ t!("score-wins", player = game.board.side_name(seat)) }{ " " }</span>
                    <span class="scoreboard-name">{ name }</span>
                </dt>
                <dd>{ count(Some(seat)) }</dd>
            </div>
        }
    };
    html! {
        <dl class="players scoreboard">
            { side(Seat::First) }
            <div class="scoreboard-draws"><dt>{ t!("score-draws") }</dt><dd>{ count(None) }</dd></div>
            { side(Seat::Second) }
        </dl>
    }
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub result: AttrValue,
    pub series: Series,
    pub on_again: Callback<()>,
}

#[component]
pub fn ResultDialog(props: &Props) -> Html {
    let (is_open, open) = use_value(|| false);
    let on_close = open.reform(|()| false);
    use_effect_with((), move |()| {
        let pause = Timeout::new(PAUSE_MS, move || open.emit(true));
        || drop(pause)
    });
    if !is_open {
        return Html::default();
    }
    let board = &props.series.game.board;
    html! {
        <Dialog title={props.result.clone()} class="result-dialog" on_close={on_close.clone()}>
            { scoreboard(&props.series, board.outcome().and_then(|outcome| outcome.winner)) }
            <div class="game-actions device-actions">
                <button type="button" class="button button-primary" onclick={props.on_again.reform(|_| ())}>
                    { t!("device-again") }
                </button>
                { button("", t!("device-review"), on_close) }
                <a class="button" href={link::to_analysis(board)}>{ icon("chart") }{ t!("review-game") }</a>
            </div>
        </Dialog>
    }
}

#[derive(PartialEq, Properties)]
pub struct RulesProps {
    pub series: Series,
    /// The opponent to start from.
    pub computer: Option<Computer>,
    pub on_start: Callback<Series>,
    pub on_close: Callback<()>,
}

/// Chooses the rules and the opponent of the next game.
#[component]
pub fn RulesDialog(props: &RulesProps) -> Html {
    let (board, score) = (&props.series.game.board, props.series.score);
    let (chosen, choose) = use_value(|| Some(board.restarted()));
    let (computer, set_computer) = use_value(|| props.computer);
    let (from_zero, set_from_zero) = use_value(|| false);
    let on_submit = chosen.map(|board| {
        let mut next = props.series.next(board, computer, unused_id());
        next.score = if from_zero { score.without(computer) } else { score };
        props.on_start.reform(move |()| next.clone())
    });
    // Each kind of game has an entry of its own, so the presets of other kinds are links.
    let to_entry = |preset: Preset| {
        let query = format!("preset={}", preset.slug());
        let is_elsewhere =
            preset.capabilities().analysis && link::Query(&query).game(board).is_err();
        is_elsewhere
            .then(|| html! { <a href={format!("/game?{query}")}>{ preset_name(preset) }</a> })
    };
    let elsewhere: Vec<_> = Preset::ALL.into_iter().filter_map(to_entry).collect();
    html! {
        <FormDialog title={t!("device-change")} action={t!("device-start")} {on_submit} on_close={&props.on_close}>
            { board.rules_fields(choose.reform(Result::ok)) }
            if !elsewhere.is_empty() {
                <p class="other-games"><span class="muted">{ t!("device-other-games") }</span>{ elsewhere }</p>
            }
            <OpponentField {computer} on_change={set_computer} />
            if score != score.without(computer) {
                <label class="check">
                    <input type="checkbox" checked={from_zero} onchange={set_from_zero.reform(move |_| !from_zero)} />
                    { t!("device-reset-score") }
                </label>
            }
        </FormDialog>
    }
}
