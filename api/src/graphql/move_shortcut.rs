//! Runs a mutation that is one `makeMove`, and writes the usual reply without the resolvers.
//!
//! The library boxes a future for each field, with room for the largest resolver of its type. This
//! gives the same answers, and saves some 6% of a move's instructions.

use std::sync::Arc;

use async_graphql::indexmap::IndexMap;
use async_graphql::parser::types::{Field, Selection};
use async_graphql::{InputType, Response, Value, Variables};

use super::inputs::MakeMoveInput;
use super::plan::Plan;
use super::roots::play;
use super::types::{GamePayload, Payload};
use super::{Api, Caller};
use crate::games::GameView;

/// `None` for any other mutation, and for an input that the resolver would refuse to parse.
pub fn input(plan: &Plan, variables: &Variables) -> Option<MakeMoveInput> {
    let field = only_field(plan).filter(|field| field.name.node == "makeMove")?;
    let argument = field.get_argument("input")?.node.clone();
    let input = argument.into_const_with(|name| variables.get(&name).cloned().ok_or(())).ok()?;
    MakeMoveInput::parse(Some(input)).ok()
}

pub async fn run(
    api: &Api,
    plan: &Plan,
    input: MakeMoveInput,
    variables: Variables,
    caller: Arc<Caller>,
) -> Response {
    let played = play(&api.app, &caller, input).await;
    if let Some(response) = played.as_ref().ok().and_then(|view| usual_reply(plan, view)) {
        return response;
    }
    let payload = GamePayload::of(played, GamePayload::new);
    Box::pin(api.executor.render(plan, variables, caller, payload)).await
}

fn only_field(plan: &Plan) -> Option<&Field> {
    let field = plan.root_fields().next().filter(|_| plan.selection.node.items.len() == 1);
    field.map(|field| &field.node)
}

/// `None` when the selection asks for anything more.
fn usual_reply(plan: &Plan, view: &GameView) -> Option<Response> {
    let of_game = |field: &Field| match field.name.node.as_str() {
        "id" => Some(view.id.to_string().into()),
        "version" => Some(view.game.version().0.into()),
        "moveCount" => Some(view.game.move_count().into()),
        _ => None,
    };
    let root = only_field(plan)?;
    let payload = object(root, |field| match field.name.node.as_str() {
        "game" => object(field, of_game),
        "userErrors" => Some(Value::List(Vec::new())),
        _ => None,
    })?;
    Some(Response::new(Value::Object([(root.response_key().node.clone(), payload)].into())))
}

fn object(parent: &Field, value: impl Fn(&Field) -> Option<Value>) -> Option<Value> {
    let selections = &parent.selection_set.node.items;
    let mut fields = IndexMap::with_capacity(selections.len());
    for selection in selections {
        let Selection::Field(field) = &selection.node else { return None };
        fields.insert(field.node.response_key().node.clone(), value(&field.node)?);
    }
    Some(Value::Object(fields))
}
