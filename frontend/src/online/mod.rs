//! The pages that talk to the server.

mod app;
mod links;
mod route;

pub use app::App;
pub use route::Route;
