//! The database schema, for SQLite and PostgreSQL.
//!
//! A released migration never changes. Ids are 60-bit integers, and instants are milliseconds
//! since the Unix epoch.

mod m0001_log;
mod m0002_accounts;
mod m0003_nodes;
mod m0004_competition;
mod m0005_community;
mod m0006_tallies;
mod m0007_integrators;
mod m0008_late_receipts;
mod m0009_safeguards;
mod m0010_outbox;
mod m0011_tournaments;
mod m0012_site;
mod m0013_puzzles;
mod m0014_integrations;
mod m0015_snapshots;
mod statements;

pub use sea_orm_migration::MigratorTrait;
use sea_orm_migration::prelude::*;

pub struct Migrator;

impl MigratorTrait for Migrator {
    fn migrations() -> Vec<Box<dyn MigrationTrait>> {
        vec![
            Box::new(m0001_log::Migration),
            Box::new(m0002_accounts::Migration),
            Box::new(m0003_nodes::Migration),
            Box::new(m0004_competition::Migration),
            Box::new(m0005_community::Migration),
            Box::new(m0006_tallies::Migration),
            Box::new(m0007_integrators::Migration),
            Box::new(m0008_late_receipts::Migration),
            Box::new(m0009_safeguards::Migration),
            Box::new(m0010_outbox::Migration),
            Box::new(m0011_tournaments::Migration),
            Box::new(m0012_site::Migration),
            Box::new(m0013_puzzles::Migration),
            Box::new(m0014_integrations::Migration),
            Box::new(m0015_snapshots::Migration),
        ]
    }
}
