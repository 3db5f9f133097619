use std::process::ExitCode;

use clap::Parser;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[tokio::main]
async fn main() -> ExitCode {
    gridfold::cli::Cli::parse().run().await.unwrap_or_else(|error| {
        eprintln!("gridfold: {error:#}");
        ExitCode::FAILURE
    })
}
