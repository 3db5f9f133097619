use yew_router::Routable;

/// The pages of the online app. Each is also listed in `pages.json`, for the server.
#[derive(Clone, Debug, PartialEq, Routable)]
pub enum Route {
    #[at("/")]
    Home,
    #[at("/game/:id")]
    Game { id: String },
    #[at("/settings")]
    Settings,
}
