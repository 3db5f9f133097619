//! Real processes, with things going wrong around them. `docs/durability.md` describes it.

#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod crowd;
mod databases;
mod deployments;
mod history;
mod nemesis;
mod outages;
mod rig;
mod storms;
#[allow(dead_code, unused_imports, reason = "the API's tests use the rest")]
#[path = "../api/support/mod.rs"]
mod support;
mod tournaments;
mod urls;
