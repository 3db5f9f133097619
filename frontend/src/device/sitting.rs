use domain::line::LineBoard;
use yew::prelude::*;

use super::{
    keeping::use_keeping,
    link,
    reducer::{Action, Change, Series},
    result_dialog::ResultDialog,
    rules_dialog::RulesDialog,
    scoreboard::Scoreboard,
    tally::use_tally,
};
use crate::{
    line::{self, Table},
    t,
    ui::{announce, copy_link, icon, use_playing, use_title},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub start: Series,
}

/// The page while two people play.
#[component]
pub fn Sitting(props: &Props) -> Html {
    let series = use_reducer(|| props.start.clone());
    let choosing = use_state(|| false);
    let kept = use_keeping(&series);
    use_tally(&series);
    let (board, rules) = (&series.board, series.board.rules());
    let (name, status) = (line::game_name(rules), status(board));
    use_title(format!("{status} · {name}"));
    use_playing(series.is_under_way());
    let ending = board.outcome().filter(|_| series.last_change == Change::Played);
    use_effect_with(ending.map(|_| status.clone()), |result| {
        result.as_deref().inspect(|result| announce(result));
    });

    let dispatcher = series.dispatcher();
    let send = Callback::from(move |action| dispatcher.dispatch(action));
    let choose = {
        let choosing = choosing.setter();
        Callback::from(move |open| choosing.set(open))
    };
    let position = format!("/game?{}", link::of_position(board));
    let action = |mark, label: String, idle: bool, onclick: Callback<MouseEvent>| {
        html! {
            <button type="button" class="button" aria-disabled={idle.then_some("true")} {onclick}>{ icon(mark) }{ label }</button>
        }
    };

    let head = html! {
        <>
            <div><h1>{ name }</h1><p class="muted small">{ line::summary(rules) }</p></div>
            <Scoreboard score={series.score} turn={board.turn()} />
            <p class={classes!("game-status", board.outcome().map(|_| "game-status-over"))}>{ status.clone() }</p>
        </>
    };
    html! {
        <>
            <Table board={board.clone()} on_move={send.reform(Action::Play)} link={format!("/game?{}", link::of_game(board))} {head}>
                <div class="game-actions">
                    { action("undo", t!("device-undo"), board.history().is_empty(), send.reform(|_| Action::Undo)) }
                    { action("restart", t!("device-restart"), false, send.reform(move |_| Action::Start(rules))) }
                    { action("grid", t!("device-change"), false, choose.reform(|_| true)) }
                    { action("share", t!("device-share"), false, Callback::from(move |_| copy_link(&position))) }
                </div>
                if !kept {
                    <p class="notice notice-warning" role="status">{ t!("device-not-kept") }</p>
                }
            </Table>
            if *choosing {
                <RulesDialog
                    {rules}
                    score={series.score}
                    on_start={send.reform(Action::Start)}
                    on_reset_score={send.reform(|()| Action::ResetScore)}
                    on_close={choose.reform(|()| false)}
                />
            }
            if let Some(outcome) = ending {
                <ResultDialog
                    result={status}
                    winner={outcome.winner}
                    score={series.score}
                    on_again={send.reform(move |()| Action::Start(rules))}
                />
            }
        </>
    }
}

fn status(board: &LineBoard) -> String {
    match (board.turn(), board.outcome().and_then(|outcome| outcome.winner)) {
        (Some(seat), _) => t!("turn-of", player = line::symbol(seat)),
        (None, Some(seat)) => t!("device-won", player = line::symbol(seat)),
        (None, None) => t!("device-drawn"),
    }
}
