//! Finds each Yew component in a compiled entry, so that the browser tests can tell which of them
//! were rendered. The entry itself holds no names and no test code.

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::{Context, Result};
use serde_json::json;
use walrus::{ConstExpr, ElementItems, ElementKind, FunctionId, Module, ir::Value};

/// Unlike the default scheme, this one keeps a function's type arguments in its symbol.
pub const MANGLING: &str = "-Csymbol-mangling-version=v0";

/// The path of each component, by the index of its `view` method in the function table.
pub type Slots = BTreeMap<i32, String>;

/// Also exports the table. Yew calls `view` through a vtable, so it is there at any optimisation.
pub fn locate(module: &mut Module) -> Result<Slots> {
    let table = module.tables.main_function_table()?.context("the entry has no function table")?;
    module.exports.add("table", table);
    let mut slots = Slots::new();
    for segment in module.elements.iter() {
        if let ElementKind::Active { offset: ConstExpr::Value(Value::I32(start)), .. } =
            segment.kind
            && let ElementItems::Functions(functions) = &segment.items
        {
            let component = |(slot, &id): (i32, &FunctionId)| {
                Some((slot, component_of(module.funcs.get(id).name.as_ref()?)?))
            };
            slots.extend((start..).zip(functions).filter_map(component));
        }
    }
    Ok(slots)
}

/// Writes the list that `tests/browser/support/components.ts` reads. It is not part of the bundle.
pub fn write(path: &Path, address: &str, slots: &Slots) -> Result<()> {
    fs::write(path, json!({ "address": address, "slots": slots }).to_string())
        .with_context(|| format!("cannot write {}", path.display()))
}

fn component_of(symbol: &str) -> Option<String> {
    let name = format!("{:#}", rustc_demangle::demangle(symbol));
    let component = name
        .strip_suffix("> as yew::html::component::lifecycle::Stateful>::view")?
        .strip_prefix("<yew::html::component::lifecycle::CompStateInner<")?;
    component.split('<').next().map(String::from)
}
