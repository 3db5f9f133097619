use domain::{Cell, GameId, Rules};

use self::create_game::{
    CellInput, CreateGameInput, DuelRulesInput, LineRulesInput, MarkingRulesInput, RulesInput,
    ShipInput, TimeControlInput,
};
use super::{NewGame, draft::preset_of};
use crate::{
    api::{self, Failure, RetryKey, operation, session::Session, wire::*},
    play::online::commands::Receipt,
};

operation!(CreateGame, "queries/create-game.graphql" => Receipt);

thread_local! {
    /// It outlives the dialog, because a player may close that and open it again to retry.
    static KEY: RetryKey<NewGame> = const { RetryKey::new() };
}

/// Makes the next game a new one, even if the last attempt had the same terms and no reply.
pub fn forget_attempt() {
    KEY.with(RetryKey::forget);
}

/// Makes the game, as a new guest if nobody is signed in.
pub async fn create(session: &Session, game: &NewGame) -> Result<GameId, Failure> {
    session.ensure_player().await?;
    let input = CreateGameInput {
        rules: rules_input(&game.rules)
            .ok_or_else(|| Failure::Unexpected("unknown rules".into()))?,
        name: game.name.clone(),
        time_control: game.time_control.map(|control| TimeControlInput {
            initial_seconds: control.initial_seconds().into(),
            increment_seconds: control.increment_seconds().into(),
        }),
        rated: game.rated,
        allow_takebacks: game.allow_takebacks,
        visibility: game.visibility.into(),
        invite: game.invite.clone(),
        computer_level: game.computer.map(|computer| computer.level().into()),
        computer_seat: game.computer.map(|computer| computer.seat.into()),
        seat: game.seat,
        idempotency_key: Some(KEY.with(|key| key.of(game.clone()))),
    };
    let receipt = api::mutate::<CreateGame>(create_game::Variables { input }).await?;
    forget_attempt();
    Ok(receipt.game().ok_or(Failure::Unavailable)?.id)
}

/// `RulesInput` takes any preset, and custom rules for the three kinds that have parameters.
fn rules_input(rules: &Rules) -> Option<RulesInput> {
    if let Some(preset) = preset_of(rules) {
        Some(RulesInput::Preset(preset.into()))
    } else if let Rules::Line(rules) = rules {
        Some(RulesInput::Line(LineRulesInput {
            placement: rules.placement().into(),
            rows: rules.rows().into(),
            columns: rules.columns().into(),
            in_a_row: rules.in_a_row().into(),
        }))
    } else if let Rules::Duel(rules) = rules {
        Some(RulesInput::Duel(DuelRulesInput {
            size: rules.size().into(),
            ship_lengths: rules.ship_lengths().iter().map(|&length| length.into()).collect(),
        }))
    } else if let Rules::Marking(rules) = rules {
        let cell = |cell: &Cell| CellInput { row: cell.row.into(), column: cell.column.into() };
        let ships = rules.ships().iter().map(|ship| ShipInput {
            name: Some(ship.name.clone()),
            cells: ship.cells.iter().map(cell).collect(),
        });
        Some(RulesInput::Marking(MarkingRulesInput {
            size: rules.size().into(),
            ships: ships.collect(),
        }))
    } else {
        None
    }
}
