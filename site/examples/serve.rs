//! Serves a bundle with no API behind it, which is enough for the games on the device.
//!
//! `GRIDFOLD_WEB=skip cargo run -p gridfold-site --example serve -- FOLDER [ADDRESS]`

use anyhow::{Context, Result};

#[tokio::main]
async fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let folder = arguments.next().context("name the bundle's folder")?;
    let listener =
        tokio::net::TcpListener::bind(arguments.next().as_deref().unwrap_or("127.0.0.1:8080"))
            .await?;
    println!("http://{}", listener.local_addr()?);
    Ok(axum::serve(listener, gridfold_site::router(Some(folder.into()))?).await?)
}
