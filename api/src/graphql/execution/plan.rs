//! The specification's CollectFields, done for a whole operation before any of it runs.
//!
//! The resolvers get a selection with no directives, no named fragments and no key twice. Only
//! what differs between the types of an interface or a union is left under `... on Type`.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use apollo_compiler::executable::{self, DirectiveList};
use apollo_compiler::{Name, Node, ast};
use async_graphql::indexmap::IndexMap;
use async_graphql::parser::types::{
    Field, InlineFragment, OperationDefinition, OperationType, Selection, SelectionSet, Type,
    TypeCondition, VariableDefinition,
};
use async_graphql::{Name as Key, Pos, Positioned, Value, Variables};
use async_graphql_value::Value as Argument;

use super::completion::{FieldShape, Shape};
use super::validation::{SCHEMA, ValidOperation};
use super::{Checked, arguments, coercion, guard};

/// The key of a `__typename` that the plan adds and completion removes. It is not a valid name,
/// so no alias collides with it.
pub const HIDDEN_KEY: &str = "(type)";

/// An operation that is ready to run. It serves every request whose variables agree in which are
/// absent, true and false, since only those affect `@skip`, `@include` and defaults.
pub struct Plan {
    /// Unique in this process.
    pub serial: u64,
    /// The operation as async-graphql gets it. The library needs its own copy for each run and walks
    /// all of it, so root fields have only their names here, and a subscription's its arguments.
    pub outline: Positioned<OperationDefinition>,
    selection: SelectionSet,
    pub shape: Shape,
    /// Whether variables reach below the root fields, and so can change how an event is shown.
    pub has_inner_variables: bool,
    /// Its fields, variables and the values in its arguments.
    pub size: usize,
}

impl Plan {
    pub fn new(operation: &ValidOperation, variables: &Variables) -> Checked<Self> {
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        let definition = &operation.definition;
        let mut planner =
            Planner { operation, variables, fields: 0, values: 0, has_inner_variables: false };
        let (selection, shape) =
            planner.plan(definition.object_type(), &[&definition.selection_set])?;
        if definition.is_subscription() && selection.node.items.is_empty() {
            let message = "A subscription needs a root field that is not skipped.";
            return Err(operation.error(definition, message.into()));
        }
        Ok(Self {
            serial: SERIAL.fetch_add(1, Ordering::Relaxed),
            outline: outline(definition, &selection.node),
            selection: selection.node,
            shape,
            has_inner_variables: planner.has_inner_variables,
            size: planner.fields + planner.values + definition.variables.len(),
        })
    }

    pub fn root_names(&self) -> impl Iterator<Item = &str> {
        fields(&self.selection).map(|field| field.node.name.node.as_str())
    }

    /// The whole field, for a key in the outline.
    pub fn root_field(&self, key: &Key) -> &Positioned<Field> {
        let found = fields(&self.selection).find(|field| field.node.response_key().node == *key);
        found.expect("the outline is made from this selection")
    }
}

fn fields(set: &SelectionSet) -> impl Iterator<Item = &Positioned<Field>> {
    set.items.iter().filter_map(|item| match &item.node {
        Selection::Field(field) => Some(field),
        _ => None,
    })
}

fn outline(
    operation: &executable::Operation,
    set: &SelectionSet,
) -> Positioned<OperationDefinition> {
    let items = fields(set).map(|field| {
        let mut field = field.clone();
        // The library answers introspection itself, from its own copy.
        if !field.node.name.node.starts_with("__") {
            field.node.arguments.retain(|_| operation.is_subscription());
            field.node.selection_set.node = SelectionSet::default();
        }
        no_position(Selection::Field(field))
    });
    let variables = operation.variables.iter().map(|variable| VariableDefinition {
        name: no_position(Key::new(&variable.name)),
        var_type: no_position(
            Type::new(&variable.ty.to_string()).expect("the type has been parsed"),
        ),
        directives: Vec::new(),
        default_value: None,
    });
    no_position(OperationDefinition {
        ty: match operation.operation_type {
            ast::OperationType::Query => OperationType::Query,
            ast::OperationType::Mutation => OperationType::Mutation,
            ast::OperationType::Subscription => OperationType::Subscription,
        },
        variable_definitions: variables.map(no_position).collect(),
        directives: Vec::new(),
        selection_set: no_position(SelectionSet { items: items.collect() }),
    })
}

