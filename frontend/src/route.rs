use domain::{GameId, TournamentId};
use yew::hook;
use yew_router::{
    Routable,
    history::{BrowserHistory, History},
    hooks::use_location,
};

/// The pages of the online app. Each is also listed in `pages.json`, for the server.
#[derive(Clone, Debug, PartialEq, Routable)]
pub enum Route {
    #[at("/")]
    Home,
    #[at("/game/:id")]
    Game { id: String },
    #[at("/analysis")]
    Analysis,
    #[at("/puzzles")]
    Puzzles,
    #[at("/puzzle/:id")]
    Puzzle { id: String },
    #[at("/watch")]
    Watch,
    #[at("/tournaments")]
    Tournaments,
    #[at("/tournament/:id")]
    Tournament { id: String },
    #[at("/leaderboard")]
    Leaderboard,
    #[at("/player/:name")]
    Player { name: String },
    #[at("/moderation")]
    Moderation,
    #[at("/admin")]
    Admin,
    #[at("/account/:purpose")]
    AccountLink { purpose: String },
    #[at("/settings")]
    Settings,
}

impl Route {
    pub fn game(id: GameId) -> Self {
        Self::Game { id: id.to_string() }
    }

    pub fn tournament(id: TournamentId) -> Self {
        Self::Tournament { id: id.to_string() }
    }

    pub fn path(&self) -> String {
        self.to_path()
    }

    pub fn go(&self) {
        BrowserHistory::new().push(self.path());
    }

    /// Goes there in place of the present page, which the back button then skips.
    pub fn replace(&self) {
        BrowserHistory::new().replace(self.path());
    }
}

/// A number that changes with each step of the router, even one to the same address.
#[hook]
pub fn use_visit() -> u32 {
    // Locations themselves will not do: the one that a page was loaded at is unequal to itself.
    use_location().and_then(|location| location.id()).unwrap_or_default()
}
