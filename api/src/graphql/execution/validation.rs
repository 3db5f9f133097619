//! Parses and validates a document with apollo-compiler, and adds the rules that it lacks.
//!
//! No error quotes a string from the request. It may be a password, and clients log errors.

use std::collections::HashSet;
use std::sync::LazyLock;

use apollo_compiler::ast::{self, Type, Value};
use apollo_compiler::diagnostic::Diagnostic;
use apollo_compiler::executable::{Operation, Selection, SelectionSet};
use apollo_compiler::parser::{Parser, SourceMap, SourceSpan};
use apollo_compiler::schema::InputObjectType;
use apollo_compiler::validation::{DiagnosticData, DiagnosticList, Valid};
use apollo_compiler::{ExecutableDocument, Name, Node, Schema};
use async_graphql::{Pos, ServerError};

use super::Checked;
use crate::platform::limits::NESTING;

pub static SCHEMA: LazyLock<Valid<Schema>> = LazyLock::new(|| {
    // async-graphql answers introspection, and has this field.
    let sdl = crate::graphql::sdl() + "\nextend type __Type { isOneOf: Boolean }";
    Valid::assume_valid(Schema::parse(sdl, "schema.graphql").expect("the schema is generated"))
});

/// apollo-compiler counts a subscription's repeated root field twice, and allows no `@skip` or
/// `@include` on it. [`ExtraRules`] has the rule of the October 2021 specification instead.
const REPLACED_RULES: [&str; 2] =
    ["SubscriptionUsesMultipleFields", "SubscriptionUsesConditionalSelection"];

/// So that the first request does not wait for it.
pub fn load_schema() {
    LazyLock::force(&SCHEMA);
}

pub fn is_one_of(input: &InputObjectType) -> bool {
    input.directives.has("oneOf")
}

/// The operation that a request chose from a valid document.
pub struct ValidOperation {
    pub document: ExecutableDocument,
    pub definition: Node<Operation>,
}

impl ValidOperation {
    pub fn position<T>(&self, node: &Node<T>) -> Pos {
        position(node.location(), &self.document.sources).unwrap_or_default()
    }

    pub fn error<T>(&self, node: &Node<T>, message: String) -> Box<ServerError> {
        error_at(node, &self.document.sources, message)
    }
}

fn position(span: Option<SourceSpan>, sources: &SourceMap) -> Option<Pos> {
    span?.line_column(sources).map(|it| Pos { line: it.line, column: it.column })
}

pub fn error_at<T>(node: &Node<T>, sources: &SourceMap, message: String) -> Box<ServerError> {
    ServerError::new(message, position(node.location(), sources)).into()
}

pub fn parse(query: &str) -> Checked<ast::Document> {
    let parsed = Parser::new().recursion_limit(2 * NESTING).parse_ast(query, "request");
    parsed.or_else(|it| first_error(&it.errors).map(|()| it.partial))
}

pub fn validate(parsed: &ast::Document, name: Option<&str>) -> Checked<ValidOperation> {
    let document = match parsed.to_executable_validate(&SCHEMA) {
        Ok(document) => document.into_inner(),
        Err(invalid) => first_error(&invalid.errors).map(|()| invalid.partial)?,
    };
    for operation in document.operations.iter() {
        ExtraRules { document: &document, operation }.check()?;
    }
    let definition = document.operations.get(name).cloned().map_err(|_| {
        let message = match name {
            Some(_) => "The document has no operation with the name in `operationName`.",
            None => "The document has several operations. Choose one with `operationName`.",
        };
        ServerError::new(message, None)
    })?;
    Ok(ValidOperation { document, definition })
}

fn first_error(errors: &DiagnosticList) -> Checked<()> {
    let counts = |it: &Diagnostic<'_, DiagnosticData>| {
        it.error.unstable_error_name().is_none_or(|name| !REPLACED_RULES.contains(&name))
    };
    let Some(error) = errors.iter().find(counts).map(|it| it.to_json()) else { return Ok(()) };
    // A syntax error goes on to quote the token that it met.
    let words = error.message.split(", got ").next().unwrap_or_default();
    let mut message = words.trim_end_matches('.').to_owned();
    if let Some(initial) = message.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    let position = error.locations.first().map(|it| Pos { line: it.line, column: it.column });
    Err(ServerError::new(message + ".", position).into())
}

