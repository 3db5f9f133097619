use domain::{BySeat, Cell, Move, Seat, duel::DuelBoard};
use yew::prelude::*;

use super::{
    commentary::{notation, use_commentary},
    firing::{Aim, use_firing},
    placing::Placing,
    reducer::Chart,
    waters::Waters,
};
use crate::{
    games::{Shared, sea::cell_field::CellField},
    play::replay::{self, use_replay},
    preferences::CONFIRM_MOVES,
    t,
};

#[derive(PartialEq, Properties)]
pub struct Props {
    /// The viewer's view of the board.
    pub board: DuelBoard,
    /// `None` for a spectator.
    pub seat: Option<Seat>,
    pub names: BySeat<AttrValue>,
    pub is_over: bool,
    /// Why the viewer can neither place nor fire now, if they cannot.
    #[prop_or_default]
    pub locked: Option<AttrValue>,
    /// Receives only moves that the rules allow.
    pub on_move: Callback<Move>,
    /// The game's address, to which a link to a move adds `move=N`.
    pub link: AttrValue,
    /// The heading, the players and the status.
    pub head: Html,
    /// The rest of the side panel.
    #[prop_or_default]
    pub children: Html,
}

/// A whole page for a duel: placing a fleet, both waters, and the replay.
#[component]
pub fn DuelTable(props: &Props) -> Html {
    let &Props { ref board, seat, ref names, .. } = props;
    let moves: Vec<AttrValue> = board.shots().map(|(_, shot)| notation(shot).into()).collect();
    let replay = use_replay(moves.len());
    let told = use_commentary(board, replay.shown(), seat, names);
    let locked =
        if replay.is_live() { props.locked.clone() } else { Some(t!("replay-locked").into()) };
    let firing = use_firing(board, seat, locked, &props.on_move);
    // The button that placed the fleet goes away, and leaves the focus to the opponent's waters.
    let goal = use_state(|| None);
    let on_ready = props.on_move.reform({
        let (goal, rules) = (goal.setter(), board.rules().clone());
        move |fleet| {
            goal.set(Some(Shared::new(Cell::new(0, 0))));
            // The names that they were placed under, in English for each viewer to translate.
            Move::PlaceFleet(rules.with_names(fleet))
        }
    });

    let is_placed = |seat| board.grid(seat).is_fleet_placed();
    let news = match (*firing.aim, told) {
        (Some(Aim::ToConfirm(_)), _) => Some(t!("confirm-move")),
        (_, Some(told)) => Some(told),
        _ if props.is_over => None,
        _ if board.has_both_fleets() => Some(t!("duel-begins")),
        _ if seat.is_some() => Some(t!("duel-waiting")),
        _ => Some(t!("duel-placing")),
    };
    let remark =
        firing.remark.view(html! { if let Some(news) = news { <p class="notice">{ news }</p> } });
    let fire = {
        let firing = firing.clone();
        Callback::from(move |cell| _ = firing.attempt(Ok(cell), CONFIRM_MOVES.is_on()))
    };
    let chart = |owner| Chart::after(replay.shown(), board, owner);
    let title = |owner| t!("duel-waters-of", player = names[owner]);
    let seas = match seat {
        Some(seat) if !is_placed(seat) && !props.is_over => html! {
            <Placing rules={board.rules().clone()} locked={props.locked.clone()} {on_ready} />
        },
        Some(seat) => {
            let (target, own) = (seat.other(), firing.remark.clone());
            html! {
                <div class="duel-seas duel-seated">
                    <Waters
                        owner={target}
                        title={title(target)}
                        chart={chart(target)}
                        open={firing.is_open()}
                        aimed={firing.aimed()}
                        goal={(*goal).clone()}
                        on_pick={fire}
                    >
                        { remark }
                    </Waters>
                    <Waters owner={seat} title={t!("duel-your-waters")} chart={chart(seat)} on_pick={move |_| own.refuse(t!("duel-own-waters"))} />
                </div>
            }
        }
        None => html! {
            <>
                <div class="duel-seas">
                    for owner in Seat::BOTH {
                        <Waters {owner} title={title(owner)} chart={chart(owner)} on_pick={&fire} />
                    }
                </div>
                { remark }
            </>
        },
    };

    html! {
        <div class="game game-duel">
            <div class="game-head">{ props.head.clone() }</div>
            <div class="game-board">{ seas }</div>
            <div class="game-side">
                { props.children.clone() }
                if board.has_both_fleets() {
                    <replay::Panel {replay} {moves} link={&props.link}>
                        if seat.is_some() && !props.is_over {
                            <CellField label={t!("type-a-move")} action={t!("duel-fire")} on_submit={move |cell| firing.attempt(cell, false)} />
                        }
                    </replay::Panel>
                }
            </div>
        </div>
    }
}
