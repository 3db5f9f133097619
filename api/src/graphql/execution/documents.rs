//! Validates and plans each query once. Clients send the same few again and again, with other
//! variables.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use async_graphql::{Value, Variables};
use quick_cache::Weighter;
use quick_cache::sync::Cache;

use super::arguments::Repeats;
use super::plan::Plan;
use super::validation::{self, ValidOperation};
use super::{Checked, coercion, guard};

/// In bytes of text. A parsed query takes some twenty times that.
const DOCUMENT_CAPACITY: u64 = 512 << 10;
/// A longer query is not cached.
const LONGEST: usize = 8 << 10;
/// In the units of [`Plan::size`], which take some 300 bytes at most.
const PLAN_CAPACITY: u64 = 32 << 10;

/// A query that parses and is within the limits.
struct Document {
    /// Unique in this process.
    serial: u64,
    repeats: Repeats,
    operation: Checked<ValidOperation>,
}

impl Document {
    fn parse((query, name): &DocumentKey) -> Checked<Arc<Self>> {
        static SERIAL: AtomicU64 = AtomicU64::new(0);
        guard::check_text(query)?;
        let parsed = validation::parse(query)?;
        guard::check_document(&parsed)?;
        Ok(Arc::new(Self {
            serial: SERIAL.fetch_add(1, Ordering::Relaxed),
            repeats: Repeats::of(&parsed, name.as_deref()),
            operation: validation::validate(&parsed, name.as_deref()),
        }))
    }
}

/// A query's text, and the name of the operation to run.
type DocumentKey = (String, Option<String>);
/// A document's serial, and the state of each of its variables.
type PlanKey = (u64, Vec<VariableState>);

/// As much of a variable's value as a plan depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
enum VariableState {
    Absent,
    Boolean(bool),
    Other,
}

impl VariableState {
    const fn of(value: Option<&Value>) -> Self {
        match value {
            None => Self::Absent,
            Some(Value::Boolean(value)) => Self::Boolean(*value),
            Some(_) => Self::Other,
        }
    }
}

fn length((query, name): &DocumentKey) -> usize {
    query.len() + name.as_ref().map_or(0, String::len)
}

#[derive(Clone)]
struct BySize;

impl Weighter<DocumentKey, Arc<Document>> for BySize {
    fn weight(&self, key: &DocumentKey, _: &Arc<Document>) -> u64 {
        64 + length(key) as u64
    }
}

impl Weighter<PlanKey, Arc<Plan>> for BySize {
    fn weight(&self, _: &PlanKey, plan: &Arc<Plan>) -> u64 {
        4 + plan.size as u64
    }
}

pub struct Documents {
    documents: Cache<DocumentKey, Arc<Document>, BySize>,
    plans: Cache<PlanKey, Arc<Plan>, BySize>,
}

impl Documents {
    pub fn new() -> Self {
        validation::load_schema();
        Self {
            documents: Cache::with_weighter(256, DOCUMENT_CAPACITY, BySize),
            plans: Cache::with_weighter(256, PLAN_CAPACITY, BySize),
        }
    }

    /// Coerces `variables`, and gives the plan that goes with them.
    pub fn plan(
        &self,
        query: String,
        name: Option<String>,
        variables: &mut Variables,
    ) -> Checked<Arc<Plan>> {
        let key = (query, name);
        let is_cacheable = length(&key) <= LONGEST;
        let document = cached(&self.documents, key, is_cacheable, Document::parse)?;
        guard::check_copies(&document.repeats, variables)?;
        let operation = document.operation.as_ref().map_err(Clone::clone)?;
        coercion::coerce_variables(operation, variables)?;

        let definitions = operation.definition.variables.iter();
        let states = definitions.map(|it| VariableState::of(variables.get(it.name.as_str())));
        let key = (document.serial, states.collect());
        cached(&self.plans, key, is_cacheable, |_| Plan::new(operation, variables).map(Arc::new))
    }
}

fn cached<K: Eq + std::hash::Hash, V: Clone>(
    cache: &Cache<K, V, BySize>,
    key: K,
    is_cacheable: bool,
    make: impl FnOnce(&K) -> Checked<V>,
) -> Checked<V>
where
    BySize: Weighter<K, V>,
{
    if !is_cacheable {
        return make(&key);
    }
    match cache.get(&key) {
        Some(value) => Ok(value),
        None => make(&key).inspect(|value| cache.insert(key, value.clone())),
    }
}