/// The rules for `@oneOf`, repeated input fields, variables inside lists and objects, and a
/// subscription's one root field. The guard has bounded the walk and ruled out cycles.
struct ExtraRules<'a> {
    document: &'a ExecutableDocument,
    operation: &'a Node<Operation>,
}

impl<'a> ExtraRules<'a> {
    fn check(&self) -> Checked<()> {
        for variable in &self.operation.variables {
            if let Some(default) = &variable.default_value {
                self.check_value(default, &variable.ty, false)?;
            }
        }
        let mut root_keys = HashSet::new();
        self.check_selections(&self.operation.selection_set, &mut root_keys)?;
        if self.operation.is_subscription() && root_keys.len() > 1 {
            return self.refuse(self.operation, "A subscription has just one root field.".into());
        }
        Ok(())
    }

    fn check_selections(&self, set: &'a SelectionSet, keys: &mut HashSet<&'a Name>) -> Checked<()> {
        for selection in &set.selections {
            for directive in selection.directives().iter() {
                let definition = &SCHEMA.directive_definitions[&directive.name];
                self.check_arguments(&directive.arguments, &definition.arguments)?;
            }
            match selection {
                Selection::Field(field) => {
                    keys.insert(field.response_key());
                    self.check_arguments(&field.arguments, &field.definition.arguments)?;
                    self.check_selections(&field.selection_set, &mut HashSet::new())?;
                }
                Selection::InlineFragment(it) => self.check_selections(&it.selection_set, keys)?,
                Selection::FragmentSpread(it) => {
                    let fragment = &self.document.fragments[&it.fragment_name];
                    self.check_selections(&fragment.selection_set, keys)?;
                }
            }
        }
        Ok(())
    }

    fn check_arguments(
        &self,
        arguments: &[Node<ast::Argument>],
        definitions: &[Node<ast::InputValueDefinition>],
    ) -> Checked<()> {
        for definition in definitions {
            if let Some(argument) = arguments.iter().find(|it| it.name == definition.name) {
                let has_default = definition.default_value.is_some();
                self.check_value(&argument.value, &definition.ty, has_default)?;
            }
        }
        Ok(())
    }

    fn check_value(&self, value: &Node<Value>, ty: &Type, has_default: bool) -> Checked<()> {
        match &**value {
            Value::Variable(name) if !self.is_allowed(name, ty, has_default) => {
                self.refuse(value, format!("Declare `${name}` as `{ty}` to use it here."))
            }
            Value::List(items) => {
                items.iter().try_for_each(|item| self.check_value(item, ty.item_type(), false))
            }
            Value::Object(fields) => match SCHEMA.get_input_object(ty.inner_named_type()) {
                Some(input) => self.check_object(value, fields, input),
                None => Ok(()),
            },
            _ => Ok(()),
        }
    }

    fn check_object(
        &self,
        object: &Node<Value>,
        fields: &[(Name, Node<Value>)],
        input: &InputObjectType,
    ) -> Checked<()> {
        if is_one_of(input) && !matches!(fields, [(_, value)] if !value.is_null()) {
            let message = format!("`{}` takes exactly one field, which is not null.", input.name);
            return self.refuse(object, message);
        }
        for (index, (name, value)) in fields.iter().enumerate() {
            if fields[..index].iter().any(|(earlier, _)| earlier == name) {
                return self.refuse(value, format!("The input field `{name}` is given twice."));
            }
            let field = &input.fields[name];
            self.check_value(value, &field.ty, field.default_value.is_some())?;
        }
        Ok(())
    }

    /// The specification's IsVariableUsageAllowed.
    fn is_allowed(&self, name: &Name, ty: &Type, has_default: bool) -> bool {
        self.operation.variables.iter().find(|it| it.name == *name).is_some_and(|variable| {
            match has_default || variable.default_value.as_ref().is_some_and(|it| !it.is_null()) {
                true => variable.ty.is_assignable_to(&ty.clone().nullable()),
                false => variable.ty.is_assignable_to(ty),
            }
        })
    }

    fn refuse<T>(&self, node: &Node<T>, message: String) -> Checked<()> {
        Err(error_at(node, &self.document.sources, message))
    }
}
