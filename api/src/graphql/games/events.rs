//! The events of a game's log.

use async_graphql::{Context, ID, Interface, Object};
use domain::Event;

use super::{Board, Cell, Mark, Offer, Outcome, Rules, Seat, Ship, Shot, Side};
use crate::games::ViewedEvent;
use crate::graphql::accounts::Player;
use crate::graphql::caller::ContextExt;
use crate::graphql::fault::Result;
use crate::graphql::scalars::DateTime;

/// Defines each event's type from its own fields, and the interface over them all.
macro_rules! events {
    ($($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* })*) => {
        /// Something that happened in a game. Later releases add kinds, so pass over any that you
        /// do not know.
        #[derive(Interface)]
        #[allow(clippy::duplicated_attributes, reason = "each field has its own `ty`")]
        #[graphql(
            field(name = "game_id", ty = "ID", desc = "The game that it happened in."),
            field(name = "version", ty = "i32", desc = "Its place in the game's log, from 1."),
            field(name = "occurred_at", ty = "DateTime", desc = "When the server accepted it."),
            field(name = "board", ty = "Board", desc = "The board right after this event, as the viewer may see it."),
            field(name = "record", ty = "String", desc = "The event as the viewer may see it, in the JSON that the `domain` crate folds.")
        )]
        pub enum GameEvent {
            $($name($name),)*
        }

        $(
            pub struct $name {
                $($field: $type,)*
                viewed: ViewedEvent,
            }

            $(#[$doc])*
            #[Object]
            impl $name {
                $(
                    $(#[$field_doc])*
                    async fn $field(&self) -> &$type {
                        &self.$field
                    }
                )*

                /// The game that it happened in.
                async fn game_id(&self) -> ID {
                    self.viewed.game_id().into()
                }

                /// Its place in the game's log, from 1.
                async fn version(&self) -> i32 {
                    self.viewed.recorded.version.0
                }

                /// When the server accepted it.
                async fn occurred_at(&self) -> DateTime {
                    DateTime(self.viewed.recorded.at)
                }

                /// The board right after this event, as the viewer may see it.
                async fn board(&self, ctx: &Context<'_>) -> Result<Board> {
                    Ok(self.viewed.game(&ctx.app().games).await?.game.board().into())
                }

                /// The event as the viewer may see it, in the JSON that the `domain` crate folds.
                async fn record(&self, ctx: &Context<'_>) -> Result<String> {
                    record(ctx, &self.viewed)
                }
            }
        )*
    };
}

fn record(ctx: &Context<'_>, viewed: &ViewedEvent) -> Result<String> {
    // Only the rules can be large.
    if let domain::Event::GameCreated(settings) = &viewed.recorded.event {
        ctx.spend(settings.rules.footprint() / 400)?;
    }
    Ok(serde_json::to_string(&*viewed.recorded).expect("an event is plain data"))
}

events! {
    /// The first event of every game.
    GameCreated {
        /// The rules in full, under a preset too.
        rules: Rules,
    }
    /// A player took a seat.
    PlayerJoined {
        /// The seat taken.
        seat: Seat,
        /// Who took it.
        player: Option<Player>,
    }
    /// A player freed their seat. A fleet that they had placed is discarded.
    PlayerLeft {
        /// The seat freed.
        seat: Seat,
    }
    /// A move in a line game.
    PiecePlayed {
        /// Who moved.
        seat: Seat,
        /// Where the piece landed.
        cell: Cell,
        /// The side that it came from, under SIDES placement.
        side: Option<Side>,
    }
    /// A player placed their ships. Only their own `board` shows where.
    FleetPlaced {
        /// Who placed them.
        seat: Seat,
    }
    /// A move in a duel.
    ShotFired {
        /// Who fired.
        seat: Seat,
        /// Where it landed, and what it did.
        shot: Shot,
        /// The ship that it sank, if it sank one.
        sunk_ship: Option<Ship>,
    }
    /// A cell of a marking board was cycled.
    CellMarked {
        /// The cell.
        cell: Cell,
        /// Null when the cell became empty.
        mark: Option<Mark>,
    }
    /// Every mark of a marking board was cleared.
    BoardReset {}
    /// A player proposed a draw, a takeback or a rematch.
    OfferMade {
        /// What was proposed, and by whom.
        offer: Offer,
    }
    /// An offer was declined or withdrawn.
    OfferDismissed {
        /// Who declined or withdrew it.
        seat: Seat,
        /// The version of the event that made the offer.
        offer_version: i32,
    }
    /// A takeback was accepted. The clocks go back too, and the moves stay in the log.
    MovesTakenBack {
        /// How many pieces came off.
        count: u16,
    }
    /// The players agreed to a rematch, which has begun.
    RematchAgreed {
        /// The id of the new game.
        rematch_id: ID,
    }
    /// Time during which no node was serving was given back to whoever was to move.
    TimeCredited {
        /// How much.
        seconds: f64,
    }
    /// Appended exactly once, in the same transaction as whatever ended the game.
    GameFinished {
        /// How it ended.
        outcome: Outcome,
    }
    /// The names that a deleted player had given to the game or to ships were taken out of the earlier events.
    NamesErased {}
}

impl From<ViewedEvent> for GameEvent {
    fn from(viewed: ViewedEvent) -> Self {
        let version = viewed.recorded.version;
        match viewed.recorded.event.clone() {
            Event::GameCreated(settings) => {
                GameCreated { rules: (&settings.rules).into(), viewed }.into()
            }
            Event::PlayerJoined { seat, player } => {
                PlayerJoined { seat: seat.into(), player: Some(player.into()), viewed }.into()
            }
            Event::PlayerLeft { seat } => PlayerLeft { seat: seat.into(), viewed }.into(),
            Event::PiecePlayed(piece) => {
                let side = piece.side.map(Into::into);
                PiecePlayed { seat: piece.seat.into(), cell: piece.cell.into(), side, viewed }
                    .into()
            }
            Event::FleetPlaced { seat, .. } => FleetPlaced { seat: seat.into(), viewed }.into(),
            Event::ShotFired { seat, shot, sunk } => {
                let sunk_ship = sunk.map(|ship| Ship::new(&ship, true));
                ShotFired { seat: seat.into(), shot: shot.into(), sunk_ship, viewed }.into()
            }
            Event::CellMarked { cell, mark } => {
                CellMarked { cell: cell.into(), mark: mark.map(Into::into), viewed }.into()
            }
            Event::BoardReset {} => BoardReset { viewed }.into(),
            Event::OfferMade { seat, kind } => {
                OfferMade { offer: domain::Offer { kind, seat, version }.into(), viewed }.into()
            }
            Event::OfferDismissed { seat, offer } => {
                OfferDismissed { seat: seat.into(), offer_version: offer.0, viewed }.into()
            }
            Event::MovesTakenBack { count, .. } => MovesTakenBack { count, viewed }.into(),
            Event::RematchAgreed { game } => {
                RematchAgreed { rematch_id: game.into(), viewed }.into()
            }
            Event::TimeCredited { millis } => {
                TimeCredited { seconds: millis as f64 / 1000.0, viewed }.into()
            }
            Event::NamesErased {} => NamesErased { viewed }.into(),
            Event::GameFinished { outcome, .. } => {
                GameFinished { outcome: (&outcome).into(), viewed }.into()
            }
        }
    }
}
