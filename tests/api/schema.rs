//! `schema.graphql`: current, described, and never narrower than what was promised.

use std::collections::BTreeSet;

use async_graphql::Positioned;
use async_graphql::parser::types::{TypeDefinition, TypeKind, TypeSystemDefinition};

fn types(sdl: &str) -> Vec<TypeDefinition> {
    let definitions = async_graphql::parser::parse_schema(sdl).unwrap().definitions.into_iter();
    definitions
        .filter_map(|it| if let TypeSystemDefinition::Type(it) = it { Some(it.node) } else { None })
        .collect()
}

/// One promise that a schema makes.
struct Member {
    /// Such as `Game.events(first): Int`.
    signature: String,
    is_described: bool,
    /// The input type or field that cannot be used without this one.
    required_by: Option<String>,
}

fn members(sdl: &str) -> Vec<Member> {
    let mut members = Vec::new();
    let mut add = |signature, is_described, required_by| {
        members.push(Member { signature, is_described, required_by })
    };
    for definition in types(sdl) {
        let name = definition.name.node.to_string();
        add(name.clone(), definition.description.is_some(), None);
        let (mut fields, mut inputs) = (Vec::new(), Vec::new());
        match definition.kind {
            TypeKind::Scalar => {}
            TypeKind::Object(object) => {
                object
                    .implements
                    .iter()
                    .for_each(|it| add(format!("{name} implements {it}"), true, None));
                fields = object.fields;
            }
            TypeKind::Interface(interface) => fields = interface.fields,
            TypeKind::Union(union) => {
                union.members.iter().for_each(|it| add(format!("{name} = {it}"), true, None))
            }
            TypeKind::Enum(it) => it.values.iter().for_each(|it| {
                add(format!("{name}.{}", it.node.value), it.node.description.is_some(), None)
            }),
            TypeKind::InputObject(input) => {
                inputs.extend(input.fields.into_iter().map(|it| (name.clone(), it)))
            }
        }
        for field in fields.into_iter().map(|it| it.node) {
            let owner = format!("{name}.{}: {}", field.name, field.ty);
            add(owner.clone(), field.description.is_some(), None);
            inputs.extend(field.arguments.into_iter().map(|it| (owner.clone(), it)));
        }
        for (owner, Positioned { node: input, .. }) in inputs {
            let default = input.default_value.map(|it| format!(" = {it}"));
            let is_required = !input.ty.node.nullable && default.is_none();
            // A mutation's one `input` argument is described by its type.
            let is_described = input.description.is_some() || input.name.node == "input";
            add(
                format!("{owner} ({}: {}{})", input.name, input.ty, default.unwrap_or_default()),
                is_described,
                is_required.then_some(owner),
            );
        }
    }
    members
}

/// What a program written against `promised` would trip over in `current`.
fn breaks(promised: &str, current: &str) -> Vec<String> {
    let signatures =
        |members: &[Member]| members.iter().map(|it| it.signature.clone()).collect::<BTreeSet<_>>();
    let (old, new) = (signatures(&members(promised)), members(current));
    let removed =
        old.difference(&signatures(&new)).map(|it| format!("removed: {it}")).collect::<Vec<_>>();
    let demanded = new.iter().filter(|it| {
        !old.contains(&it.signature)
            && it.required_by.as_ref().is_some_and(|owner| old.contains(owner))
    });
    removed
        .into_iter()
        .chain(demanded.map(|it| format!("now required: {}", it.signature)))
        .collect()
}

#[test]
fn the_checked_in_schema_is_current() {
    assert!(
        include_str!("../../schema.graphql").trim_end() == gridfold::sdl().trim_end(),
        "run `cargo run -p gridfold -- schema > schema.graphql`"
    );
}

#[test]
fn every_type_field_argument_and_value_has_a_description() {
    let bare: Vec<_> = members(&gridfold::sdl())
        .into_iter()
        .filter(|it| !it.is_described)
        .map(|it| it.signature)
        .collect();
    assert_eq!(bare, Vec::<String>::new());
}

#[test]
fn a_removal_a_new_type_and_a_new_required_argument_are_breaks() {
    let old = "type Query { a: Int b: Int c: Int d: Int }";
    let new = "type Query { b: String c(x: Int!): Int d(x: Int): Int e(x: Int!): Int }";
    assert_eq!(
        breaks(old, new),
        ["removed: Query.a: Int", "removed: Query.b: Int", "now required: Query.c: Int (x: Int!)"]
    );
}

#[test]
fn nothing_that_was_released_is_broken() {
    assert_eq!(
        breaks(include_str!("../fixtures/released-schema.graphql"), &gridfold::sdl()),
        Vec::<String>::new()
    );
}

#[test]
#[ignore = "needs GRIDFOLD_CONTRACT"]
fn the_schema_offers_all_of_the_contract() {
    let folder = std::env::var("GRIDFOLD_CONTRACT").expect("GRIDFOLD_CONTRACT names a folder");
    let read = |name| std::fs::read_to_string(format!("{folder}/{name}.graphql")).unwrap();
    let contract = [
        "core",
        "battleship",
        "competition",
        "computer",
        "reversi",
        "tournaments",
        "notifications",
        "puzzles",
    ]
    .map(read)
    .concat();
    assert_eq!(breaks(&contract, &gridfold::sdl()), Vec::<String>::new());
}
