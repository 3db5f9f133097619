//! The moves on the analysis board.

use std::rc::Rc;

use domain::{Move, Position};
use yew::Reducible;

use crate::games::{
    grid::{
        GridBoard,
        link::{self, LinkError, Query},
    },
    grid_board, line,
};

#[derive(Clone, Debug, PartialEq)]
pub struct AnalysisState {
    /// The game under review. It has no moves until one is opened.
    pub game: GridBoard,
    /// The moves being tried, from the game's start.
    pub line: GridBoard,
}

pub enum Action {
    Open(GridBoard),
    /// A move after this many of the line. The rest of the line stays only if it is the same move.
    Try(usize, Move),
    BackToGame,
}

impl AnalysisState {
    pub fn open(query: &str) -> Result<Self, LinkError> {
        let query = Query(query);
        let preset = query.preset(|preset| Position::new(&preset.rules()))?;
        let like = preset.map_or_else(line::default_board, grid_board);
        let (game, line) = (query.game(&like)?, query.played("line", &like)?);
        Ok(Self { line: if line.history().is_empty() { game.clone() } else { line }, game })
    }

    pub fn address(&self) -> String {
        let address = link::to_analysis(&self.game);
        match self.line == self.game {
            true => address,
            false => format!("{address}&line={}", link::moves(&self.line)),
        }
    }

    pub fn has_game(&self) -> bool {
        !self.game.history().is_empty()
    }

    /// How many moves the line shares with the game.
    pub fn fork(&self) -> usize {
        self.game.history().iter().zip(self.line.history()).take_while(|(a, b)| a == b).count()
    }

    pub fn after(&self, action: &Action) -> Self {
        let line = match action {
            Action::Open(game) => return Self { game: game.clone(), line: game.clone() },
            Action::BackToGame => self.game.clone(),
            Action::Try(count, play) => {
                let mut tried = self.line.after_moves(*count);
                let is_legal = tried.play(play).is_ok();
                let leads_on = |known: &&GridBoard| known.history().starts_with(tried.history());
                let known = [&self.game, &self.line].into_iter().find(leads_on);
                if is_legal { known.cloned().unwrap_or(tried) } else { self.line.clone() }
            }
        };
        Self { game: self.game.clone(), line }
    }
}

impl Reducible for AnalysisState {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        Rc::new(self.after(&action))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAME: &str = "preset=connect-four&moves=4,4,5,5";

    fn tried(state: &AnalysisState, count: usize, label: i32) -> AnalysisState {
        state.after(&Action::Try(count, Move::Drop(label - 1)))
    }

    #[test]
    fn another_move_leaves_the_game_and_its_own_move_follows_it() {
        let game = AnalysisState::open(GAME).unwrap();
        let aside = tried(&tried(&game, 2, 1), 3, 2);

        assert_eq!((link::moves(&aside.line).as_str(), aside.fork()), ("4,4,1,2", 2));
        assert_eq!(tried(&aside, 2, 1), aside);
        assert_eq!(tried(&aside, 2, 5), game);
        assert_eq!(aside.after(&Action::BackToGame), game);
        assert_eq!(tried(&aside, 1, 8), aside);
    }

    #[test]
    fn the_address_keeps_the_game_and_the_line() {
        for query in [GAME, "preset=connect-four", "placement=drop&board=0,0,0,0,0,0,0,0,1"] {
            let opened = AnalysisState::open(query).unwrap();
            for state in [tried(&opened, 0, 1), opened] {
                let address = state.address();
                assert_eq!(
                    AnalysisState::open(&address["/analysis".len()..]),
                    Ok(state),
                    "{address}"
                );
            }
        }
    }
}
