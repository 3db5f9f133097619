//! Runs a mutation that has no directives. A lone move takes the shortest way.

use std::sync::Arc;

use async_graphql::parser::types::Field;
use async_graphql::{InputType, Positioned, Response, Variables};

use super::documents::Plain;
use super::inputs::MakeMoveInput;
use super::roots::play;
use super::types::{GamePayload, Payload};
use super::{Caller, Executors, Operation, brief, mend};

pub async fn run(
    api: &Executors,
    operation: Operation,
    plain: &Plain,
    caller: Arc<Caller>,
) -> Response {
    if let Err(invalid) = api.direct.validate(&operation, plain).await {
        return mend(invalid, &operation.document.outline);
    }
    let Operation { document, variables, .. } = operation;
    let response = match lone_move(plain, &variables) {
        None => Box::pin(api.direct.run(&document, plain, variables, caller).mutate(plain)).await,
        Some((field, input)) => {
            // Only the reply's own fields could still need them.
            let variables = if plain.has_inner_variables {
                variables
            } else {
                drop(variables);
                Variables::default()
            };
            let played = play(&api.app, &caller, input).await;
            let view = played.as_ref().ok();
            if let Some(response) = view.and_then(|view| brief::accepted_move(&field.node, view)) {
                return response;
            }
            let payload = GamePayload::of(played, GamePayload::new);
            Box::pin(api.direct.run(&document, plain, variables, caller).show(field, payload)).await
        }
    };
    mend(response, &document.outline)
}

/// `None` too for an input that does not parse, which the library then words an error for.
fn lone_move<'a>(
    plain: &'a Plain,
    variables: &Variables,
) -> Option<(&'a Positioned<Field>, MakeMoveInput)> {
    let field = plain.only_field("makeMove")?;
    let argument = field.node.get_argument("input")?.node.clone();
    let input = argument.into_const_with(|name| variables.get(&name).cloned().ok_or(())).ok()?;
    Some((field, MakeMoveInput::parse(Some(input)).ok()?))
}
