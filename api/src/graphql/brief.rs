//! The briefest replies to a move and about one, made without the resolvers.
//!
//! The library boxes a future for each field, with room for the largest resolver of its type. Each
//! function here gives `None` for a selection that asks for anything more, and the library takes it.

use async_graphql::indexmap::IndexMap;
use async_graphql::parser::types::{Field, Selection};
use async_graphql::{OutputType, Response, Value};

use super::types::GameEvent;
use crate::games::{GameView, Moment};

/// The response to `makeMove` when the move was accepted.
pub fn accepted_move(root: &Field, view: &GameView) -> Option<Response> {
    let of_game = |field: &Field| match field.name.node.as_str() {
        "id" => Some(view.id.to_string().into()),
        "version" => Some(view.game.version().0.into()),
        "moveCount" => Some(view.game.move_count().into()),
        _ => None,
    };
    let payload = object(root, |field| match field.name.node.as_str() {
        "game" => object(field, of_game),
        "userErrors" => Some(Value::List(Vec::new())),
        _ => None,
    });
    Some(response(root, payload?))
}

/// The response of `gameEvents` for a move. Other events can be large, and count towards a budget.
pub fn seen_move(root: &Field, moment: &Moment) -> Option<Response> {
    let recorded = Some(&*moment.recorded).filter(|recorded| recorded.event.is_move())?;
    let event = object(root, |field| match field.name.node.as_str() {
        "__typename" => {
            Some(GameEvent::from(moment.clone()).introspection_type_name().as_ref().into())
        }
        "version" => Some(recorded.version.0.into()),
        "record" => serde_json::to_string(recorded).ok().map(Value::String),
        _ => None,
    });
    Some(response(root, event?))
}

fn object(parent: &Field, value: impl Fn(&Field) -> Option<Value>) -> Option<Value> {
    let selections = &parent.selection_set.node.items;
    let mut fields = IndexMap::with_capacity(selections.len());
    for selection in selections {
        let Selection::Field(field) = &selection.node else { return None };
        // A key that comes twice would have to be merged.
        if fields.insert(field.node.response_key().node.clone(), value(&field.node)?).is_some() {
            return None;
        }
    }
    Some(Value::Object(fields))
}

fn response(root: &Field, value: Value) -> Response {
    Response::new(Value::Object([(root.response_key().node.clone(), value)].into()))
}