/// The selections of one response key, which run as one field.
type Group<'a> = Vec<&'a Node<executable::Field>>;
type Groups<'a> = IndexMap<&'a Name, Group<'a>>;

/// The guard has bounded its walk and ruled out cycles.
struct Planner<'a> {
    operation: &'a ValidOperation,
    variables: &'a Variables,
    fields: usize,
    values: usize,
    has_inner_variables: bool,
}

impl<'a> Planner<'a> {
    /// Merges `sets`, which select from a value of type `ty`.
    fn plan(
        &mut self,
        ty: &Name,
        sets: &[&'a executable::SelectionSet],
    ) -> Checked<(Positioned<SelectionSet>, Shape)> {
        let mut by_object = Vec::new();
        for object in possible_types(ty) {
            let (mut groups, mut visited) = (Groups::new(), Vec::new());
            sets.iter().try_for_each(|set| self.collect(object, set, &mut groups, &mut visited))?;
            by_object.push((object, groups));
        }

        // What all the types have in common is planned once.
        let (mut items, mut common) = (Vec::new(), IndexMap::new());
        for (key, group) in by_object.iter().take(1).flat_map(|(_, groups)| groups) {
            let is_same = |other: &Group<'_>| {
                other.len() == group.len() && other.iter().zip(group).all(|(a, b)| a.ptr_eq(b))
            };
            if by_object.iter().all(|(_, groups)| groups.get(key).is_some_and(is_same))
                && SCHEMA.type_field(ty, &group[0].name).is_ok()
            {
                common.insert(*key, self.plan_field(ty, group, &mut items)?);
            }
        }
        let is_uniform = |(_, groups): &(_, Groups<'_>)| groups.keys().eq(common.keys());
        if by_object.iter().all(is_uniform) {
            // async-graphql makes `null` of an object that has no fields, or only failed ones.
            let may_be_omitted = |(key, field): (&&Name, &Arc<FieldShape>)| {
                !field.ty.is_non_null() && !by_object[0].1[key][0].arguments.is_empty()
            };
            let is_subscription_root = SCHEMA.schema_definition.subscription.as_deref() == Some(ty);
            if !is_subscription_root && common.iter().all(may_be_omitted) {
                items.push(hidden_typename());
            }
            let shape = Shape::Object(common.into_values().collect());
            return Ok((no_position(SelectionSet { items }), shape));
        }

        let mut shapes = Vec::new();
        for (object, groups) in &by_object {
            let (mut own, mut fields) = (Vec::new(), Vec::new());
            for (key, group) in groups {
                fields.push(match common.get(key) {
                    Some(field) => field.clone(),
                    None => self.plan_field(object, group, &mut own)?,
                });
            }
            if !own.is_empty() {
                items.push(fragment_on(object, own));
            }
            shapes.push((Name::clone(object), fields));
        }
        items.push(hidden_typename());
        Ok((no_position(SelectionSet { items }), Shape::ByType(shapes)))
    }

    fn collect(
        &self,
        object: &Name,
        set: &'a executable::SelectionSet,
        groups: &mut Groups<'a>,
        visited: &mut Vec<&'a Name>,
    ) -> Checked<()> {
        for selection in &set.selections {
            if !self.is_included(selection.directives())? {
                continue;
            }
            let inner = match selection {
                executable::Selection::Field(field) => {
                    groups.entry(field.response_key()).or_default().push(field);
                    continue;
                }
                executable::Selection::InlineFragment(fragment) => &fragment.selection_set,
                executable::Selection::FragmentSpread(spread) => {
                    if visited.contains(&&spread.fragment_name) {
                        continue;
                    }
                    visited.push(&spread.fragment_name);
                    &self.operation.document.fragments[&spread.fragment_name].selection_set
                }
            };
            if inner.ty == *object || SCHEMA.is_subtype(&inner.ty, object) {
                self.collect(object, inner, groups, visited)?;
            }
        }
        Ok(())
    }

    fn is_included(&self, directives: &DirectiveList) -> Checked<bool> {
        let condition = |directive| {
            let argument = directives.get(directive).and_then(|it| it.arguments.first());
            let Some(value) = argument.map(|it| &it.value) else { return Ok(None) };
            let Some(name) = value.as_variable() else { return Ok(value.to_bool()) };
            match self.variables.get(name.as_str()) {
                Some(Value::Boolean(value)) => Ok(Some(*value)),
                _ => {
                    let message = format!("`${name}` must be true or false for `@{directive}`.");
                    Err(self.operation.error(value, message))
                }
            }
        };
        Ok(condition("skip")? != Some(true) && condition("include")? != Some(false))
    }

    /// Adds the field of `parent` that `group` selects to `items`.
    fn plan_field(
        &mut self,
        parent: &Name,
        group: &Group<'a>,
        items: &mut Vec<Positioned<Selection>>,
    ) -> Checked<Arc<FieldShape>> {
        self.fields += 1;
        guard::check_collected(self.fields)?;
        let field = group[0];
        let definition = SCHEMA.type_field(parent, &field.name).expect("the field is valid");
        let arguments = self.arguments(field);
        // apollo-compiler takes two lists for the same when one is the start of the other.
        if let Some(other) = group[1..].iter().find(|other| self.arguments(other) != arguments) {
            let key = field.response_key();
            let message = format!("`{key}` is selected with different arguments. Use an alias.");
            return Err(self.operation.error(other, message));
        }
        self.values += arguments::written_in(&field.arguments);
        self.has_inner_variables |= parent != self.operation.definition.object_type()
            && arguments.iter().any(|(_, value)| value.clone().into_const().is_none());

        let (selection_set, shape) = match field.selection_set.selections.is_empty() {
            true => (no_position(SelectionSet::default()), Shape::Leaf),
            false => {
                let sets: Vec<_> = group.iter().map(|&it| &it.selection_set).collect();
                self.plan(definition.ty.inner_named_type(), &sets)?
            }
        };
        let position = self.operation.position(field);
        let arguments = arguments
            .into_iter()
            .map(|(name, value)| (no_position(Key::new(name)), Positioned::new(value, position)));
        let planned = Field {
            alias: field.alias.as_ref().map(|alias| no_position(Key::new(alias))),
            name: no_position(Key::new(&field.name)),
            arguments: arguments.collect(),
            directives: Vec::new(),
            selection_set,
        };
        let key = planned.response_key().node.clone();
        items.push(no_position(Selection::Field(Positioned::new(planned, position))));
        Ok(Arc::new(FieldShape { key, ty: definition.ty.clone(), shape }))
    }

    /// In the order of the schema, so that two selections can be compared.
    fn arguments(&self, field: &'a executable::Field) -> Vec<(&'a Name, Argument)> {
        let given = field.definition.arguments.iter().filter_map(|definition| {
            let value = field.specified_argument_by_name(&definition.name)?;
            Some((&definition.name, coercion::literal(value, &definition.ty, self.variables)?))
        });
        given.collect()
    }
}

fn possible_types(ty: &Name) -> Vec<&'static Name> {
    match SCHEMA.get_object(ty) {
        Some(object) => vec![&object.name],
        None => SCHEMA.types.keys().filter(|name| SCHEMA.is_subtype(ty, name)).collect(),
    }
}

fn fragment_on(object: &Name, items: Vec<Positioned<Selection>>) -> Positioned<Selection> {
    no_position(Selection::InlineFragment(no_position(InlineFragment {
        type_condition: Some(no_position(TypeCondition { on: no_position(Key::new(object)) })),
        directives: Vec::new(),
        selection_set: no_position(SelectionSet { items }),
    })))
}

fn hidden_typename() -> Positioned<Selection> {
    no_position(Selection::Field(no_position(Field {
        alias: Some(no_position(Key::new(HIDDEN_KEY))),
        name: no_position(Key::new("__typename")),
        arguments: Vec::new(),
        directives: Vec::new(),
        selection_set: no_position(SelectionSet::default()),
    })))
}

/// Wraps a node whose position no error reports.
fn no_position<T>(node: T) -> Positioned<T> {
    Positioned::new(node, Pos::default())
}
