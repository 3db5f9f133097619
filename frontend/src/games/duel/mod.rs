//! The page of a duel.

mod announcements;
pub mod fleet_draft;
mod fleet_state;
mod grid_state;
mod placing;
mod player_grid;
mod rules_fields;

use domain::{Action, Cell, Move, Refusal, Rules, Seat, Status, duel::DuelBoard, reasons};
use yew::prelude::*;

use self::{
    announcements::{notation, use_announcements},
    fleet_draft::FleetDraft,
    grid_state::GridState,
    placing::Placing,
    player_grid::PlayerGrid,
    rules_fields::DuelRulesFields,
};
use super::{
    GameUi, Shared, ViewProps,
    input::{MoveField, read_cell, use_feedback},
    miniature_grid,
    replay::{self, use_replay},
};
use crate::{host, preferences::CONFIRM_MOVES, t};

impl GameUi for DuelBoard {
    fn kind_name(&self) -> String {
        t!("battleship")
    }

    fn rules_form(&self, on_change: Callback<Result<Rules, Refusal>>) -> Html {
        let on_change = on_change.reform(|rules: Result<_, _>| rules.map(Rules::Duel));
        html! { <DuelRulesFields rules={self.rules().clone()} {on_change} /> }
    }

    fn is_setting_up(&self) -> bool {
        !self.has_both_fleets()
    }

    fn miniature(&self) -> Html {
        let size = self.rules().size();
        let waters = |seat| {
            miniature_grid(domain::Area::whole(size, size), Classes::new(), |cell| {
                let shot = self.grid(seat).shot_at(cell).map(|result| match result {
                    domain::duel::ShotResult::Miss => "tile-idle",
                    domain::duel::ShotResult::Hit | domain::duel::ShotResult::Sunk => "tile-hit",
                });
                html! { <span class={classes!("tile", shot)} /> }
            })
        };
        html! { <div class="miniature-pair">{ for Seat::BOTH.map(waters) }</div> }
    }

    fn view(&self, view: ViewProps) -> Html {
        html! { <DuelView board={self.clone()} {view} /> }
    }
}

#[derive(PartialEq, Properties)]
struct Props {
    /// The viewer's view of the board.
    board: DuelBoard,
    view: ViewProps,
}

/// Placing a fleet, both players' grids, and the replay.
#[component]
fn DuelView(Props { board, view }: &Props) -> Html {
    let &ViewProps { seat, ref names, status, .. } = view;
    let (is_over, on_move) = (status == Status::Finished, view.on_action.reform(Action::Play));
    // A duel has no turns until both fleets are placed, so `fire` checks the turn itself.
    let locked = view.locked.clone().filter(|_| status != Status::Playing);
    let moves: Vec<AttrValue> = board.shots().map(|(_, shot)| notation(shot).into()).collect();
    let replay = use_replay(moves.len());
    let last_shot = use_announcements(board, replay.shown(), seat, names);
    let feedback = use_feedback(board.turn(), replay.locked(&locked));
    // Only the server knows what a shot hits, so until it answers the cell shows as aimed at.
    let fired =
        if let Some(Action::Play(Move::Fire(cell))) = view.pending { Some(cell) } else { None };
    let fire = {
        let (board, feedback, on_move) = (board.clone(), feedback.clone(), on_move.clone());
        move |cell: Result<Cell, Refusal>, confirm| {
            if fired.is_some() {
                return false;
            }
            let target = seat.ok_or(reasons::NOT_SEATED.into()).and_then(|seat| {
                let cell = cell?;
                reasons::NOT_YOUR_TURN.when(board.turn() == Some(seat.other()))?;
                board.check_target(seat, cell).map(|()| cell)
            });
            let is_allowed = feedback.allows(target.clone(), confirm);
            target
                .into_iter()
                .filter(|_| is_allowed)
                .for_each(|cell| on_move.emit(Move::Fire(cell)));
            is_allowed
        }
    };
    // The button that placed the fleet goes away, and leaves the focus to the opponent's grid.
    let goal = use_state(|| None);
    let on_ready = on_move.reform({
        let (goal, rules) = (goal.setter(), board.rules().clone());
        move |fleet| {
            goal.set(Some(Shared::new(Cell::new(0, 0))));
            // On a phone the button lies below the fold, and the clocks above it.
            host::window().scroll_to_with_x_and_y(0.0, 0.0);
            // The names that they were placed under, in English for each viewer to translate.
            Move::PlaceFleet(rules.with_names(fleet))
        }
    });

    let is_placed = |seat| board.grid(seat).is_fleet_placed();
    // The draft is kept until the server has the fleet or needs none.
    let needs_draft = !is_over && seat.is_some_and(|it| !is_placed(it) || view.pending.is_some());
    let spent = use_context::<Option<FleetDraft>>().flatten().filter(|_| !needs_draft);
    use_effect_with(spent, |spent| spent.iter().for_each(FleetDraft::remove));
    let notice = last_shot.or_else(|| match seat {
        _ if is_over => None,
        _ if board.has_both_fleets() => Some(t!("duel-begins")),
        Some(_) => Some(t!("duel-waiting")),
        None => Some(t!("duel-placing")),
    });
    let line =
        feedback.view(html! { if let Some(notice) = notice { <p class="notice">{ notice }</p> } });
    let pick = fire.clone();
    let on_pick = Callback::from(move |cell| _ = pick(Ok(cell), CONFIRM_MOVES.is_on()));
    let state = |owner| GridState::after(replay.shown(), board, owner);
    let title = |owner| t!("duel-waters-of", player = names[owner]);
    let seas = match seat {
        Some(seat) if !is_placed(seat) && !is_over => html! {
            <Placing rules={board.rules().clone()} {locked} {on_ready} />
        },
        Some(seat) => {
            let (target, own) = (seat.other(), feedback.clone());
            html! {
                <div class="duel-seas duel-seated">
                    <PlayerGrid
                        owner={target}
                        title={title(target)}
                        state={state(target)}
                        open={replay.locked(&locked).is_none() && board.turn() == Some(seat)}
                        aimed={feedback.to_confirm().or(fired)}
                        goal={(*goal).clone()}
                        {on_pick}
                    >
                        { line }
                    </PlayerGrid>
                    <PlayerGrid owner={seat} title={t!("duel-your-waters")} state={state(seat)} on_pick={move |_| own.refuse(t!("duel-own-waters"))} />
                </div>
            }
        }
        None => html! {
            <>
                <div class="duel-seas">
                    for owner in Seat::BOTH {
                        <PlayerGrid {owner} title={title(owner)} state={state(owner)} on_pick={&on_pick} />
                    }
                </div>
                { line }
            </>
        },
    };

    html! {
        <div class="game game-duel">
            <div class="game-head">{ view.head.clone() }</div>
            <div class="game-board">{ seas }</div>
            <div class="game-side">
                { view.side.clone() }
                if board.has_both_fleets() {
                    <replay::Panel {replay} {moves} link={&view.link}>
                        if seat.is_some() && !is_over {
                            <MoveField label={t!("type-a-move")} action={t!("duel-fire")} on_submit={move |typed: String| fire(read_cell(&typed), false)} />
                        }
                    </replay::Panel>
                }
                { view.foot.clone() }
            </div>
        </div>
    }
}
