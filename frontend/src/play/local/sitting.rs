use yew::prelude::*;

use super::{
    keeping::{unused_id, use_keeping},
    opponent::use_opponent,
    reducer::{Action, Change, Series},
    result_dialog::ResultDialog,
    rules_dialog::RulesDialog,
    saved::Game,
    scoreboard::Scoreboard,
    tally::use_tally,
    unfinished,
};
use crate::{
    games::line::{self, Table, link},
    i18n,
    play::opponent_field::usual_computer,
    t,
    ui::{SavedList, announce, copy_link, icon, use_playing, use_title},
};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub start: Series,
}

/// The page while a game is played.
#[component]
pub fn Sitting(props: &Props) -> Html {
    let series = use_reducer(|| props.start.clone());
    // While the dialog is open, the opponent that it starts from.
    let choosing = use_state(|| None);
    let browsing = use_state(|| false);
    let retry = use_opponent(&series);
    let kept = use_keeping(&series);
    use_tally(&series);
    let Game { id, ref board, computer, .. } = series.game;
    let rules = board.rules();
    let (name, status) = (line::game_name(rules), status(&series.game));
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
    let browse = {
        let browsing = browsing.setter();
        Callback::from(move |open| browsing.set(open))
    };
    let other_count = unfinished::others(id).count();
    let locked = series.thinker().map(|_| AttrValue::from(t!("device-wait")));
    let position = format!("/game?{}", link::of_position(board));
    let action = |mark, label: String, idle: bool, onclick: Callback<MouseEvent>| {
        html! {
            <button type="button" class="button" aria-disabled={idle.then_some("true")} {onclick}>{ icon(mark) }{ label }</button>
        }
    };

    let head = html! {
        <>
            <div><h1>{ name }</h1><p class="muted small">{ line::summary(rules) }</p></div>
            <Scoreboard score={series.score} turn={board.turn()} {computer} />
            <p class={classes!("game-status", board.outcome().map(|_| "game-status-over"))}>{ status.clone() }</p>
            if let Some(retry) = retry {
                <div class="notice notice-danger" role="alert">
                    <p>{ t!("engine-failed") }</p>
                    <button type="button" class="button" onclick={retry.reform(|_| ())}>{ t!("try-again") }</button>
                </div>
            }
        </>
    };
    html! {
        <>
            <Table board={board.clone()} on_move={send.reform(Action::Play)} link={format!("/game?{}", link::of_game(board))} {locked} {head}>
                <div class="game-actions device-actions">
                    { action("undo", t!("device-undo"), !series.can_undo(), send.reform(|_| Action::Undo)) }
                    { action("restart", t!("device-restart"), false, send.reform(|_| Action::Restart)) }
                    { action("grid", t!("device-change"), false, choose.reform(move |_| Some(computer))) }
                    { action("share", t!("device-share"), false, Callback::from(move |_| copy_link(&position))) }
                    if computer.is_none() {
                        { action("chip", t!("device-computer"), false, choose.reform(|_| Some(usual_computer()))) }
                    }
                    if board.outcome().is_some() {
                        <a class="button" href={link::to_analysis(board)}>{ icon("chart") }{ t!("review-game") }</a>
                    }
                    if other_count > 0 {
                        <button type="button" class="button" onclick={browse.reform(|_| true)}>
                            { t!("device-unfinished") }<span class="badge">{ i18n::number(other_count) }</span>
                        </button>
                    }
                </div>
                if !kept {
                    <p class="notice notice-warning" role="status">{ t!("device-not-kept") }</p>
                }
            </Table>
            if let Some(computer) = *choosing {
                <RulesDialog
                    {rules}
                    {computer}
                    score={series.score}
                    on_start={send.reform(|(rules, computer)| Action::Start(rules, computer, unused_id()))}
                    on_reset_score={send.reform(Action::ResetScore)}
                    on_close={choose.reform(|()| None)}
                />
            }
            if *browsing {
                <SavedList
                    title={t!("device-unfinished")}
                    read={move |()| unfinished::others(id).map(unfinished::item).collect::<Vec<_>>()}
                    on_close={browse.reform(|()| false)}
                />
            }
            if let Some(outcome) = ending {
                <ResultDialog
                    result={status}
                    winner={outcome.winner}
                    score={series.score}
                    {computer}
                    review={link::to_analysis(board)}
                    on_again={send.reform(move |()| Action::Start(rules, computer, unused_id()))}
                />
            }
        </>
    }
}

fn status(Game { board, computer, .. }: &Game) -> String {
    let is_computers = |seat| computer.map(|computer| computer.seat == seat);
    match (board.turn(), board.outcome().and_then(|outcome| outcome.winner)) {
        (Some(seat), _) => match is_computers(seat) {
            Some(true) => t!("device-thinking"),
            Some(false) => t!("device-your-turn"),
            None => t!("turn-of", player = line::symbol(seat)),
        },
        (None, Some(seat)) => match is_computers(seat) {
            Some(true) => t!("device-computer-won"),
            Some(false) => t!("device-you-won"),
            None => t!("device-won", player = line::symbol(seat)),
        },
        (None, None) => t!("device-drawn"),
    }
}
